/* Does the two halves of a job at once. */
#ifndef ANALYSIS_COMPARE_SAMPLES_BOTH_HALVES_H
#define ANALYSIS_COMPARE_SAMPLES_BOTH_HALVES_H

#include <stddef.h>

#include "base/error.h"

typedef bool half_job(void *context, size_t half, struct error *error);

/* Runs halves 0 and 1 on two threads. If both fail, the error is that of the first. */
bool run_both_halves(half_job *work, void *context, struct error *error);

#endif
