/* Test vectors for a porter's own suite: seeds that reach every rule, with outputs and draws. */
#ifndef ANALYSIS_VERIFY_REPLAY_VECTORS_H
#define ANALYSIS_VERIFY_REPLAY_VECTORS_H

#include "analysis/odds/census/census.h"
#include "table/write/output.h"

/* Searches the seeds, writes a row for each that shows something new, and says what they reach. */
bool vectors_write(const struct seed_range *range, struct output *out, struct error *error);

#endif
