/* An SQL expression over one row's fields. It can read those and nothing else: it has no subquery,
 * no file and no loop, and calls only plain functions on text of bounded size. */
#ifndef ANALYSIS_ODDS_SQL_EXPRESSION_H
#define ANALYSIS_ODDS_SQL_EXPRESSION_H

#include "analysis/odds/sql/sql_tree.h"

struct expression;

/* A condition gives 1 or 0; another expression gives a number or text, with "" for NULL and
 * "0.25" or "1/3" for a number that is not whole. Arithmetic is done in fractions. */
struct expression *expression_compile(const struct generator *generator, const char *sql,
                                      bool is_condition, struct error *error);
void expression_free(struct expression *expression);

/* The fields that it reads. */
field_set expression_fields(const struct expression *expression);

/* A text result lasts until the next call. */
bool expression_evaluate(struct expression *expression, const struct row *row, struct value *result,
                         struct error *error);

/* Whether any evaluation so far had to round, as sqrt(2) and ln(3) do. */
bool expression_has_rounded(const struct expression *expression);

/* What the evaluations so far have shown, for sql_lint.h. */
struct expression_notes {
    bool is_condition;
    bool dropped_remainder; /* a result was changed by whole numbers that did not divide evenly */
    /* The fields that were empty in a row where the condition held, and where it gave NULL. */
    field_set empty_when_true, empty_when_null;
};

const struct expression_notes *expression_notes(const struct expression *expression);
const struct sql_tree *expression_tree(const struct expression *expression);

#endif
