/* The two-sample test of one column, or of whole rows. */
#ifndef ANALYSIS_COMPARE_SAMPLES_COLUMN_TESTS_H
#define ANALYSIS_COMPARE_SAMPLES_COLUMN_TESTS_H

#include "analysis/compare/samples/column_counts.h"
#include "analysis/compare/samples/sample_pair.h"

#define WHOLE_ROWS SIZE_MAX

/* Adds one finding, which has this share of alpha. `index` is the column's, or WHOLE_ROWS for
 * counts whose only view is VIEW_HASH. */
bool column_test(const struct sample_pair *pair, const struct column_counts *column, size_t index,
                 double share, struct error *error);

#endif
