/* Chooses seeds that between them reach every rule and option that a search can find. */
#ifndef ANALYSIS_VERIFY_REPLAY_COVERAGE_H
#define ANALYSIS_VERIFY_REPLAY_COVERAGE_H

#include "analysis/odds/census/census.h"
#include "analysis/verify/replay/novelty.h"
#include "analysis/verify/replay/rule_marks.h"

struct seed_extreme {
    struct field_end end;
    uint64_t seed;
};

/* Starts as {.reached = {.generator = ...}}. Free `seeds` and `reached.marked` afterwards. */
struct coverage {
    uint64_t *seeds; /* in rising order */
    size_t count, capacity;
    struct seed_extreme extremes[MAX_FIELDS][ENDS];
    struct rule_marks reached;
};

/* Keeps each seed that is the first to draw some value, to make some rule follow another or
 * draw some number of times, or to give some value of a field; and the seeds of the extremes. */
bool coverage_search(const struct seed_range *range, struct coverage *coverage,
                     struct error *error);

#endif
