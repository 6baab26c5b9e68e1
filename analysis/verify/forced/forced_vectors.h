/* Test vectors for a port whose RNG is stubbed: chosen draws, each row with the right result. */
#ifndef ANALYSIS_VERIFY_FORCED_FORCED_VECTORS_H
#define ANALYSIS_VERIFY_FORCED_FORCED_VECTORS_H

#include "table/write/output.h"

/* Writes the rows, and says what they reach and what they do not. The model must be ready for exact
 * odds, which show whether the ends of each field were reached. */
bool forced_vectors_write(const struct model *model, const struct progress *progress,
                          struct output *out, struct error *error);

#endif
