/* Puts the report's samples into a store, for readers who want to query them. */
#ifndef REPORT_KEPT_RUNS_H
#define REPORT_KEPT_RUNS_H

#include "analysis/odds/census/census.h"
#include "db/runs.h"

/* Adds a run of the range, unless the store has one. */
bool kept_runs_add(struct store *store, const struct seed_range *range, struct error *error);

#endif
