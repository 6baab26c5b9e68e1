/* Finds where SQL takes a field for what it is not, such as text for a number. Only the rows show
 * what a field holds. */
#ifndef ANALYSIS_ODDS_SQL_UNTYPED_VALUES_H
#define ANALYSIS_ODDS_SQL_UNTYPED_VALUES_H

#include "analysis/odds/sql/sql_tree.h"
#include "base/warnings.h"

/* Starts as {0}. */
struct untyped_values {
    field_set texts, numbers, negatives, over_one; /* the fields that have held any */
};

void untyped_values_note(struct untyped_values *values, field_set fields, const struct row *row);

/* Refuses a comparison of a number with what is always text, and warns of the rest. */
bool untyped_values_check(const struct untyped_values *values, const struct sql_tree *tree,
                          bool is_condition, struct warnings *warnings, struct error *error);

#endif
