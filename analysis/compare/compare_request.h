/* What is asked when two outputs are compared. */
#ifndef ANALYSIS_COMPARE_COMPARE_REQUEST_H
#define ANALYSIS_COMPARE_COMPARE_REQUEST_H

#include "analysis/compare/samples/row_sample.h"
#include "base/progress.h"

struct compare_request {
    const char *paths[SIDES]; /* the original's, then the port's; "-" is standard input */
    double alpha;
    bool lists_every_mismatch; /* beside one example of each cause */

    /* The rest may be NULL. Lists are NULL-terminated. */
    const char *const *ignored; /* columns of tables, or functions of logs */
    const char *const *options; /* columns that are inputs of the generator, and not results */
    const char *field;          /* what a list with no header holds */
    const struct progress *progress;
};

#endif
