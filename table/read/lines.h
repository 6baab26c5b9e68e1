/* The lines of a table, with a preview of the first ones. JSON comes as one line a record. */
#ifndef TABLE_READ_LINES_H
#define TABLE_READ_LINES_H

#include "table/read/json_rows.h"

enum { PREVIEW_LINES = 40 };

struct table_line {
    const char *text;
    uint64_t number;
};

struct table_lines {
    /* The first lines that are not blank or comments. They last until the lines are closed. */
    struct table_line preview[PREVIEW_LINES];
    size_t previewed;
    bool is_json;
    struct json_rows json;
    /* A failure in the preview is kept for when the lines before it have been read. */
    bool failed;
    struct error failure;

    /* The rest is private. */
    struct source *source;
    struct table_line *held;
    size_t held_count, held_capacity, replayed;
    struct buffer text;
};

void table_lines_open(struct table_lines *lines, struct source *source);
void table_lines_close(struct table_lines *lines);

/* Makes the next line the one after preview[index]. */
void table_lines_start_after(struct table_lines *lines, size_t index);

/* Every line in turn, blank or not. Its text lasts until the next call. */
enum line_result table_lines_next(struct table_lines *lines, struct table_line *line,
                                  struct error *error);

#endif
