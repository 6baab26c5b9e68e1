/* Where a model's exact odds are out of reach, its own samples stand in for them. */
#ifndef ANALYSIS_VERIFY_BATTERY_STAND_IN_H
#define ANALYSIS_VERIFY_BATTERY_STAND_IN_H

#include "analysis/findings/findings.h"

struct stand_in;

/* `why` is the error that the exact odds gave. The model must outlive it. NULL if memory ran out.
 */
struct stand_in *stand_in_new(const struct model *model, field_set fields, const struct error *why,
                              const struct progress *progress);
void stand_in_free(struct stand_in *stand_in);

/* Takes a row of the port `count` times. */
bool stand_in_add(struct stand_in *stand_in, const struct row *row, uint64_t count,
                  struct error *error);

/* Draws the model's rows, compares the port's with them, and says that it did. */
bool stand_in_test(struct stand_in *stand_in, double alpha, struct findings *findings,
                   struct error *error);

#endif
