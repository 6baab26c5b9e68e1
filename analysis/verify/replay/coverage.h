/* Chooses seeds that between them reach every rule and option that a search can find. */
#ifndef ANALYSIS_VERIFY_REPLAY_COVERAGE_H
#define ANALYSIS_VERIFY_REPLAY_COVERAGE_H

#include "analysis/odds/census/census.h"

enum { MOST_COVERED_RULES = 512 };

struct seed_extreme {
    bool is_set;
    int64_t value;
    uint64_t seed;
};

/* Starts as {0}. Free `seeds` afterwards. */
struct coverage {
    uint64_t *seeds; /* in rising order */
    size_t count, capacity;
    struct seed_extreme extremes[MAX_FIELDS][2]; /* the least, then the greatest */
    bool reached[MOST_COVERED_RULES];            /* by rule */
};

/* Keeps each seed that is the first to draw some value, to make some rule follow another or
 * draw some number of times, or to give some value of a field; and the seeds of the extremes. */
bool coverage_search(const struct seed_range *range, struct coverage *coverage,
                     struct error *error);

#endif
