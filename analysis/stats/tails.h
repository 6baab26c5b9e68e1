/* Tail probabilities that stay right for counts up to 10^12.
 *
 * GSL's binomial tails take 32-bit counts and give NaN near the mean, its chi-square tail drifts
 * above 10^4 degrees of freedom, and its inverses abort or hang. These are built from the parts of
 * GSL that hold: gamma-star, log(1 + x) - x, the small chi-square tail and the root finders. */
#ifndef ANALYSIS_STATS_TAILS_H
#define ANALYSIS_STATS_TAILS_H

#include <stdint.h>

/* A p-value is never shown as 0. */
#define P_FLOOR 1e-300

struct interval {
    double low, high;
};

double chisq_upper(double statistic, double df);

/* The statistic whose upper tail is `alpha`. */
double chisq_critical(double alpha, double df);

/* The noncentrality that a test at level `alpha` catches with chance `power`. */
double chisq_detectable(double df, double alpha, double power);

/* x log(x / mean) + mean - x, without cancellation. */
double deviance(double x, double mean);

double binomial_at_most(uint64_t k, uint64_t n, double p);
double binomial_at_least(uint64_t k, uint64_t n, double p);

/* Two-sided: the total chance of the counts that are no likelier than k. */
double binomial_test(uint64_t k, uint64_t n, double p);

struct interval clopper_pearson(uint64_t k, uint64_t n, double confidence);

double poisson_at_least(uint64_t k, double mean);

/* The z whose two-sided normal p-value is `alpha`, and that p-value. */
double normal_critical(double alpha);
double normal_test(double z);

#endif
