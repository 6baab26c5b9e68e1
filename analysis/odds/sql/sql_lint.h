/* Warns where an expression that has been run on some rows may not mean what its author thinks. */
#ifndef ANALYSIS_ODDS_SQL_SQL_LINT_H
#define ANALYSIS_ODDS_SQL_SQL_LINT_H

#include "analysis/odds/sql/expression.h"
#include "analysis/odds/sql/seen_values.h"

/* `seen` holds the values that the rows had, and `topic` tells this expression's warnings from
 * another's. It fails if a number is compared with what is always text. */
bool sql_lint(const struct expression *expression, const struct seen_values *seen,
              const char *topic, struct warnings *warnings, struct error *error);

#endif
