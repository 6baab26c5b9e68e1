/* Takes one figure, or some rows and columns, from the table that answers a question. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "base/map.h"
#include "table/write/output.h"

#define NO_REMARKS "no remarks"

/* A table that was read back from JSON, which tells numbers from text. Starts as {0}. */
struct answer_table {
    struct map columns;  /* its keys are the names */
    struct buffer cells; /* row by row: a letter for the kind, the text and a zero */
    size_t rows;
};

bool answer_table_read(const char *json, struct answer_table *table, struct error *error);
void answer_table_free(struct answer_table *table);

/* What a tag's steps ask for. */
struct excerpt {
    struct row_filter {
        struct phrase column;
        const char *value;
        bool keeps_equal;
    } filters[8];
    size_t filter_count;
    const char *columns; /* with commas between; NULL for the question's chance */
    bool counts_rows, percent;
    struct rounding rounding;
};

/* `steps` is NULL-terminated, and must outlast the excerpt. */
bool excerpt_parse(const char *const *steps, struct excerpt *excerpt, struct error *error);

/* Moves exact's --digits or --decimals from a question's words into the excerpt, so that a figure
 * is rounded once, and as people see it. `words` needs room for ADDED_WORDS more. */
enum { ADDED_WORDS = 2 };
bool excerpt_take_rounding(struct excerpt *excerpt, const char **words, struct error *error);

/* Whether it names several columns. Any other excerpt is one figure. */
bool excerpt_is_table(const struct excerpt *excerpt);

/* Adds a line for each value to choose rows by that no row has, since it may be a slip. */
void excerpt_doubt(const struct excerpt *excerpt, const struct answer_table *table,
                   struct buffer *warnings);

/* Adds the figure as plain text. */
bool excerpt_figure(const struct excerpt *excerpt, const struct answer_table *table,
                    struct buffer *figure, struct error *error);
bool excerpt_table(const struct excerpt *excerpt, const struct answer_table *table,
                   struct output *out, struct error *error);

#endif
