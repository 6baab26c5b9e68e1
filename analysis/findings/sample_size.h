/* How many rows a check needs before it may pass. */
#ifndef ANALYSIS_FINDINGS_SAMPLE_SIZE_H
#define ANALYSIS_FINDINGS_SAMPLE_SIZE_H

#include "analysis/findings/findings.h"

uint64_t sample_size_least(double alpha);

/* Adds a finding if `rows` are too few. */
void sample_size_check(uint64_t rows, double alpha, struct findings *findings);

#endif
