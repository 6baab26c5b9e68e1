/* Takes one figure, or some rows and columns, from the table that answers a question. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "table/write/output.h"

#define NO_REMARKS "no remarks"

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

/* Rounds as the question's own --digits or --decimals say, if it has one. */
bool excerpt_take_rounding(struct excerpt *excerpt, const struct kept_table *table,
                           struct error *error);

/* Whether it names several columns. Any other excerpt is one figure. */
bool excerpt_is_table(const struct excerpt *excerpt);

/* Warns of each value to choose rows by that no row has, since it may be mistyped. */
void excerpt_doubt(const struct excerpt *excerpt, const struct kept_table *table,
                   struct output *out);

/* Adds the figure as plain text. */
bool excerpt_figure(const struct excerpt *excerpt, const struct kept_table *table,
                    struct buffer *figure, struct error *error);
bool excerpt_table(const struct excerpt *excerpt, const struct kept_table *table,
                   struct output *out, struct error *error);

#endif
