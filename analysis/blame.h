/* Explains an output that is not in a part's table of outcomes. */
#ifndef ANALYSIS_BLAME_H
#define ANALYSIS_BLAME_H

#include "analysis/baseline.h"

struct blame {
    size_t nearest; /* the likest outcome that is possible */
    size_t field;   /* the first in which they differ */
    /* They differ only in letter case, or in fields that never vary, so the output can be counted
     * as the nearest one. */
    bool cosmetic;
    const struct rule *rule; /* NULL if no draw sets the field */
};

struct blame blame_outcome(const struct baseline *baseline, const struct part *part,
                           const struct value *values);

#endif
