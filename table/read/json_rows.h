/* Reads the records of a JSON array, or of JSON Lines, as rows of cells. */
#ifndef TABLE_READ_JSON_ROWS_H
#define TABLE_READ_JSON_ROWS_H

#include "table/read/json.h"

/* Starts as {.source = ...}. */
struct json_rows {
    struct source *source;
    bool keyed;      /* the records are objects: the cells are a key, its value, the next key... */
    bool only_lists; /* every value of the last object was a list or an object */
    bool is_blank;   /* the last record has nothing but empty cells */
    uint64_t line;   /* where the last record starts */

    /* The rest is private. */
    struct json_reader *json;
    uint64_t records, last_line;
    bool in_array, shares_lines, plain_values;
};

/* An array is a row of cells, and a lone value a row of one. null is empty, true and false are 1
 * and 0, and what a cell's array or object holds is joined with commas. The cells replace the
 * text of `cells`, with a zero byte between each and the next. */
enum line_result json_rows_next(struct json_rows *rows, struct buffer *cells, struct error *error);
void json_rows_close(struct json_rows *rows);

#endif
