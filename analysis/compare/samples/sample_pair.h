/* The rows of one group on both sides, as the two-sample tests see them. */
#ifndef ANALYSIS_COMPARE_SAMPLES_SAMPLE_PAIR_H
#define ANALYSIS_COMPARE_SAMPLES_SAMPLE_PAIR_H

#include "analysis/compare/samples/row_sample.h"
#include "analysis/findings/findings.h"
#include "base/progress.h"

struct sample_pair {
    const struct row_sample *samples[SIDES];
    size_t partitions[SIDES];
    uint64_t rows[SIDES];
    const char *names[SIDES];
    const char *const *columns;
    size_t column_count;
    double alpha; /* of the whole check */
    const struct progress *progress;
    struct findings *findings;
};

/* A row, `count` times. */
struct sample_row {
    size_t side;
    uint64_t count;
    const char *cells[MOST_COMPARED_COLUMNS];
    size_t lengths[MOST_COMPARED_COLUMNS];
    size_t length; /* of all the cells and their zeros, which lie end to end */
};

typedef bool sample_row_visitor(void *context, const struct sample_row *row, struct error *error);

/* Several threads may visit at once. */
bool sample_pair_visit_side(const struct sample_pair *pair, size_t side, sample_row_visitor *visit,
                            void *context, struct error *error);
bool sample_pair_visit(const struct sample_pair *pair, sample_row_visitor *visit, void *context,
                       struct error *error);

/* Adds the finding of a test that has this share of alpha, and adjusts its p-value for that. */
struct finding *sample_pair_judge(const struct sample_pair *pair, enum check check, double p,
                                  double share);

#endif
