/* The odds, counts and means that a plot is to show, gathered from answers and stored runs. */
#ifndef PLOTS_DATASET_H
#define PLOTS_DATASET_H

#include "analysis/odds/sweep.h"
#include "plots/chart.h"

/* A chance, or a count of `total` samples, or both. */
struct share {
    double exact; /* NaN if it is not known */
    uint64_t count, total;
};

struct datum {
    size_t x, row; /* indexes into the dataset's `xs` and `rows` */
    struct share share;
    struct point mean; /* in its place, where a sweep plots means */
};

/* Starts as {0}. */
struct dataset {
    struct distribution xs;   /* the values alone, in order of arrival */
    struct distribution rows; /* a heat map's second field, or the numbers of the series */
    struct datum *list;
    size_t count, capacity;
    struct share nothing[MOST_SERIES]; /* each series' share of a value that it never takes */
    bool two_fields, is_swept, are_means;
    bool lacks_open_values; /* an open field has more values than were listed */

    /* For the caption. */
    struct buffer versions;
    uint64_t fewest_samples, most_samples;
    bool has_exact, lacks_exact, is_rounded;
    double remainder;
};

void dataset_free(struct dataset *dataset);

/* Adds a series, or a heat map: an answer by one field or two. Its table holds exact odds unless
 * `samples` is set, and may hold counts too. */
bool dataset_add_table(struct dataset *dataset, size_t series, const struct query_result *answer,
                       struct error *error);

/* Adds one step of a sweep: the chance of the condition, or the mean of the one field. */
bool dataset_add_step(struct dataset *dataset, size_t series, struct value x,
                      const struct query_result *answer, struct error *error);

/* A share with its interval and its residual. */
struct point share_point(struct share share);

#endif
