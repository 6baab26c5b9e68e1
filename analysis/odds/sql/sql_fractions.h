/* Makes SQLite compute in fractions, so that 1.0/3 is a third and 0.1 + 0.2 = 0.3.
 *
 * SQLite still carries each fraction as its nearest double, and so compares, picks and negates them
 * rightly by itself. Arithmetic is rewritten into calls that look their operands' fractions up. */
#ifndef ANALYSIS_ODDS_SQL_SQL_FRACTIONS_H
#define ANALYSIS_ODDS_SQL_SQL_FRACTIONS_H

#include <sqlite3.h>

#include "analysis/odds/sql/sql_tree.h"

/* Starts as {0}. */
struct sql_fractions {
    bool keeps_remainders; /* whole numbers are to divide as other numbers do */

    /* These stay set until the caller clears them. */
    bool rounded;           /* some number was no fraction, as sqrt(2) is not */
    bool dropped_remainder; /* whole numbers were divided, and did not go evenly */

    /* The rest is private. */
    struct carried_fraction *carried;
    size_t count, ready, capacity;
};

/* Adds the functions that a rewritten expression calls; false if memory ran out. */
bool sql_fractions_attach(struct sql_fractions *fractions, sqlite3 *database);
void sql_fractions_free(struct sql_fractions *fractions);

/* Adds the expression in its rewritten form. */
void sql_fractions_rewrite(struct sql_fractions *fractions, const struct sql_node *node,
                           struct buffer *sql);

/* Call it before each row. */
static inline void sql_fractions_forget(struct sql_fractions *fractions)
{
    fractions->count = 0;
}

/* The value of a result that SQLite gives as a double: a whole number, or else "0.25" or "1/3",
 * written into `text`. */
struct value sql_fractions_value(struct sql_fractions *fractions, double result,
                                 struct buffer *text);

#endif
