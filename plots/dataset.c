#include "plots/dataset.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/stats/stats.h"

void dataset_free(struct dataset *dataset)
{
    distribution_free(&dataset->xs);
    distribution_free(&dataset->rows);
    free(dataset->list);
    buffer_free(&dataset->versions);
}

/* Where few are expected, a count of SDs would make one lucky hit look damning. So there the
 * residual is that which is as unlikely as the count. */
static double residual_of(struct share share)
{
    const double expected = share.exact * (double)share.total;
    const double unexpected = (double)share.total - expected;
    const double excess = (double)share.count - expected;
    if (isnan(share.exact))
        return NAN;
    if (expected >= LEAST_EXPECTED && unexpected >= LEAST_EXPECTED)
        return excess / sqrt(expected * (1 - share.exact));
    if (share.exact == 0)
        return share.count ? INFINITY : NAN;
    if (fabs(excess) < 0.5 && fmin(expected, unexpected) < 0.5)
        return NAN;
    const double p = binomial_test(share.count, share.total, fmin(share.exact, 1));
    if (!(p > 0))
        return copysign(INFINITY, excess);
    return p < 1 ? copysign(normal_critical(fmax(p, P_FLOOR)), excess) : 0;
}

struct point share_point(struct share share)
{
    if (!share.total)
        return (struct point){share.exact, NAN, NAN, NAN, NAN};
    const struct interval interval = clopper_pearson(share.count, share.total, SHOWN_CONFIDENCE);
    return (struct point){share.exact, (double)share.count / (double)share.total, interval.low,
                          interval.high, residual_of(share)};
}

/* A chance too small for a double must not pass for impossible. */
static double chance_value(mpq_srcptr chance)
{
    return mpq_sgn(chance) ? fmax(fraction_value(chance), DBL_MIN) : 0;
}

static bool index_of(struct distribution *values, struct value value, size_t *index)
{
    if (!values->width)
        *values = distribution_of_width(1);
    if (!distribution_cell(values, &value))
        return false;
    *index = distribution_index(values, &value);
    return *index != MAP_ABSENT;
}

static bool add_datum(struct dataset *dataset, struct value x, struct value row, struct datum datum,
                      struct error *error)
{
    if (!index_of(&dataset->xs, x, &datum.x) || !index_of(&dataset->rows, row, &datum.row) ||
        !array_reserve(&dataset->list, &dataset->capacity, dataset->count + 1, sizeof datum))
        return FAIL_MEMORY(error);
    dataset->list[dataset->count++] = datum;
    return true;
}

/* A series has its row even if nothing of it meets the condition. */
static bool note_source(struct dataset *dataset, size_t series, const struct query_result *answer,
                        struct error *error)
{
    assert(series < MOST_SERIES);
    const struct language *language = answer->model->generator->language;
    /* A model that was typed on the command line is of no game, and is its own title. */
    if (!language || !language->flag)
        model_add_version(answer->model, &dataset->versions);
    const uint64_t total = answer->odds.total;
    if (total && (!dataset->most_samples || total < dataset->fewest_samples))
        dataset->fewest_samples = total;
    if (total > dataset->most_samples)
        dataset->most_samples = total;
    dataset->has_exact = dataset->has_exact || !answer->samples;
    dataset->lacks_exact = dataset->lacks_exact || answer->samples;
    dataset->is_rounded = dataset->is_rounded || answer->rounded;
    dataset->remainder = fmax(dataset->remainder, answer->remainder);
    dataset->nothing[series] = (struct share){answer->samples ? NAN : 0, 0, total};
    size_t row;
    return dataset->two_fields || index_of(&dataset->rows, NUMBER_VALUE((int64_t)series), &row) ||
           FAIL_MEMORY(error);
}

static bool meets_condition(const struct query_result *answer, const struct cell *cell)
{
    return answer->odds.width == answer->by_count || cell->values[answer->odds.width - 1].number;
}

static bool stands_for_others(const struct query_result *answer, const struct cell *cell)
{
    for (size_t column = 0; column < answer->by_count; column++)
        if (answer->by[column]->is_open &&
            value_compare(cell->values[column], TEXT_VALUE(OTHER_VALUES)) == 0)
            return true;
    return false;
}

bool dataset_add_table(struct dataset *dataset, size_t series, const struct query_result *answer,
                       struct error *error)
{
    assert(answer->by_count == 1 || answer->by_count == 2);
    dataset->two_fields = answer->by_count == 2;
    if (dataset->two_fields && series)
        return FAIL(error, "a heat map of two fields shows one series");
    bool ok = note_source(dataset, series, answer, error);
    for (size_t at = 0; ok && at < distribution_size(&answer->odds); at++) {
        const struct cell *cell = distribution_at(&answer->odds, at);
        if (!meets_condition(answer, cell))
            continue;
        if (stands_for_others(answer, cell)) {
            dataset->lacks_open_values = true;
            continue;
        }
        const struct share share = {answer->samples ? NAN : chance_value(cell->probability),
                                    cell->count, answer->odds.total};
        ok = add_datum(dataset, cell->values[0],
                       dataset->two_fields ? cell->values[1] : NUMBER_VALUE((int64_t)series),
                       (struct datum){.share = share}, error);
    }
    return ok;
}

static struct share share_of_condition(const struct query_result *answer)
{
    struct share share = {.total = answer->odds.total};
    mpq_t chance;
    mpq_init(chance);
    answer_chance(answer, chance);
    share.exact = answer->samples ? NAN : chance_value(chance);
    mpq_clear(chance);
    for (size_t at = 0; at < distribution_size(&answer->odds); at++)
        if (meets_condition(answer, distribution_at(&answer->odds, at)))
            share.count += distribution_at(&answer->odds, at)->count;
    return share;
}

/* A sampled mean has the normal interval. There is no mean where the field is always empty. */
static bool find_mean(const struct query_result *answer, struct point *mean, struct error *error)
{
    struct summary exact = {0};
    struct summary sampled = {0};
    *mean = (struct point){NAN, NAN, NAN, NAN, NAN};
    if ((!answer->samples && !stats_summary(&answer->odds, false, &exact, error)) ||
        (answer->odds.total && !stats_summary(&answer->odds, true, &sampled, error)))
        return false;
    if (exact.share > 0)
        mean->exact = exact.mean;
    const double count = round(sampled.share * (double)answer->odds.total);
    if (count < 2)
        return true;
    const double sd = exact.share > 0 ? exact.sd : sampled.sd * sqrt(count / (count - 1));
    const double standard_error = sd / sqrt(count);
    const double reach = normal_critical(1 - SHOWN_CONFIDENCE) * standard_error;
    mean->sampled = sampled.mean;
    mean->low = sampled.mean - reach;
    mean->high = sampled.mean + reach;
    if (standard_error > 0)
        mean->residual = (sampled.mean - mean->exact) / standard_error;
    return true;
}

static const char *first_word(const struct distribution *table)
{
    for (size_t at = 0; at < distribution_size(table); at++) {
        const char *text = distribution_at(table, at)->values[0].text;
        if (text && *text)
            return text;
    }
    return NULL;
}

bool dataset_add_step(struct dataset *dataset, size_t series, struct value x,
                      const struct query_result *answer, struct error *error)
{
    struct datum datum = {0};
    dataset->is_swept = true;
    dataset->are_means = answer->by_count > 0;
    if (!dataset->are_means)
        datum.share = share_of_condition(answer);
    else if (answer->odds.width != 1 || answer->by[0]->is_text || first_word(&answer->odds))
        return FAIL(error,
                    "a sweep plots the chance of --where, or the mean of one numeric --by field");
    else if (!find_mean(answer, &datum.mean, error))
        return false;
    return note_source(dataset, series, answer, error) &&
           add_datum(dataset, x, NUMBER_VALUE((int64_t)series), datum, error);
}
