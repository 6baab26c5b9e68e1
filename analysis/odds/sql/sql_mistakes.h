/* Finds what is valid SQL but surely a mistake, such as 4 < spe < 7, from its text alone. */
#ifndef ANALYSIS_ODDS_SQL_SQL_MISTAKES_H
#define ANALYSIS_ODDS_SQL_SQL_MISTAKES_H

#include "analysis/odds/sql/sql_tree.h"

/* Words that complete "In SQL, ..." if this node is a mistake; else NULL. `is_tested` says that the
 * node's value is taken as true or false. */
const char *sql_mistake_at(const struct sql_tree *tree, const struct sql_node *node,
                           bool is_tested);

#endif
