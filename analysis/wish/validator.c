#include "analysis/wish/validator.h"

#include <ctype.h>
#include <string.h>

#include "analysis/wish/headline.h"
#include "analysis/wish/notes.h"
#include "gen/engine/model.h"
#include "gen/games.h"
#include "gen/nethack/wish.h"
#include "table/write/table.h"

static const char both_versions[] = "NetHack 3.6.7 and 3.7/5.0.0";

static struct phrase cite(enum wish_rule rule, enum nethack_edition edition)
{
    const struct model version = {.edition = (uint8_t)edition, .file = WISH_SOURCE_FILE};
    return model_cite(&version, &wish_rules[rule]);
}

static void write_plain_rule(const struct wish_page *page, enum wish_rule rule)
{
    const char *older = wish_rule_text(rule, NETHACK_3_6);
    const char *newer = wish_rule_text(rule, NETHACK_5_0);
    wish_page_write(page, "", "%s", wish_rules[rule].name);
    if (older && newer && strcmp(older, newer) == 0) {
        wish_page_write(page, "  both  ", "%s (%s; %s)", older, cite(rule, NETHACK_3_6).text,
                        cite(rule, NETHACK_5_0).text);
        return;
    }
    if (older)
        wish_page_write(page, "  3.6   ", "%s (%s)", older, cite(rule, NETHACK_3_6).text);
    if (newer)
        wish_page_write(page, "  5.0   ", "%s (%s)", newer, cite(rule, NETHACK_5_0).text);
}

void wish_write_rule_table(const struct wish_page *page)
{
    struct output *out = page->out;
    if (wish_page_is_plain(page)) {
        for (enum wish_rule rule = 0; rule < WISH_RULE_COUNT; rule++)
            write_plain_rule(page, rule);
        return;
    }
    out->version = both_versions;
    table_begin(out, "rules");
    table_columns(out, "rule,3.6,3.7/5.0,source_3.6,source_5.0");
    for (enum wish_rule rule = 0; rule < WISH_RULE_COUNT; rule++) {
        table_text(out, wish_rules[rule].name);
        for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++) {
            const char *text = wish_rule_text(rule, edition);
            table_text(out, text ? text : "no such rule");
        }
        for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++)
            table_value(out, TEXT_VALUE(cite(rule, edition).text));
    }
    table_end(out);
}

static bool add_version(struct wish_report *report, struct settings settings, const char *rules,
                        struct error *error)
{
    settings.values[WISH_OPTION_RULES] = rules;
    struct model *model = model_open(&nethack_wish, &settings, error);
    if (!model)
        return false;
    struct wish_version *version = &report->versions[report->count++];
    version->model = model;
    return wish_audit(wish_plan(model), report->progress, &version->audit, error);
}

static bool add_versions(struct wish_report *report, struct settings settings, struct error *error)
{
    const char *rules = settings.values[WISH_OPTION_RULES];
    if (rules)
        return add_version(report, settings, rules, error);
    return add_version(report, settings, "3.6", error) &&
           add_version(report, settings, "5.0", error);
}

static bool write_headline(const struct wish_page *page, const struct wish_report *report,
                           struct error *error)
{
    struct buffer texts[NETHACK_EDITIONS] = {{0}};
    for (size_t at = 0; at < report->count; at++)
        wish_headline(&report->versions[at].audit, &texts[at]);
    const char *first = buffer_text(&texts[0]);
    const char *second = buffer_text(&texts[1]);
    const bool ok = (!texts[0].failed && !texts[1].failed) || FAIL_MEMORY(error);
    if (ok && (report->count == 1 || strcmp(first, second) == 0))
        wish_page_say(page, REMARK_HEADLINE, "", "%c%s.", toupper((unsigned char)*first),
                      first + 1);
    else if (ok)
        wish_page_say(page, REMARK_HEADLINE, "", "In 3.6 %s; in 5.0 %s.", first, second);
    for (size_t at = 0; at < NETHACK_EDITIONS; at++)
        buffer_free(&texts[at]);
    return ok;
}

static bool write_opening(const struct wish_page *page, const struct wish_report *report,
                          struct error *error)
{
    const struct model *model = report->versions[0].model;
    const struct hero *hero = &wish_plan(model)->world.hero;
    if (!output_takes_several_tables(page->out))
        return true;
    if (!write_headline(page, report, error))
        return false;
    output_code(page->out, model_setting(model, "wish"));
    wish_page_write(page, "", "%s; %s, XL %d, Luck %d, %d other artifact%s%s.", page->out->version,
                    hero->role->name, hero->xl, hero->luck, hero->artifacts,
                    hero->artifacts == 1 ? "" : "s", hero->wizard ? ", wizard mode" : "");
    return true;
}

static bool write_report(const struct wish_page *page, struct wish_report *report,
                         struct error *error)
{
    page->out->version = report->count == 1 ? report->versions[0].model->version : both_versions;
    bool ok = write_opening(page, report, error);
    if (ok) {
        wish_report_requests(page, report);
        wish_report_outcomes(page, report);
        ok = wish_write_notes(page, report, error);
    }
    page->out->version = NULL;
    return ok;
}

bool wish_validate(const struct wish_question *question, const struct wish_page *page,
                   struct error *error)
{
    struct settings settings = question->settings;
    struct wish_report report = {.progress = question->progress};
    struct buffer built = {0};
    bool ok = true;
    if (!settings.values[WISH_OPTION_WISH]) {
        ok = wish_order_write(&question->order, settings.values[WISH_OPTION_RULES], &built, error);
        settings.values[WISH_OPTION_WISH] = buffer_text(&built);
    }
    ok = ok && add_versions(&report, settings, error) && write_report(page, &report, error);
    for (size_t at = 0; at < report.count; at++) {
        wish_audit_free(&report.versions[at].audit);
        model_close(report.versions[at].model);
    }
    buffer_free(&built);
    return ok;
}
