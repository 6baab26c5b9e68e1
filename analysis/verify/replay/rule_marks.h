/* Which of a generator's rules some rows have touched. */
#ifndef ANALYSIS_VERIFY_REPLAY_RULE_MARKS_H
#define ANALYSIS_VERIFY_REPLAY_RULE_MARKS_H

#include "gen/engine/generator.h"

/* Starts as {.generator = ...}. Free `marked` at the end. */
struct rule_marks {
    const struct generator *generator;
    bool *marked; /* by the rule's index */
    size_t count, capacity;
    bool lacks_memory;
};

/* Returns the rule's index. */
size_t rule_marks_add(struct rule_marks *marks, const struct rule *rule);

/* Adds "a, b and 7 more" for the rules that are in `these` and not in `except`, and returns how
 * many they are. NULL stands for all the model's rules in `these`, and for none in `except`. */
size_t rule_marks_list(const struct model *model, const struct rule_marks *these,
                       const struct rule_marks *except, size_t most, struct buffer *list);

#endif
