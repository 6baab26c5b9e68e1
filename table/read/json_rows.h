/* Turns the records of a JSON array, or of JSON Lines, into lines of TSV. */
#ifndef TABLE_READ_JSON_ROWS_H
#define TABLE_READ_JSON_ROWS_H

#include "table/read/json.h"

/* Starts as {.source = ...}. */
struct json_rows {
    struct source *source;
    bool keyed;      /* the records are objects: a line holds a key, its value, the next key... */
    bool only_lists; /* every value of the last object was a list or an object */
    uint64_t line;   /* where the last record starts */

    /* The rest is private. */
    struct json_reader *json;
    uint64_t records, last_line;
    bool in_array, shares_lines, plain_values;
    struct buffer cell;
};

/* An array is a row of cells, and a lone value a row of one. null is empty, true and false are 1
 * and 0, and what a cell's array or object holds is joined with commas. */
enum line_result json_rows_next(struct json_rows *rows, struct buffer *line, struct error *error);
void json_rows_close(struct json_rows *rows);

#endif
