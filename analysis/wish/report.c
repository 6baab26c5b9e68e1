/* The tables of `rollcheck wish`. */
#include "analysis/wish/report.h"

#include <string.h>

#include "gen/engine/model.h"
#include "table/write/table.h"

enum { EVERYTHING = ASK_KINDS, OUTCOMES_SHOWN = 8, LONGEST_DENOMINATOR = 12 };

#define NO_LOSS ", so nothing is lost"

const char *wish_version_name(const struct wish_version *version)
{
    return version->model->edition == NETHACK_3_6 ? "3.6" : "5.0";
}

static const struct wish_finding *finding_of(const struct wish_version *version, size_t row)
{
    return row == EVERYTHING ? &version->audit.everything : &version->audit.findings[row];
}

static const char *request_name(size_t row)
{
    return row == EVERYTHING ? "everything" : ask_name((enum ask)row);
}

static bool is_needless(const struct wish_finding *finding)
{
    return finding->needless && !finding->missed;
}

static const char *reason_of(const struct wish_version *version, size_t row)
{
    const enum wish_rule rule = finding_of(version, row)->rule;
    if (is_needless(finding_of(version, row)))
        return finding_of(version, row)->needless;
    const char *text = rule == NO_RULE ? NULL : wish_rule_text(rule, version->model->edition);
    return text ? text : "";
}

static struct phrase source_of(const struct wish_version *version, size_t row)
{
    const enum wish_rule rule = finding_of(version, row)->rule;
    return rule == NO_RULE ? (struct phrase){{0}} : model_cite(version->model, &wish_rules[rule]);
}

static void write_odds(struct output *out, const struct wish_finding *finding)
{
    table_text(out, wish_verdict_name(finding->verdict));
    if (finding->verdict == WISH_TERRAIN) {
        table_empty(out);
        table_empty(out);
    } else {
        table_chance(out, fraction_value(finding->probability));
        table_fraction(out, finding->probability);
    }
}

static void write_for_programs(struct output *out, const struct wish_report *report)
{
    table_begin(out, "requests");
    table_columns(out, "rules,wish,request,asked,verdict,probability,fraction,rule,source,reason");
    for (size_t at = 0; at < report->count; at++) {
        const struct wish_version *version = &report->versions[at];
        for (size_t row = 0; row <= EVERYTHING; row++) {
            const struct wish_finding *finding = finding_of(version, row);
            if (!finding->made)
                continue;
            table_text(out, wish_version_name(version));
            table_text(out, model_setting(version->model, "wish"));
            table_text(out, request_name(row));
            table_value(out, TEXT_VALUE(buffer_text(&finding->words)));
            write_odds(out, finding);
            table_value(out, TEXT_VALUE(row == EVERYTHING ? "" : wish_rules[finding->rule].name));
            table_value(out, TEXT_VALUE(source_of(version, row).text));
            table_value(out, TEXT_VALUE(reason_of(version, row)));
        }
    }
    table_end(out);
}

static bool versions_agree(const struct wish_report *report, size_t row)
{
    if (report->count < 2)
        return false;
    const struct wish_finding *older = finding_of(&report->versions[0], row);
    const struct wish_finding *newer = finding_of(&report->versions[1], row);
    return older->made == newer->made && older->verdict == newer->verdict &&
           older->rule == newer->rule && mpq_equal(older->probability, newer->probability) &&
           is_needless(older) == is_needless(newer) &&
           strcmp(buffer_text(&older->words), buffer_text(&newer->words)) == 0;
}

/* A row as people see it. One for both versions cites 3.6's line and then 5.0's. */
struct request_row {
    const struct wish_finding *finding;
    const char *name, *words; /* `words` is empty if it only repeats the name */
    const char *rules, *reason;
    struct phrase source;
};

static struct request_row request_row(const struct wish_version *version, size_t row, bool for_both)
{
    const struct wish_finding *finding = finding_of(version, row);
    struct request_row shown = {.finding = finding,
                                .name = request_name(row),
                                .words = buffer_text(&finding->words),
                                .rules = for_both ? "both" : wish_version_name(version),
                                .reason = reason_of(version, row),
                                .source = source_of(version, row)};
    if (strcmp(shown.words, shown.name) == 0)
        shown.words = "";
    if (!for_both || row == EVERYTHING)
        return shown;
    shown.source = phrase_of("%s/%u", source_of(version, row).text,
                             wish_rules[finding->rule].lines[NETHACK_5_0]);
    if (!is_needless(finding))
        shown.reason = wish_rules[finding->rule].about;
    return shown;
}

static void write_table_row(struct output *out, const struct request_row *row)
{
    table_textf(out, "%s%s%s", row->name, *row->words ? ": " : "", row->words);
    table_text(out, row->rules);
    write_odds(out, row->finding);
    table_text(out, row->source.text);
    table_textf(out, "%s%s", row->reason, is_needless(row->finding) ? NO_LOSS : "");
}

static struct phrase plain_lead(const char *verdict, const char *chance, const char *rules)
{
    return phrase_of("%-9s %8s  %-5s  ", verdict, chance, rules);
}

/* A terminal has no room for a column of reasons. So one goes under its row, and only where
 * something can go wrong. */
static void write_plain_row(const struct wish_page *page, const struct request_row *row)
{
    const struct wish_finding *finding = row->finding;
    const struct phrase chance = as_percent(fraction_value(finding->probability), 5);
    const struct phrase lead =
        plain_lead(wish_verdict_name(finding->verdict),
                   finding->verdict == WISH_TERRAIN ? "" : chance.text, row->rules);
    struct buffer facts = {0};
    if (mpz_cmp_ui(mpq_denref(finding->probability), 1) != 0 &&
        mpz_sizeinbase(mpq_denref(finding->probability), 10) <= LONGEST_DENOMINATOR)
        fraction_write(&facts, finding->probability);
    if (row->source.text[0])
        buffer_add_item(&facts, "; ", row->source.text);
    wish_page_write(page, lead.text, "%s%s%s%s%s%s", row->name, *row->words ? ": " : "", row->words,
                    facts.length ? " (" : "", buffer_text(&facts), facts.length ? ")" : "");
    buffer_free(&facts);
    if (finding->verdict != WISH_ALWAYS && *row->reason)
        wish_page_write(page, phrase_of("%s  ", plain_lead("", "", "").text).text, "%s%s",
                        row->reason, is_needless(finding) ? NO_LOSS : "");
}

static void write_request(const struct wish_page *page, const struct wish_version *version,
                          size_t row, bool for_both)
{
    if (!finding_of(version, row)->made)
        return;
    const struct request_row shown = request_row(version, row, for_both);
    if (wish_page_is_plain(page))
        write_plain_row(page, &shown);
    else
        write_table_row(page->out, &shown);
}

void wish_report_requests(const struct wish_page *page, const struct wish_report *report)
{
    struct output *out = page->out;
    if (!output_for_people(out)) {
        write_for_programs(out, report);
        return;
    }
    output_gap(out);
    table_begin(out, "requests");
    if (wish_page_is_plain(page))
        wish_page_write(page, plain_lead("verdict", "chance", "rules").text, "request");
    else
        table_columns(out, "request,rules,verdict,chance,fraction,source,reason");
    for (size_t row = 0; row <= EVERYTHING; row++) {
        /* The web page sets the versions side by side. */
        const bool for_both = output_is_document(out) && versions_agree(report, row);
        for (size_t at = 0; at < (for_both ? 1 : report->count); at++)
            write_request(page, &report->versions[at], row, for_both);
    }
    if (!wish_page_is_plain(page))
        table_end(out);
}

static bool is_among(const char *text, const char *const *texts, size_t count)
{
    for (size_t at = 0; at < count; at++)
        if (strcmp(text, texts[at]) == 0)
            return true;
    return false;
}

/* The likeliest outcome in any version that is not shown yet; NULL if there is none. */
static const char *next_outcome(const struct wish_report *report, const char *const *shown,
                                size_t count)
{
    const char *best = NULL;
    double best_chance = -1;
    for (size_t version = 0; version < report->count; version++) {
        const struct distribution *outcomes = &report->versions[version].audit.outcomes.texts;
        for (size_t at = 0; at < distribution_size(outcomes); at++) {
            const struct cell *cell = distribution_at(outcomes, at);
            const double chance = mpq_get_d(cell->probability);
            if (chance > best_chance && !is_among(cell->values[0].text, shown, count)) {
                best = cell->values[0].text;
                best_chance = chance;
            }
        }
    }
    return best;
}

/* An outcome's chance, which it takes from what is left. */
static double take_chance(struct distribution *outcomes, const char *text, mpq_ptr left)
{
    const size_t index = distribution_index(outcomes, &TEXT_VALUE(text));
    if (index == MAP_ABSENT)
        return 0;
    mpq_srcptr probability = distribution_at(outcomes, index)->probability;
    mpq_sub(left, left, probability);
    return fraction_value(probability);
}

static void write_outcome_header(const struct wish_page *page, const struct wish_report *report)
{
    struct phrase lead = {{0}};
    for (size_t at = 0; at < report->count; at++) {
        const char *name = wish_version_name(&report->versions[at]);
        if (wish_page_is_plain(page))
            lead = phrase_of("%s%9s  ", lead.text, name);
        else
            table_column(page->out, name);
    }
    output_gap(page->out);
    if (wish_page_is_plain(page))
        wish_page_write(page, lead.text, "likeliest outcomes");
    else
        table_column(page->out, "likeliest_outcomes");
}

static void write_outcome(const struct wish_page *page, const double *chances, size_t count,
                          const char *text)
{
    struct phrase lead = {{0}};
    for (size_t at = 0; at < count; at++) {
        if (wish_page_is_plain(page))
            lead = phrase_of("%s%9s  ", lead.text, as_percent(chances[at], 4).text);
        else
            table_chance(page->out, chances[at]);
    }
    if (wish_page_is_plain(page))
        wish_page_write(page, lead.text, "%s", text);
    else
        table_text(page->out, text);
}

void wish_report_outcomes(const struct wish_page *page, struct wish_report *report)
{
    if (!output_takes_several_tables(page->out))
        return;
    table_begin(page->out, "outcomes");
    mpq_t left[NETHACK_EDITIONS];
    double chances[NETHACK_EDITIONS];
    for (size_t at = 0; at < report->count; at++) {
        mpq_init(left[at]);
        mpq_set_ui(left[at], 1, 1);
    }
    write_outcome_header(page, report);
    const char *shown[OUTCOMES_SHOWN];
    size_t count = 0;
    for (const char *text; count < OUTCOMES_SHOWN && (text = next_outcome(report, shown, count));) {
        for (size_t at = 0; at < report->count; at++)
            chances[at] = take_chance(&report->versions[at].audit.outcomes.texts, text, left[at]);
        write_outcome(page, chances, report->count, text);
        shown[count++] = text;
    }
    for (size_t at = 0; at < report->count; at++) {
        chances[at] = fraction_value(left[at]);
        mpq_clear(left[at]);
    }
    if (next_outcome(report, shown, count))
        write_outcome(page, chances, report->count, "anything else");
    if (!wish_page_is_plain(page))
        table_end(page->out);
}
