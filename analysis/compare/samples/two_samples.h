/* Tests whether two streams of rows could come from the same generator, with no model of it. */
#ifndef ANALYSIS_COMPARE_SAMPLES_TWO_SAMPLES_H
#define ANALYSIS_COMPARE_SAMPLES_TWO_SAMPLES_H

#include "analysis/compare/samples/row_sample.h"
#include "analysis/findings/findings.h"
#include "base/progress.h"

struct two_samples {
    struct row_sample sides[SIDES];
    uint64_t compared[SIDES];
    /* the rows whose options the other side has too, once tested */ /* the original's, then the
                                                                        port's */
    const char *const *columns;
    size_t column_count;
    double alpha;
    const struct progress *progress; /* may be NULL */
};

/* Tests each column, each pair of columns and whole rows, in each group that both sides have. If
 * the two have the same odds, it fails with a chance of at most alpha. */
bool two_samples_test(struct two_samples *samples, struct findings *findings, struct error *error);
void two_samples_free(struct two_samples *samples);

#endif
