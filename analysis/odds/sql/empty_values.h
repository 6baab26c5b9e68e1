/* Says what a condition such as spe != 3 does with outcomes that have no spe. SQL counts an empty
 * text as unequal to any other, and leaves an empty number out; either may come as a surprise. */
#ifndef ANALYSIS_ODDS_SQL_EMPTY_VALUES_H
#define ANALYSIS_ODDS_SQL_EMPTY_VALUES_H

#include "analysis/odds/sql/sql_tree.h"
#include "base/warnings.h"

struct empty_values {
    field_set watched;      /* the fields whose emptiness may surprise */
    field_set met, unknown; /* those that were empty where it held, and where it gave NULL */
};

struct empty_values empty_values_watch(const struct sql_tree *condition);
void empty_values_note(struct empty_values *empties, const struct row *row, bool met, bool unknown);
void empty_values_warn(const struct empty_values *empties, const struct sql_tree *condition,
                       const char *topic, struct warnings *warnings);

#endif
