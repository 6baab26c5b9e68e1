/* Finds what is valid SQL but surely a slip, such as 4 < spe < 7, and says what was meant. */
#ifndef ANALYSIS_ODDS_SQL_SQL_LINT_H
#define ANALYSIS_ODDS_SQL_SQL_LINT_H

#include "analysis/odds/sql/sql_tree.h"
#include "base/warnings.h"

/* Adds at most one warning, under `topic`. */
void sql_lint(const struct sql_tree *tree, bool is_condition, const char *topic,
              struct warnings *warnings);

#endif
