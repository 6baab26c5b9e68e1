#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/stats/stats.h"
#include "gen/engine/rng.h"
#include "tests/support/support.h"

enum { MOST_LISTED = 16 };

/* The numbers after "name=" in a reference row's arguments. */
static size_t listed(const char *arguments, const char *name, double numbers[MOST_LISTED])
{
    char padded[400];
    snprintf(padded, sizeof padded, " %s", arguments);
    char *next = strstr(padded, phrase_of(" %s=", name).text);
    REQUIRE(next);
    size_t count = 0;
    next = strchr(next, '=');
    do
        numbers[count++] = strtod(next + 1, &next);
    while (*next == ',' && count < MOST_LISTED);
    return count;
}

static double single(const char *arguments, const char *name)
{
    double numbers[MOST_LISTED];
    listed(arguments, name, numbers);
    return numbers[0];
}

/* `weights` may be NULL. */
static struct distribution table_of(const double *counts, const double *weights, size_t size)
{
    struct error error;
    struct distribution table = distribution_of_width(1);
    double total = 0;
    for (size_t at = 0; weights && at < size; at++)
        total += weights[at];
    for (size_t at = 0; at < size; at++) {
        REQUIRE(distribution_add_count(&table, &NUMBER_VALUE((int64_t)at), (uint64_t)counts[at],
                                       &error));
        mpq_ptr chance = distribution_at(&table, at)->probability;
        fraction_set_ratio(chance, weights ? (uint64_t)weights[at] : 0,
                           weights ? (uint64_t)total : 1);
        mpq_canonicalize(chance);
    }
    return table;
}

static double table_statistic(const char *function, const char *arguments)
{
    struct error error;
    struct fit fit;
    double first[MOST_LISTED] = {0};
    double second[MOST_LISTED] = {0};
    const bool paired = function[0] == 'h';
    const size_t size = listed(arguments, paired ? "a" : "observed", first);
    listed(arguments, paired ? "b" : "weights", second);
    struct distribution one = table_of(first, paired ? NULL : second, size);
    struct distribution other = table_of(second, NULL, size);
    REQUIRE(paired ? stats_two_samples(&one, &other, 0, &fit, &error)
                   : stats_fit(&one, 0, &fit, &error));
    distribution_free(&one);
    distribution_free(&other);
    if (strstr(function, "_stat"))
        return function[0] == 'g' ? fit.g : fit.pearson;
    return function[0] == 'g' ? fit.g_p : fit.pearson_p;
}

static double compute(const char *function, const char *arguments)
{
    if (strcmp(function, "chisq_upper") == 0)
        return chisq_upper(single(arguments, "x"), single(arguments, "df"));
    if (strcmp(function, "holm") == 0) {
        struct error error;
        double p_values[MOST_LISTED] = {0};
        REQUIRE(stats_holm(p_values, listed(arguments, "p", p_values), &error));
        return p_values[(size_t)single(arguments, "index")];
    }
    if (strncmp(arguments, "k=", 2) != 0)
        return table_statistic(function, arguments);
    const uint64_t k = (uint64_t)single(arguments, "k");
    const uint64_t n = (uint64_t)single(arguments, "n");
    if (strcmp(function, "binom_test_two_sided") == 0)
        return binomial_test(k, n, single(arguments, "p"));
    const struct interval interval = clopper_pearson(k, n, single(arguments, "confidence"));
    return strstr(function, "lower") ? interval.low : interval.high;
}

static void every_reference_value_is_met(void **state)
{
    (void)state;
    size_t rows = 0;
    double worst = 0;
    for (struct tsv tsv = tsv_open(recording_path("stats-reference.tsv").text); tsv_next(&tsv);
         rows++) {
        const char *arguments = tsv.cells[1];
        double expected = strtod(tsv.cells[2], NULL);
        double actual;
        if (strcmp(tsv.cells[0], "chisq_power") == 0) {
            /* The product needs only the inverse, which must lead back to the noncentrality. */
            actual =
                chisq_detectable(single(arguments, "df"), single(arguments, "alpha"), expected);
            expected = single(arguments, "ncp");
        } else {
            actual = compute(tsv.cells[0], arguments);
        }
        assert_near(actual, expected, 1e-6);
        worst = fmax(worst, fabs(actual / expected - 1));
    }
    assert_int_equal(rows, 123);
    print_message("worst relative error: %.2g\n", worst);
}

static void what_breaks_gsl_does_not_break_these(void **state)
{
    (void)state;
    /* Near the mean at these sizes the normal curve, with the half-step correction, is the truth.
     */
    assert_near(binomial_at_most(500000100000, 1000000000000, 0.5),
                1 - normal_test(100000.5 / 500000) / 2, 1e-9);
    assert_near(binomial_at_most(5, 5000000000, 1e-9), 0.6160, 1e-4);
    assert_near(binomial_at_most(0, 4294967296, 1e-9), 0.01364, 1e-3);
    assert_near(chisq_critical(0.01, 5e4), 50739, 1e-5);
    assert_near(chisq_critical(0.01, 1e6), 1003293, 1e-6);
    assert_near(chisq_critical(1e-100, 1e3), 2273, 1e-4);
    assert_near(chisq_upper(2002073, 2e6), 0.15, 1e-2);
    assert_true(chisq_upper(INFINITY, 3) == 0);
    assert_near(chisq_detectable(1, 0.05, 0.8), 7.849, 1e-4);
    assert_near(poisson_at_least(3, 2), 1 - 5 * exp(-2), 1e-12);
}

static void an_interval_s_ends_have_its_tails_at_any_size(void **state)
{
    (void)state;
    struct pcg32 pcg = pcg32_seeded(1, 1);
    for (int round = 0; round < 300; round++) {
        const uint64_t n = (uint64_t)pow(10, 9.0 * pcg32_below(&pcg, 1000) / 1000) + 1;
        const uint64_t rare = (uint64_t)pow((double)n - 1, pcg32_below(&pcg, 1000) / 1000.0);
        const uint64_t k = round % 2 ? rare : n - rare;
        const struct interval interval = clopper_pearson(k, n, 0.95);
        assert_near(binomial_at_least(k, n, interval.low), 0.025, 1e-4);
        assert_near(binomial_at_most(k, n, interval.high), 0.025, 1e-4);
    }
}

static void rare_cells_are_pooled_and_impossible_ones_fail(void **state)
{
    (void)state;
    struct error error;
    struct fit fit;
    struct distribution table =
        table_of((const double[]){480, 490, 18, 5, 7}, (const double[]){485, 485, 18, 6, 6}, 5);
    REQUIRE(stats_fit(&table, LEAST_EXPECTED, &fit, &error));
    assert_int_equal(fit.cells, 4);
    assert_near(fit.pearson, 50.0 / 485, 1e-12);
    assert_near(fit.effect, sqrt(50.0 / 485 / 1000), 1e-12);
    REQUIRE(distribution_add_count(&table, &NUMBER_VALUE(9), 1, &error) &&
            stats_fit(&table, LEAST_EXPECTED, &fit, &error));
    assert_true(fit.impossible == 1 && fit.p == P_FLOOR);
    distribution_free(&table);
}

static void a_summary_has_the_moments_and_quartiles(void **state)
{
    (void)state;
    struct error error;
    struct summary summary;
    struct distribution table =
        table_of((const double[]){1, 1, 1, 1}, (const double[]){1, 0, 0, 3}, 4);
    REQUIRE(stats_summary(&table, true, &summary, &error));
    assert_near(summary.mean, 1.5, 1e-14);
    assert_near(summary.sd, sqrt(1.25), 1e-14);
    assert_near(summary.kurtosis, -1.36, 1e-12);
    assert_true(summary.lower_quartile == 0 && summary.median == 1 && summary.upper_quartile == 2 &&
                summary.most == 3);
    REQUIRE(stats_summary(&table, false, &summary, &error));
    assert_near(summary.skewness, -2 / sqrt(3), 1e-12);
    distribution_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_value_is_met),
        cmocka_unit_test(what_breaks_gsl_does_not_break_these),
        cmocka_unit_test(an_interval_s_ends_have_its_tails_at_any_size),
        cmocka_unit_test(rare_cells_are_pooled_and_impossible_ones_fail),
        cmocka_unit_test(a_summary_has_the_moments_and_quartiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
