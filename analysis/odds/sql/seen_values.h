/* Notes what the fields of some rows have held, so that an expression can be checked against it: it
 * may name a text that its field never takes, or treat text as a number. */
#ifndef ANALYSIS_ODDS_SQL_SEEN_VALUES_H
#define ANALYSIS_ODDS_SQL_SEEN_VALUES_H

#include "analysis/odds/sql/sql_tree.h"
#include "base/warnings.h"

/* Starts as {.model = ...}. */
struct seen_values {
    const struct model *model;
    bool sampled; /* the rows are a sample, and not every outcome */

    field_set watched; /* the fields whose texts are kept */
    struct map texts[MAX_FIELDS];
    /* The fields that have held such a value. An empty text does not count. */
    field_set had_text, had_number, had_negative, had_over_one;
};

/* Watches the fields that an expression tests against a text, or that hold text and are tested. */
void seen_values_watch(struct seen_values *seen, const struct sql_tree *tree);

/* Notes the row's values of `fields`. */
void seen_values_note(struct seen_values *seen, field_set fields, const struct row *row);

/* A text or a pattern that an expression tests a field against. */
struct named_text {
    const char *text;
    size_t field;
    const struct sql_node *literal;
    const struct sql_tree *tree;
    const struct seen_values *seen;
};

typedef bool named_text_sink(void *context, const struct named_text *named, struct error *error);

/* Calls `sink` for each named text, except where the rows cannot show whether it ever comes. */
bool seen_values_visit(const struct seen_values *seen, const struct sql_tree *tree,
                       named_text_sink *sink, void *context, struct error *error);

/* Whether the text is a key of the map, or the pattern matches one. */
bool named_text_is_among(const struct named_text *named, const struct map *texts);

/* The key of the map for which the text may be a typing mistake; empty if there is none. */
struct phrase named_text_meant(const struct named_text *named, const struct map *texts);

/* Adds to `context`, a struct warnings, one on a text that no row had. A text that was seen
 * withdraws its warning, so a sweep warns only if no step has it. */
named_text_sink named_text_warn;

void seen_values_free(struct seen_values *seen);

#endif
