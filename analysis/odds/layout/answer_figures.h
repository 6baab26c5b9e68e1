/* Reads one answer row by row, and works out the figures that it has for each row. */
#ifndef ANALYSIS_ODDS_LAYOUT_ANSWER_FIGURES_H
#define ANALYSIS_ODDS_LAYOUT_ANSWER_FIGURES_H

#include "analysis/odds/layout/odds_columns.h"
#include "analysis/odds/margins.h"

/* The outcomes that one row stands for. */
struct row_total {
    mpq_t chance;               /* of those that meet `where` */
    mpq_t weight, sum, squares; /* of those whose `of` is a number */
    double least, most;         /* of those numbers */
    bool is_met;                /* there are some */
};

struct answer_figures {
    const struct table_plan *plan;
    const struct question *question;
    const struct query_result *answer;
    struct entry entries[STATISTICS]; /* of the current row */
    struct row_total row;
    bool has_skipped; /* a mean has left out an outcome that is no number */

    /* The rest is private. */
    struct row_total rest;
    size_t next;
    double least_listed;
    mpq_t at_least, at_most, numbers, mean, inverse;
};

void answer_figures_init(struct answer_figures *figures, const struct table_plan *plan);
void answer_figures_clear(struct answer_figures *figures);

/* Goes to the start of the plan's answer number `index`. */
void answer_figures_start(struct answer_figures *figures, const struct query_result *answer,
                          size_t index);

/* The `by` values of its next row, with a number's range in place of it. False after the last. */
bool answer_figures_peek(const struct answer_figures *figures, struct value *key);

/* Totals the row of this key, which may be empty but may not lie past the next. */
void answer_figures_read(struct answer_figures *figures, const struct value *key);

/* Whether the row has outcomes, and is not lost among the rarest of a model with a remainder. */
bool answer_figures_has_row(const struct answer_figures *figures);

/* Adds the row to the rest; and makes the rest the row. */
void answer_figures_set_aside(struct answer_figures *figures);
void answer_figures_take_rest(struct answer_figures *figures);

/* These fill in the entries. A bar is full at `tallest`. */
void answer_figures_of_row(struct answer_figures *figures, bool is_number, double tallest);
void answer_figures_of_quantile(struct answer_figures *figures, mpq_srcptr share);
bool answer_figures_of_summary(struct answer_figures *figures, struct error *error);

/* Of the odds of one field. */
bool query_result_summarise(const struct query_result *answer, struct summary *summary,
                            struct margins *margins, struct error *error);

#endif
