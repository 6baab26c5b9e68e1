#include "analysis/odds/layout/answer_figures.h"

#include <math.h>

#include "analysis/odds/layout/quantiles.h"
#include "analysis/odds/sql/sql_fractions.h"
#include "analysis/stats/tails.h"

void answer_figures_init(struct answer_figures *figures, const struct table_plan *plan)
{
    *figures = (struct answer_figures){.plan = plan};
    struct row_total *const totals[] = {&figures->row, &figures->rest};
    for (size_t at = 0; at < COUNT_OF(totals); at++)
        mpq_inits(totals[at]->chance, totals[at]->weight, totals[at]->sum, totals[at]->squares,
                  NULL);
    mpq_inits(figures->at_least, figures->at_most, figures->numbers, figures->mean,
              figures->inverse, NULL);
}

void answer_figures_clear(struct answer_figures *figures)
{
    struct row_total *const totals[] = {&figures->row, &figures->rest};
    for (size_t at = 0; at < COUNT_OF(totals); at++)
        mpq_clears(totals[at]->chance, totals[at]->weight, totals[at]->sum, totals[at]->squares,
                   NULL);
    mpq_clears(figures->at_least, figures->at_most, figures->numbers, figures->mean,
               figures->inverse, NULL);
}

static void reset(struct row_total *total)
{
    mpq_ptr const parts[] = {total->chance, total->weight, total->sum, total->squares};
    for (size_t at = 0; at < COUNT_OF(parts); at++)
        mpq_set_ui(parts[at], 0, 1);
    total->least = INFINITY;
    total->most = -INFINITY;
    total->is_met = false;
}

static bool meets_where(const struct answer_figures *figures, const struct cell *cell)
{
    return !figures->question->where || cell->values[figures->answer->odds.width - 1].number;
}

/* A row under some 20 remainders has no sure digit. */
static double least_listed(const struct answer_figures *figures)
{
    const struct query_result *answer = figures->answer;
    if (!(answer->remainder > 0))
        return 0;
    double total = 0;
    for (size_t at = 0; at < distribution_size(&answer->odds); at++)
        if (meets_where(figures, distribution_at(&answer->odds, at)))
            total += mpq_get_d(distribution_at(&answer->odds, at)->probability);
    return fmax(20 * answer->remainder,
                UNLISTED_CHANCE * total / (double)distribution_size(&answer->odds));
}

void answer_figures_start(struct answer_figures *figures, const struct query_result *answer,
                          size_t index)
{
    figures->answer = answer;
    figures->question = &table_plan_question(figures->plan, index)->question;
    figures->next = 0;
    figures->has_skipped = false;
    figures->least_listed = least_listed(figures);
    reset(&figures->rest);
    mpq_set_ui(figures->at_most, 0, 1);
    mpq_set_ui(figures->numbers, 0, 1);
    if (!figures->plan->traits.is_cumulative)
        return;
    for (size_t at = 0; at < distribution_size(&answer->odds); at++) {
        const struct cell *cell = distribution_at(&answer->odds, at);
        if (!cell->values[0].text)
            mpq_add(figures->numbers, figures->numbers, cell->probability);
    }
}

bool answer_figures_peek(const struct answer_figures *figures, struct value *key)
{
    const struct query_result *answer = figures->answer;
    if (figures->next == distribution_size(&answer->odds))
        return false;
    memcpy(key, distribution_at(&answer->odds, figures->next)->values,
           answer->by_count * sizeof *key);
    if (answer->by_count == 1 && !key->text)
        key->number = bins_key(&figures->plan->bins, key->number);
    return true;
}

static void add_to_mean(struct answer_figures *figures, struct value value, mpq_srcptr chance)
{
    struct row_total *row = &figures->row;
    mpq_t number, term;
    mpq_inits(number, term, NULL);
    fraction_set_integer(number, value.number);
    if (value.text && !fraction_from_text(value.text, number)) {
        figures->has_skipped = true;
    } else {
        mpq_add(row->weight, row->weight, chance);
        row->least = fmin(row->least, mpq_get_d(number));
        row->most = fmax(row->most, mpq_get_d(number));
        mpq_mul(term, number, chance);
        mpq_add(row->sum, row->sum, term);
        mpq_mul(term, term, number);
        mpq_add(row->squares, row->squares, term);
    }
    mpq_clears(number, term, NULL);
}

void answer_figures_read(struct answer_figures *figures, const struct value *key)
{
    const struct query_result *answer = figures->answer;
    struct row_total *row = &figures->row;
    struct value next[MAX_FIELDS];
    reset(row);
    while (answer_figures_peek(figures, next) && !values_compare(next, key, answer->by_count)) {
        const struct cell *cell = distribution_at(&answer->odds, figures->next++);
        if (!meets_where(figures, cell))
            continue;
        row->is_met = true;
        mpq_add(row->chance, row->chance, cell->probability);
        if (figures->question->of)
            add_to_mean(figures, cell->values[answer->by_count], cell->probability);
    }
    if (figures->plan->traits.is_cumulative) {
        mpq_sub(figures->at_least, figures->numbers, figures->at_most);
        mpq_add(figures->at_most, figures->at_most, row->chance);
    }
}

bool answer_figures_has_row(const struct answer_figures *figures)
{
    return figures->row.is_met && mpq_get_d(figures->row.chance) >= figures->least_listed;
}

static void add_total(struct row_total *total, const struct row_total *more)
{
    mpq_add(total->chance, total->chance, more->chance);
    mpq_add(total->weight, total->weight, more->weight);
    mpq_add(total->sum, total->sum, more->sum);
    mpq_add(total->squares, total->squares, more->squares);
    total->least = fmin(total->least, more->least);
    total->most = fmax(total->most, more->most);
    total->is_met = total->is_met || more->is_met;
}

void answer_figures_set_aside(struct answer_figures *figures)
{
    add_total(&figures->rest, &figures->row);
}

void answer_figures_take_rest(struct answer_figures *figures)
{
    reset(&figures->row);
    add_total(&figures->row, &figures->rest);
}

static struct entry real_entry(enum entry_kind kind, double real)
{
    return (struct entry){.kind = kind, .real = real};
}

static struct entry exact_entry(enum entry_kind kind, mpq_srcptr exact)
{
    return (struct entry){.kind = kind, .exact = exact};
}

static struct entry value_entry(struct value value)
{
    return (struct entry){.kind = ENTRY_VALUE, .value = value};
}

/* An answer that was not sampled has no interval, and 0 samples. */
static void start_entries(struct answer_figures *figures)
{
    for (size_t at = 0; at < STATISTICS; at++)
        figures->entries[at] = (struct entry){.kind = ENTRY_EMPTY};
    figures->entries[STATISTIC_SAMPLES] = (struct entry){
        .kind = ENTRY_COUNT, .value = NUMBER_VALUE((int64_t)figures->answer->odds.total)};
}

/* `share` of the samples have a number. */
static void fill_mean_interval(struct answer_figures *figures, double mean, double sd, double share)
{
    const double count = share * (double)figures->answer->odds.total;
    if (!figures->answer->samples || count < 1.5)
        return;
    const double radius = normal_critical(1 - SHOWN_CONFIDENCE) * sd / sqrt(count - 1);
    figures->entries[STATISTIC_LOW] = real_entry(ENTRY_REAL, mean - radius);
    figures->entries[STATISTIC_HIGH] = real_entry(ENTRY_REAL, mean + radius);
}

static void fill_mean(struct answer_figures *figures)
{
    const struct row_total *row = &figures->row;
    if (!mpq_sgn(row->weight))
        return;
    mpq_t variance;
    mpq_init(variance);
    mpq_div(figures->mean, row->sum, row->weight);
    mpq_mul(variance, figures->mean, row->sum);
    mpq_sub(variance, row->squares, variance);
    mpq_div(variance, variance, row->weight);
    const double sd = sqrt(fraction_value(variance));
    mpq_clear(variance);
    figures->entries[STATISTIC_MEAN] = exact_entry(ENTRY_EXACT_REAL, figures->mean);
    figures->entries[STATISTIC_SD] = real_entry(ENTRY_REAL, sd);
    const double mean = fraction_value(figures->mean);
    const struct margins margins = margins_of(&(struct summary){.mean = mean, .sd = sd},
                                              fmax(row->most - mean, mean - row->least),
                                              figures->answer->remainder / mpq_get_d(row->weight));
    figures->entries[STATISTIC_MEAN].margin = margins.mean;
    figures->entries[STATISTIC_SD].margin = margins.sd;
    if (query_result_is_whole(figures->answer) && !figures->answer->rounded)
        figures->entries[STATISTIC_FRACTION] = exact_entry(ENTRY_FRACTION, figures->mean);
    fill_mean_interval(figures, mean, sd, mpq_get_d(row->weight));
}

/* A value that an answer does not list may still happen, unless it lists them all. */
static struct entry chance_entry(const struct query_result *answer, mpq_srcptr chance)
{
    bool lists_all = query_result_is_whole(answer);
    for (size_t at = 0; at < answer->by_count; at++)
        lists_all = lists_all && !answer->by[at]->is_open;
    if (answer->by_count && !lists_all && !mpq_sgn(chance))
        return (struct entry){.kind = ENTRY_EMPTY};
    return (struct entry){ENTRY_EXACT_CHANCE, .exact = chance, .margin = answer->remainder};
}

static void fill_chance(struct answer_figures *figures, bool is_number, double tallest)
{
    const struct query_result *answer = figures->answer;
    struct entry *entries = figures->entries;
    entries[STATISTIC_PROBABILITY] = chance_entry(answer, figures->row.chance);
    if (is_number && figures->plan->traits.is_cumulative) {
        entries[STATISTIC_AT_LEAST] = chance_entry(answer, figures->at_least);
        entries[STATISTIC_AT_MOST] = chance_entry(answer, figures->at_most);
    }
    const enum statistic leading = leading_statistic(figures->plan, figures->question);
    mpq_srcptr chance = entries[leading].exact;
    if (!chance)
        return;
    if (query_result_is_whole(answer))
        entries[STATISTIC_FRACTION] = exact_entry(ENTRY_FRACTION, chance);
    if (mpq_get_d(chance) > 1e-300) {
        mpq_inv(figures->inverse, chance);
        entries[STATISTIC_ONE_IN] = exact_entry(ENTRY_ONE_IN, figures->inverse);
        entries[STATISTIC_ONE_IN].margin =
            answer->remainder / mpq_get_d(chance) / mpq_get_d(chance);
    }
    entries[STATISTIC_BAR] =
        real_entry(ENTRY_BAR, mpq_get_d(chance) / (leading == STATISTIC_PROBABILITY ? tallest : 1));
    if (!answer->samples)
        return;
    const uint64_t total = answer->odds.total;
    const struct interval interval = clopper_pearson(
        (uint64_t)llround(mpq_get_d(chance) * (double)total), total, SHOWN_CONFIDENCE);
    entries[STATISTIC_LOW] = real_entry(ENTRY_CHANCE, interval.low);
    entries[STATISTIC_HIGH] = real_entry(ENTRY_CHANCE, interval.high);
}

void answer_figures_of_row(struct answer_figures *figures, bool is_number, double tallest)
{
    start_entries(figures);
    if (figures->question->of)
        fill_mean(figures);
    else
        fill_chance(figures, is_number, tallest);
}

void answer_figures_of_quantile(struct answer_figures *figures, mpq_srcptr share)
{
    const struct quantile quantile = quantile_of(figures->answer, share);
    start_entries(figures);
    figures->entries[STATISTIC_QUANTILE] = value_entry(quantile.value);
    figures->entries[STATISTIC_LOW] = value_entry(quantile.low);
    figures->entries[STATISTIC_HIGH] = value_entry(quantile.high);
}

bool query_result_summarise(const struct query_result *answer, struct summary *summary,
                            struct margins *margins, struct error *error)
{
    if (!stats_summary(&answer->odds, false, summary, error))
        return false;
    const double reach =
        fmax((double)summary->most - summary->mean, summary->mean - (double)summary->least);
    *margins =
        margins_of(summary, reach, answer->remainder / (summary->share * (1 - answer->remainder)));
    return true;
}

bool answer_figures_of_summary(struct answer_figures *figures, struct error *error)
{
    struct summary summary;
    struct margins margins;
    struct entry *entries = figures->entries;
    start_entries(figures);
    if (!query_result_summarise(figures->answer, &summary, &margins, error))
        return false;
    if (!(summary.share > 0))
        return true;
    entries[STATISTIC_MEAN] =
        (struct entry){ENTRY_REAL, .real = summary.mean, .margin = margins.mean};
    entries[STATISTIC_SD] = (struct entry){ENTRY_REAL, .real = summary.sd, .margin = margins.sd};
    entries[STATISTIC_SKEWNESS] =
        (struct entry){ENTRY_REAL, .real = summary.skewness, .margin = margins.skewness};
    entries[STATISTIC_KURTOSIS] =
        (struct entry){ENTRY_REAL, .real = summary.kurtosis, .margin = margins.kurtosis};
    mpq_t share;
    mpq_init(share);
    for (unsigned quarters = 0; quarters <= 4; quarters++) {
        mpq_set_ui(share, quarters, 4);
        mpq_canonicalize(share);
        entries[STATISTIC_MIN + quarters] = value_entry(quantile_of(figures->answer, share).value);
    }
    mpq_clear(share);
    fill_mean_interval(figures, summary.mean, summary.sd, summary.share);
    return true;
}
