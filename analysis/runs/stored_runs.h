/* Finding, filling, counting and listing the runs of a store. */
#ifndef ANALYSIS_RUNS_STORED_RUNS_H
#define ANALYSIS_RUNS_STORED_RUNS_H

#include "db/runs.h"
#include "gen/engine/distribution.h"
#include "table/write/output.h"

/* Finds the run whose id is `text`, or the newest complete one if `text` is NULL. */
bool stored_find(struct store *store, const char *text, struct run *run, struct error *error);

bool stored_delete(struct store *store, const char *text, struct error *error);

/* Fills an unfinished run; if that fails, the error says how to resume. */
bool stored_fill(struct store *store, struct run *run, size_t threads, struct progress *progress,
                 struct error *error);

/* Adds a run of run->model, fills it and lists it. It reads model, seed and size. */
bool stored_sample(struct output *out, struct store *store, struct run *run, size_t threads,
                   struct progress *progress, struct error *error);

/* For each grouping, a sorted table of the run's counts beside the exact odds. Free the tables even
 * if this fails. */
bool stored_tables(struct store *store, const struct run *run, const struct grouping *groupings,
                   size_t count, size_t threads, struct distribution *tables, struct error *error);

/* Lists the runs, or with `only` not 0, that one. */
bool stored_list(struct output *out, struct store *store, int64_t only, struct error *error);

#endif
