/* A sink for results in every output format: remarks and headings here, tables in table.h.
 *
 * In tsv, csv and json, the stream holds one table and nothing else, at full precision; remarks go
 * to a second stream. The other formats are for people: they round, and take headings, remarks and
 * any number of tables. */
#ifndef TABLE_WRITE_OUTPUT_H
#define TABLE_WRITE_OUTPUT_H

#include "gen/engine/generator.h"
#include "table/format.h"
#include "table/write/numbers.h"

enum { MAX_COLUMNS = 96, TABLE_ROWS_HELD = 2000 };

/* As {0}, it is the usual one. */
struct table_style {
    const char *subject; /* what the table shows; a wiki's caption is this and the version */
    const char *caption; /* the user's own in place of that, for every format for people */
    struct rounding rounding;
    bool shows_long_fractions; /* see table_fraction */
};

/* Starts as {.stream = ..., .aside = ..., .format = ...}. */
struct output {
    FILE *stream;
    FILE *aside; /* takes complaints, and the remarks of tsv, csv and json; NULL drops them */
    struct buffer *heard; /* if set, it gets a line for each warning and each caution */
    bool drops_remarks;
    enum format format;
    const char *version; /* the game's, for a wiki table's caption */
    const char *command; /* the command that made the table, for a wiki comment */
    struct table_style style;

    /* The rest is private. */
    struct buffer names;
    struct buffer held; /* cells, each ending in a zero, that wait for their columns' widths */
    struct buffer line;
    size_t widths[MAX_COLUMNS];
    bool numeric[MAX_COLUMNS];
    uint8_t contents[MAX_COLUMNS]; /* what kinds of cell a column has had */
    bool aligns_right;             /* a wiki table's cells do, unless they say otherwise */
    size_t columns, column;
    size_t row_start, cell_start, name_start; /* in the buffers above */
    uint64_t rows;
    bool header_written, wrote_before, after_remark, failed;
};

bool format_parse(const char *name, enum format *format, struct error *error);

/* True for text, markdown and wiki. */
bool output_for_people(const struct output *out);

/* Whether memory ran out, after which nothing more is written. */
static inline bool output_lacks_memory(const struct output *out)
{
    return out->failed || out->names.failed || out->held.failed || out->line.failed;
}

/* Level 1 is a document's title. Only people's formats show headings. */
void output_heading(struct output *out, int level, const char *format, ...) PRINTF_LIKE(3, 4);

/* A sentence or a paragraph, outside any table. */
void output_remark(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A remark that the question may have been misunderstood, or that the answer has a catch. */
void output_caution(struct output *out, const char *sentence);

/* A remark for whoever ran the command, and not for a page's readers: there it is a comment. */
void output_hint(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A warning or an error: one line on the second stream, after "rollcheck: ". */
void output_warn(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A line of text as it is, for the text format. Such lines follow each other with no gap. */
void output_line(struct output *out, const struct buffer *text);

/* The next remark follows a heading directly, or does not follow the last remark directly. */
void output_join(struct output *out, bool joined);

/* One entry of a bulleted list. */
void output_item(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Lines to be shown as they are, such as commands. */
void output_code(struct output *out, const char *lines);
void output_picture(struct output *out, const char *path, const char *description);

/* Makes `part` a sink in memory for more rows or lines like those of `whole`, so that another
 * thread can format them. A table must have TABLE_ROWS_HELD rows by now. `part` starts as {0}, can
 * be started again and again, and needs output_free. */
void output_start_part(struct output *part, const struct output *whole);
bool output_add_part(struct output *whole, const struct output *part, struct error *error);
void output_free(struct output *out);

/* Flushes and frees; false if anything could not be written. */
bool output_finish(struct output *out, struct error *error);

#endif
