/* Explains an output that is not in a part's table of outcomes. */
#ifndef ANALYSIS_VERIFY_BATTERY_BLAME_H
#define ANALYSIS_VERIFY_BATTERY_BLAME_H

#include "analysis/verify/battery/baseline.h"

struct blame {
    size_t nearest; /* the closest outcome that is possible */
    size_t field;   /* the first in which they differ */
    /* They differ only in letter case, or in fields that never vary, so the output can be counted
     * as the nearest one. */
    bool cosmetic;
    const struct rule *rule; /* NULL if no draw sets the field */
};

/* The rule that did most to reach an outcome: of those that can change the field, the one whose
 * decisions there are the most surprising. A rule that changes that field alone comes first. */
const struct rule *blame_rule(const struct baseline *baseline, const struct use_list *list,
                              size_t field);

/* An impossible output is taken to be a step beyond the nearest possible one, so the rule that is
 * blamed is the one that did most to reach that. */
struct blame blame_outcome(const struct baseline *baseline, const struct baseline_part *part,
                           const struct value *values);

#endif
