/* The bounds on one piece of exact work. */
#ifndef GEN_MARKOV_EFFORT_H
#define GEN_MARKOV_EFFORT_H

#include "base/parallel.h"
#include "base/progress.h"

struct effort {
    double deadline; /* by seconds_worked */
    size_t most_bytes;
    const struct progress *progress;
};

/* Fails with ERROR_TOO_BIG or ERROR_OUT_OF_TIME past a bound. It reads the clock, so call it now
 * and then. */
static inline bool effort_allows(const struct effort *effort, size_t bytes, struct error *error)
{
    if (bytes > effort->most_bytes)
        return FAIL_AS(error, ERROR_TOO_BIG, "exact odds would take too much memory");
    if (seconds_worked() > effort->deadline)
        return FAIL_AS(error, ERROR_OUT_OF_TIME, "time ran out for exact odds");
    return progress_may_go_on(effort->progress, error);
}

#endif
