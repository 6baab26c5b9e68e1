/* Checks rows without seeds by their distribution. Each set of options is a sample of its own.
 *
 * Exact odds can take far more time and memory than the rows do. So rows wait, and the odds of one
 * sample are worked out at a time, unless the rows are too many to hold. */
#ifndef ANALYSIS_VERIFY_BATTERY_SEEDLESS_H
#define ANALYSIS_VERIFY_BATTERY_SEEDLESS_H

#include "analysis/findings/findings.h"
#include "analysis/verify/port/option_sets.h"
#include "analysis/verify/port/port_row.h"

struct seedless;

/* The sets must outlive it. NULL if memory ran out. */
struct seedless *seedless_new(const struct option_sets *sets, size_t threads,
                              struct progress *progress);
void seedless_free(struct seedless *seedless);

/* Takes a row `count` times, for the set of options with this number. */
bool seedless_add(struct seedless *seedless, size_t set, const struct port_row *port,
                  uint64_t count, struct error *error);

/* The samples share `alpha` evenly. */
bool seedless_finish(struct seedless *seedless, double alpha, struct findings *findings,
                     struct error *error);

#endif
