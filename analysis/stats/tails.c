/* Point probabilities follow Loader, "Fast and accurate computation of binomial probabilities"
 * (2000). A tail is summed term by term, from its edge away from the mean. */
#include "analysis/stats/tails.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>
#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sf_log.h>

#define LARGEST_GSL_DF 1e4
#define NEGLIGIBLE 1e-18

static void silence_handler(void)
{
    gsl_set_error_handler_off();
}

/* GSL's default is to abort, even on an underflow. */
static void keep_gsl_from_aborting(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_handler);
}

/* `gap` is mean - x, which the caller may know better than the subtraction would. */
static double deviance_with_gap(double x, double mean, double gap)
{
    if (x <= 0)
        return mean;
    if (fabs(gap) < 0.3 * x)
        return -x * gsl_sf_log_1plusx_mx(gap / x);
    return x * log(x / mean) + gap;
}

double deviance(double x, double mean)
{
    return deviance_with_gap(x, mean, mean - x);
}

static double poisson_point(double k, double mean)
{
    return k > 0 ? exp(-deviance(k, mean)) / sqrt(2 * M_PI * k) / gsl_sf_gammastar(k) : exp(-mean);
}

/* The regularised gamma functions P (lower) and Q (upper). The shape is large or a whole number. */
static double gamma_tail(double shape, double x, bool upper)
{
    const bool sum_upper = x > shape;
    double k = sum_upper ? shape - 1 : shape;
    const double edge = poisson_point(k, x);
    double sum = 0;
    for (double term = 1; term > NEGLIGIBLE * sum;) {
        sum += term;
        term *= sum_upper ? k-- / x : x / ++k;
    }
    return sum_upper == upper ? edge * sum : 1 - edge * sum;
}

double chisq_upper(double statistic, double df)
{
    keep_gsl_from_aborting();
    if (!(statistic > 0))
        return 1;
    if (statistic > 1e15)
        return 0;
    return df <= LARGEST_GSL_DF ? gsl_cdf_chisq_Q(statistic, df)
                                : gamma_tail(df / 2, statistic / 2, true);
}

double poisson_at_least(uint64_t k, double mean)
{
    return !k ? 1 : mean > 0 ? gamma_tail((double)k, mean, false) : 0;
}

/* Where a monotone function crosses zero between `low` and `high`; NaN if memory ran out. */
static double solve(double (*function)(double, void *), void *parameters, double low, double high)
{
    keep_gsl_from_aborting();
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    if (!solver)
        return NAN;
    gsl_function equation = {function, parameters};
    bool going = gsl_root_fsolver_set(solver, &equation, low, high) == GSL_SUCCESS;
    const bool straddles = going;
    for (int round = 0; going && round < 500; round++)
        going = gsl_root_fsolver_iterate(solver) == GSL_SUCCESS &&
                gsl_root_test_interval(gsl_root_fsolver_x_lower(solver),
                                       gsl_root_fsolver_x_upper(solver), 0, 1e-14) == GSL_CONTINUE;
    const double root = straddles ? gsl_root_fsolver_root(solver) : NAN;
    gsl_root_fsolver_free(solver);
    return root;
}

static double log_ratio(double chance, double wanted)
{
    return log(fmax(chance, DBL_MIN)) - log(wanted);
}

struct chisq_goal {
    double df, critical, chance;
};

static double critical_gap(double statistic, void *parameters)
{
    const struct chisq_goal *goal = parameters;
    return log_ratio(chisq_upper(statistic, goal->df), goal->chance);
}

double chisq_critical(double alpha, double df)
{
    /* The upper end is the bound of Laurent and Massart (2000). */
    const double rarity = -log(alpha);
    struct chisq_goal goal = {.df = df, .chance = alpha};
    return solve(critical_gap, &goal, 0, df + 2 * sqrt(df * rarity) + 2 * rarity + 1);
}

/* A noncentral chi-square is a Poisson mixture of central ones. */
static double noncentral_upper(double statistic, double df, double noncentrality)
{
    const double mean = noncentrality / 2;
    if (!(mean > 0))
        return chisq_upper(statistic, df);
    const double spread = 10 * sqrt(mean) + 30;
    double sum = 0;
    for (uint64_t k = (uint64_t)fmax(0, mean - spread); (double)k < mean + spread; k++)
        sum += poisson_point((double)k, mean) * chisq_upper(statistic, df + 2 * (double)k);
    return fmin(sum, 1);
}

static double power_gap(double noncentrality, void *parameters)
{
    const struct chisq_goal *goal = parameters;
    return noncentral_upper(goal->critical, goal->df, noncentrality) - goal->chance;
}

double chisq_detectable(double df, double alpha, double power)
{
    if (alpha >= power)
        return 0;
    struct chisq_goal goal = {df, chisq_critical(alpha, df), power};
    double high = fmax(goal.critical - df, 1);
    while (power_gap(high, &goal) < 0)
        high *= 2;
    return solve(power_gap, &goal, 0, high);
}

static double binomial_log_point(uint64_t count, uint64_t trials, double p)
{
    const double k = (double)count;
    const double n = (double)trials;
    if (count == 0)
        return n * log1p(-p);
    if (count == trials)
        return n * log(p);
    const double gap = fma(n, p, -k);
    return log(gsl_sf_gammastar(n) / gsl_sf_gammastar(k) / gsl_sf_gammastar(n - k)) -
           deviance_with_gap(k, n * p, gap) - deviance_with_gap(n - k, n * (1 - p), -gap) -
           0.5 * log(2 * M_PI * k * (n - k) / n);
}

/* The sum of the probabilities from k upwards or downwards, which must lead away from the mean. */
static double binomial_sum(uint64_t count, uint64_t trials, double p, bool upwards)
{
    const double odds = upwards ? p / (1 - p) : (1 - p) / p;
    double ahead = (double)(upwards ? trials - count : count);
    double behind = (double)trials - ahead;
    double sum = 0;
    for (double term = 1; term > NEGLIGIBLE * sum;) {
        sum += term;
        term *= odds * ahead-- / ++behind;
    }
    return exp(binomial_log_point(count, trials, p) + log(sum));
}

double binomial_at_most(uint64_t k, uint64_t n, double p)
{
    if (k >= n || p <= 0)
        return 1;
    if (p >= 1)
        return 0;
    return (double)k < (double)n * p ? binomial_sum(k, n, p, false)
                                     : 1 - binomial_sum(k + 1, n, p, true);
}

double binomial_at_least(uint64_t k, uint64_t n, double p)
{
    if (k == 0 || (k <= n && p >= 1))
        return 1;
    if (k > n || p <= 0)
        return 0;
    return (double)k > (double)n * p ? binomial_sum(k, n, p, true)
                                     : 1 - binomial_sum(k - 1, n, p, false);
}

double binomial_test(uint64_t k, uint64_t n, double p)
{
    const double mean = (double)n * p;
    if (p <= 0 || p >= 1)
        return (double)k == mean;
    if ((double)k == mean)
        return 1;
    /* Counts within 1e-7 of k's probability count as ties, as in R. Bisection finds the first count
     * on the other side of the mean that is no likelier; `far` starts one past the end. */
    const double level = binomial_log_point(k, n, p) + log1p(1e-7);
    const bool below = (double)k < mean;
    int64_t near = below ? (int64_t)ceil(mean) - 1 : (int64_t)floor(mean) + 1;
    int64_t far = below ? (int64_t)n + 1 : -1;
    while (far - near > 1 || near - far > 1) {
        const int64_t middle = near + (far - near) / 2;
        if (binomial_log_point((uint64_t)middle, n, p) <= level)
            far = middle;
        else
            near = middle;
    }
    if (below)
        return fmin(1, binomial_at_most(k, n, p) + binomial_at_least((uint64_t)far, n, p));
    return fmin(1,
                binomial_at_least(k, n, p) + (far < 0 ? 0 : binomial_at_most((uint64_t)far, n, p)));
}

struct bound_goal {
    uint64_t k, n;
    double tail;
    double (*tail_of)(uint64_t, uint64_t, double);
};

static double bound_gap(double p, void *parameters)
{
    const struct bound_goal *goal = parameters;
    return log_ratio(goal->tail_of(goal->k, goal->n, p), goal->tail);
}

struct interval clopper_pearson(uint64_t k, uint64_t n, double confidence)
{
    if (!n)
        return (struct interval){0, 1};
    const double tail = (1 - confidence) / 2;
    const double rate = (double)k / (double)n;
    /* Each bound is within this Bernstein distance of the rate. */
    const double rarity = -log(tail);
    const double reach = (sqrt(2 * rarity * (double)k * (1 - rate)) + 3 * rarity + 1) / (double)n;
    struct bound_goal lower = {k, n, tail, binomial_at_least};
    struct bound_goal upper = {k, n, tail, binomial_at_most};
    return (struct interval){k == 0 ? 0 : solve(bound_gap, &lower, fmax(0, rate - reach), rate),
                             k == n ? 1 : solve(bound_gap, &upper, rate, fmin(1, rate + reach))};
}

double normal_critical(double alpha)
{
    return gsl_cdf_ugaussian_Qinv(alpha / 2);
}

double normal_test(double z)
{
    return 2 * gsl_cdf_ugaussian_Q(fabs(z));
}
