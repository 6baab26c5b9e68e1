/* Two-sample tests of every two columns together, which show values that go together on one side
 * only. */
#ifndef ANALYSIS_COMPARE_SAMPLES_PAIR_TESTS_H
#define ANALYSIS_COMPARE_SAMPLES_PAIR_TESTS_H

#include "analysis/compare/samples/column_counts.h"
#include "analysis/compare/samples/sample_pair.h"

/* Adds a finding for each pair of the columns that have a bit in `wanted`, with this share of alpha
 * for each. */
bool pair_tests_run(const struct sample_pair *pair, struct column_counts *columns, uint64_t wanted,
                    double share, struct error *error);

#endif
