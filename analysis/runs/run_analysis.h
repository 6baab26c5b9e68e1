/* Sets a stored run beside the exact odds, or beside another run. */
#ifndef ANALYSIS_RUNS_RUN_ANALYSIS_H
#define ANALYSIS_RUNS_RUN_ANALYSIS_H

#include "analysis/stats/standing.h"
#include "db/store.h"
#include "table/write/output.h"

struct analysis_request {
    struct store *store; /* the progress that it was opened with can cancel the analysis */
    const char *run;     /* its id; NULL for the newest complete run */
    const char *against; /* another run's id; NULL for the exact odds */
    /* Each is "F" or "F,G", for one test. NULL-terminated; if empty, each main field is tested. */
    const char *const *by;
    bool tests_only;
    double alpha;
    size_t threads;
};

bool analyze_run(const struct analysis_request *request, struct output *out,
                 enum standing *standing, struct error *error);

#endif
