/* Tables of exact odds. */
#ifndef ANALYSIS_ODDS_LAYOUT_ODDS_TABLE_H
#define ANALYSIS_ODDS_LAYOUT_ODDS_TABLE_H

#include "analysis/odds/layout/table_options.h"
#include "analysis/odds/sweep.h"
#include "table/write/output.h"

/* One table of all the survey's results, with its remarks. The survey's question is completed as by
 * question_complete, unless the options ask their own. */
bool odds_table(struct output *out, const struct survey *survey,
                const struct table_options *options, struct error *error);

/* The cells for the columns probability, fraction and one_in. */
void odds_cells(struct output *out, mpq_srcptr chance);

#endif
