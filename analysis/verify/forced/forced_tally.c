#include "analysis/verify/forced/forced_tally.h"

#include <stdlib.h>

#include "analysis/verify/forced/forced_rows.h"

enum {
    MOST_DISTINCT_ROWS = 1000000,
    LEAST_OWN_ROWS = 100,
    SETS_ALWAYS_SEARCHED = 4,
    MOST_RULES_NAMED = 20,
};

bool forced_tally_add(struct forced_tally *tally, const struct settings *settings,
                      const struct port_draws *draws, struct error *error)
{
    tally->rows++;
    if (tally->sets->spellings.count == MOST_OPTION_SETS ||
        tally->distinct.count == MOST_DISTINCT_ROWS) {
        tally->overflowed = true;
        return true;
    }
    size_t set;
    if (!option_sets_find(tally->sets, settings, &set, error))
        return false;
    uint64_t key[] = {set, 0};
    for (size_t at = 0; at < draws->count; at++)
        key[1] = hash_pair(key[1], draws->list[at].value);
    bool added;
    if (!map_insert(&tally->distinct, key, sizeof key, &added))
        return FAIL_MEMORY(error);
    tally->set_rows[set]++;
    if (added)
        tally->distinct_counts[set]++;
    return true;
}

struct shortfall {
    uint64_t due, missing; /* rows of the vectors */
    bool has_own_rows;     /* which the vectors do not have */
    size_t searched;       /* sets of options */
    struct rule_marks reachable;
};

/* With draws made aside, a faithful port may answer a row with other draws than it was given. */
static bool draws_aside(const struct row_search *search)
{
    for (size_t row = 0; row < search->kept_count; row++)
        for (size_t at = 0; at < search->kept[row].count; at++)
            if (search->kept[row].throws[at].site->rule->aside)
                return true;
    return false;
}

static bool count_answered(const struct forced_tally *tally, size_t set, struct row_search *search,
                           struct shortfall *shortfall, struct error *error)
{
    size_t answered = 0;
    for (size_t row = 0; row < search->kept_count; row++) {
        if (!forced_rows_replay(search, row, error))
            return false;
        forced_rows_mark_rules(search, &shortfall->reachable);
        const uint64_t key[] = {set, throw_list_hash(&search->kept[row])};
        if (map_find(&tally->distinct, key, sizeof key))
            answered++;
    }
    if (draws_aside(search))
        answered =
            tally->set_rows[set] < search->kept_count ? tally->set_rows[set] : search->kept_count;
    else if (tally->distinct_counts[set] > answered)
        shortfall->has_own_rows = true;
    shortfall->due += search->kept_count;
    shortfall->missing += search->kept_count - answered;
    return !shortfall->reachable.lacks_memory || FAIL_MEMORY(error);
}

/* The vectors with some rows gone mean that the port crashed, and it may be on the very row that
 * shows its fault. Rows of a porter's own, such as a log of real games, need only be many. */
static bool is_too_few(const struct forced_tally *tally, const struct shortfall *shortfall)
{
    return shortfall->missing && (!shortfall->has_own_rows || tally->rows < LEAST_OWN_ROWS);
}

static bool measure(const struct forced_tally *tally, const struct progress *progress, bool failed,
                    struct shortfall *shortfall, struct error *error)
{
    bool ok = true;
    for (size_t set = 0; ok && set < tally->sets->count; set++) {
        const bool is_settled =
            failed || (shortfall->has_own_rows && tally->rows >= LEAST_OWN_ROWS);
        if (set >= SETS_ALWAYS_SEARCHED && is_settled)
            break;
        struct row_search search;
        ok = forced_rows_find(&search, tally->sets->models[set], progress, error) &&
             count_answered(tally, set, &search, shortfall, error);
        row_search_free(&search);
        shortfall->searched++;
    }
    return ok;
}

static void report_rules(const struct forced_tally *tally, struct shortfall *shortfall,
                         struct findings *findings)
{
    const struct model *model = tally->sets->models[0];
    struct buffer list = {0};
    if (rule_marks_list(model, &shortfall->reachable, tally->touched, MOST_RULES_NAMED, &list))
        findings_say(findings, CHECK_COVERAGE, NOTED,
                     "the rows leave these rules untouched, which vectors --forced reaches: %s",
                     buffer_text(&list));
    buffer_clear(&list);
    for (size_t at = 0; at < tally->touched->count; at++)
        if (tally->touched->marked[at])
            rule_marks_add(&shortfall->reachable, generator_rule(model->generator, at));
    if (rule_marks_list(model, NULL, &shortfall->reachable, MOST_RULES_NAMED, &list))
        findings_say(findings, CHECK_COVERAGE, NOTED,
                     "untouched rules that may need other options, or make no draw: %s",
                     buffer_text(&list));
    buffer_free(&list);
}

static void report_rows(const struct forced_tally *tally, const struct shortfall *shortfall,
                        struct findings *findings)
{
    const struct phrase missing = with_commas(shortfall->missing);
    const struct phrase due = with_commas(shortfall->due);
    struct finding *finding = findings_add(findings, CHECK_COVERAGE, NOTED);
    if (is_too_few(tally, shortfall)) {
        finding->standing = TOO_FEW;
        finding_say(finding, "%s of the %s rows of vectors --forced are missing", missing.text,
                    due.text);
        if (shortfall->has_own_rows)
            finding_say(finding, ", and a pass on other rows takes at least %d", LEAST_OWN_ROWS);
        else
            finding_say(finding, "; did the port stop early?");
    } else if (shortfall->missing) {
        finding_say(finding,
                    "these are not the rows of vectors --forced (%s of its %s are missing), so "
                    "rare branches and edges may be untried",
                    missing.text, due.text);
    } else {
        finding->standing = PASSED;
        finding_say(finding, "all %s rows of vectors --forced are there", due.text);
    }
    if (shortfall->searched < tally->sets->count || tally->overflowed)
        finding_say(finding, " [for the first %zu sets of options]", shortfall->searched);
}

bool forced_tally_finish(const struct forced_tally *tally, const struct progress *progress,
                         struct findings *findings, struct error *error)
{
    const bool failed = findings_count(findings, FAILED);
    struct shortfall shortfall = {.has_own_rows = tally->overflowed,
                                  .reachable = {.generator = tally->sets->generator}};
    const bool ok = measure(tally, progress, failed, &shortfall, error);
    /* A faulty port's draws are not those that it was given. */
    if (ok && !failed)
        report_rows(tally, &shortfall, findings);
    if (ok)
        report_rules(tally, &shortfall, findings);
    free(shortfall.reachable.marked);
    return ok;
}

void forced_tally_free(struct forced_tally *tally)
{
    map_free(&tally->distinct);
}
