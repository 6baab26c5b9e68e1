/* Finds a run in a store that has the rows which this program would draw, or else adds one. */
#ifndef REPORT_SAME_RUN_H
#define REPORT_SAME_RUN_H

#include "analysis/odds/census/census.h"
#include "db/runs.h"

/* Gives the id of a complete run of the range. A stored run is used only after all its rows are
 * found equal to fresh ones. One that differs stays in the store, and sets `passed_over`. */
bool same_run_provide(struct store *store, const struct seed_range *range, int64_t *id,
                      bool *passed_over, struct error *error);

#endif
