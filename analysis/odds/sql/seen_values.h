/* Notes the texts that fields take, to warn of a condition that names one which they never do. */
#ifndef ANALYSIS_ODDS_SQL_SEEN_VALUES_H
#define ANALYSIS_ODDS_SQL_SEEN_VALUES_H

#include "analysis/odds/sql/sql_tree.h"
#include "base/warnings.h"

/* Starts as {.model = ...}. */
struct seen_values {
    const struct model *model;
    bool sampled; /* the rows are a sample, and not every outcome */

    struct map texts[MAX_FIELDS]; /* of the watched fields */
    field_set watched, numeric;
};

/* Watches the fields that an expression tests against a text, or that hold text and are tested. */
void seen_values_watch(struct seen_values *seen_values, const struct sql_tree *tree);

/* Notes the row's values of `fields`. */
void seen_values_note(struct seen_values *seen_values, field_set fields, const struct row *row);

/* A text or a pattern that an expression tests a field against. */
struct named_text {
    const char *text;
    size_t field;
    const struct sql_node *literal;
    const struct sql_tree *tree;
    const struct seen_values *seen_values;
};

typedef bool named_text_sink(void *context, const struct named_text *named, struct error *error);

/* Passes over those of which the rows can tell nothing. */
bool seen_values_visit(const struct seen_values *seen_values, const struct sql_tree *tree,
                       named_text_sink *sink, void *context, struct error *error);

/* Whether it is, or matches, a key of the map. */
bool named_text_is_among(const struct named_text *named, const struct map *texts);

/* The key for which it may be a typing slip; else empty. */
struct phrase named_text_meant(const struct named_text *named, const struct map *texts);

/* Adds to `warnings` one on a text that no row had. A text that was seen withdraws its warning, so
 * a sweep warns only if no step has it. */
named_text_sink named_text_warn;

void seen_values_free(struct seen_values *seen_values);

#endif
