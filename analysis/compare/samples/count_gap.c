#include "analysis/compare/samples/count_gap.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/stats/stats.h"

/* A test of few cells sees a broad shift that one of many cells misses. */
enum { COARSE_CELLS = 16, MOST_GAPS_SAID = 2 };

static int compare_cells(const void *left, const void *right)
{
    const struct gap_cell *one = left;
    const struct gap_cell *other = right;
    if (!isnan(one->number) != !isnan(other->number))
        return isnan(one->number) ? 1 : -1;
    if (!isnan(one->number) && one->number != other->number)
        return one->number < other->number ? -1 : 1;
    if (gap_cell_total(one) != gap_cell_total(other))
        return gap_cell_total(one) < gap_cell_total(other) ? -1 : 1;
    return (one->tie > other->tie) - (one->tie < other->tie);
}

void gap_cells_sort(struct gap_cell *cells, size_t count)
{
    array_sort(cells, count, sizeof *cells, compare_cells);
}

static void add_pool(struct fit *fit, const struct gap_cell *pool, struct sample_sizes sizes)
{
    const double rows[SIDES] = {(double)sizes.rows, (double)sizes.other_rows};
    const double both = rows[0] + rows[1];
    const double share = (double)gap_cell_total(pool) / both;
    for (size_t side = 0; side < SIDES; side++)
        fit_add_cell(fit, pool->counts[side], share * rows[side]);
    fit->cells++;
    fit->widest_variance =
        fmax(fit->widest_variance, share * (1 - share) * both / rows[0] * both / rows[1]);
}

/* A chi-square test, with neighbours pooled until they hold `least` rows. */
static struct fit fit_pooled(const struct gap_cell *cells, size_t count, struct sample_sizes sizes,
                             double least)
{
    struct fit fit = {.n = sizes.rows + sizes.other_rows, .p = 1};
    struct gap_cell pool = {0};
    uint64_t left = fit.n;
    for (size_t at = 0; at < count; at++) {
        for (size_t side = 0; side < SIDES; side++)
            pool.counts[side] += cells[at].counts[side];
        left -= gap_cell_total(&cells[at]);
        if (left && ((double)gap_cell_total(&pool) < least || (double)left < least))
            continue;
        add_pool(&fit, &pool, sizes);
        pool = (struct gap_cell){0};
    }
    /* Far out, Pearson's statistic overstates an excess and G a shortage; the lesser is safe. */
    if (fit.cells > 1)
        fit.p = chisq_upper(fmin(fit.pearson, fit.g), (double)fit.cells - 1);
    fit.effect = sqrt(fit.pearson / (double)fit.n);
    return fit;
}

static bool test_values(const struct gap_cell *cells, size_t count, struct sample_sizes sizes,
                        struct value_test *test, struct error *error)
{
    struct value_count *values = calloc(count, sizeof *values);
    if (!values)
        return FAIL_MEMORY(error);
    const double both = (double)(sizes.rows + sizes.other_rows);
    for (size_t at = 0; at < count; at++)
        values[at] = (struct value_count){.chance = (double)gap_cell_total(&cells[at]) / both,
                                          .count = cells[at].counts[0],
                                          .number = (int64_t)at,
                                          .place = cells[at].place,
                                          .is_number = !isnan(cells[at].number)};
    *test = value_test_run(values, count, sizes);
    free(values);
    return true;
}

bool count_gap_test(struct gap_cell *cells, size_t count, double level, struct count_gap *gap,
                    struct error *error)
{
    struct sample_sizes sizes = {0, 0};
    *gap = (struct count_gap){.p = 1, .detectable = NAN};
    for (size_t at = 0; at < count; at++) {
        sizes.rows += cells[at].counts[0];
        sizes.other_rows += cells[at].counts[1];
        if (gap_cell_total(&cells[at]))
            cells[gap->cells++] = cells[at];
    }
    if (gap->cells < 2 || !sizes.rows || !sizes.other_rows)
        return true;
    gap_cells_sort(cells, gap->cells);
    if (!test_values(cells, gap->cells, sizes, &gap->values, error))
        return false;
    const double both = (double)(sizes.rows + sizes.other_rows);
    const double least = LEAST_EXPECTED * both / fmin((double)sizes.rows, (double)sizes.other_rows);
    const struct fit fine = fit_pooled(cells, gap->cells, sizes, least);
    const bool is_fine = fine.cells > COARSE_CELLS;
    const struct fit coarse =
        is_fine ? fit_pooled(cells, gap->cells, sizes, fmax(least, both / COARSE_CELLS)) : fine;
    const double tests = is_fine ? 3 : 2;
    const double least_p = fmin(gap->values.surprises[0].p, fmin(fine.p, coarse.p));
    gap->p = fmin(1, fmax(least_p * tests, P_FLOOR));
    gap->effect = coarse.effect;
    gap->detectable = stats_detectable(&coarse, level / tests).shift;
    return true;
}

static void say_surprise(const struct surprise *surprise, struct sample_sizes sizes,
                         struct gap_wording wording, struct finding *finding)
{
    const uint64_t counts[SIDES] = {surprise->count, surprise_other_count(surprise, sizes)};
    const uint64_t rows[SIDES] = {sizes.rows, sizes.other_rows};
    const struct rate rate = rate_of(counts[1], rows[1], (double)counts[0] / (double)rows[0]);
    const double shares[SIDES] = {rate.expected, rate.observed};
    struct buffer name = {0};
    wording.name(wording.context, surprise->place, &name);
    finding_say(finding, "%.150s%s is in ", buffer_text(&name), value_span_words(surprise->span));
    buffer_free(&name);
    for (size_t side = 0; side < SIDES; side++)
        finding_say(finding, "%s%s of %s (%s of %s rows)", side ? " and " : "",
                    as_percent(shares[side], rate.digits).text, wording.sides[side],
                    with_commas(counts[side]).text, with_commas(rows[side]).text);
    if (isnan(finding->observed))
        finding_set_rate(finding, &rate);
}

/* "Or anything as rare" is hard to read, so it gives way to a single value that fails too. */
static struct value_test plainest_first(struct value_test test, double level)
{
    struct surprise *surprises = test.surprises;
    const struct surprise none = {.p = 1};
    if (surprises[0].span == VALUE_OR_RARER && surprises[1].p < level)
        return (struct value_test){test.sizes, {surprises[1], surprises[2], none}};
    if (surprises[1].span == VALUE_OR_RARER)
        surprises[1] = surprises[2];
    return test;
}

void count_gap_describe(const struct count_gap *gap, double level, struct gap_wording wording,
                        struct finding *finding)
{
    const struct value_test test = plainest_first(gap->values, level);
    const struct surprise *surprises = test.surprises;
    if (!(surprises[0].distance > 0)) {
        finding_say(finding, "no value stands out");
        return;
    }
    if (surprises[0].p >= level)
        finding_say(finding, "%sthe widest gap is that ",
                    gap->p < level ? "many values differ a little; " : "");
    say_surprise(&surprises[0], gap->values.sizes, wording, finding);
    for (size_t at = 1; at < MOST_GAPS_SAID && gap->cells > 2; at++) {
        if (surprises[at].p >= level || surprises[at].place == surprises[0].place)
            continue;
        finding_say(finding, "; ");
        say_surprise(&surprises[at], gap->values.sizes, wording, finding);
    }
    finding_say(finding, "; effect size %s", rounded(gap->effect, 2).text);
}
