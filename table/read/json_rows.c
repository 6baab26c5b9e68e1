#include "table/read/json_rows.h"

static bool refuse(const struct json_rows *rows, const char *reason, struct error *error)
{
    error_set(error, "%s", reason);
    return json_blame(rows->json, error);
}

static bool opens(const struct json_token *token)
{
    return token->kind == JSON_OBJECT || token->kind == JSON_ARRAY;
}

/* Adds the key or value that starts with `token`, as one cell. */
static bool add_cell(struct json_rows *rows, struct json_token token, struct buffer *cells,
                     struct error *error)
{
    const size_t depth = token.depth;
    for (const char *separator = "";;) {
        /* Brackets are left out, and so are the keys of an object inside the cell. */
        if (token.kind < JSON_KEY || (token.kind == JSON_KEY && token.depth == depth)) {
            buffer_add_text(cells, separator);
            buffer_add_text(cells, token.text);
            separator = ",";
            rows->is_blank = rows->is_blank && !token.text[strspn(token.text, " ")];
        }
        if (cells->failed)
            return FAIL_MEMORY(error);
        if (cells->length > LONGEST_LINE)
            return refuse(
                rows, "one JSON record is larger than 1 MiB; give an array of rows, or one a line",
                error);
        if (token.depth == depth && !opens(&token))
            return true;
        if (!json_next(rows->json, &token, error))
            return false;
    }
}

static bool add_members(struct json_rows *rows, struct buffer *cells, struct error *error)
{
    rows->only_lists = true;
    for (bool is_first = true;; is_first = false) {
        struct json_token token;
        if (!json_next(rows->json, &token, error))
            return false;
        if (token.depth == 0)
            return true;
        if (token.kind != JSON_KEY && !opens(&token))
            rows->only_lists = false;
        if (!is_first)
            buffer_add_char(cells, '\0');
        if (!add_cell(rows, token, cells, error))
            return false;
    }
}

/* Passes over the brackets and commas around records, and sets `more` unless the input ends. Lines
 * cut from an array with one record a line are whole, so such an array may be left open. */
static bool find_record(struct json_rows *rows, bool *more, struct error *error)
{
    char next;
    for (;; json_drop(rows->json)) {
        if (!json_peek(rows->json, &next, error))
            return false;
        const bool starts_array = next == '[' && !rows->in_array;
        if (starts_array && rows->plain_values)
            return refuse(rows,
                          "these JSON arrays may be rows, or lists of values; put them all in one "
                          "array, or write each row as an object",
                          error);
        if (starts_array) {
            rows->in_array = true;
            rows->last_line = source_line_number(rows->source);
        } else if (next == ']') {
            rows->in_array = false;
        } else if (next != ',') {
            break;
        }
    }
    *more = next != '\0';
    const bool may_stay_open = rows->keyed && !rows->shares_lines;
    if (!*more && rows->in_array && !may_stay_open)
        return refuse(rows, "the JSON is cut short: its array is never closed", error);
    return true;
}

static bool read_record(struct json_rows *rows, struct buffer *cells, struct error *error)
{
    struct json_token first;
    if (!json_next(rows->json, &first, error))
        return false;
    rows->line = first.line;
    const bool keyed = first.kind == JSON_OBJECT;
    if (rows->records++ && keyed != rows->keyed)
        return refuse(rows, "some of the JSON records are objects, and some are not", error);
    rows->keyed = keyed;
    rows->plain_values = !opens(&first);
    rows->is_blank = true;
    /* A null in a list is a row, and a blank record would be skipped. */
    if (first.kind == JSON_NULL)
        first.text = "null";
    if (!(opens(&first) ? add_members(rows, cells, error) : add_cell(rows, first, cells, error)))
        return false;
    const uint64_t end = source_line_number(rows->source);
    rows->shares_lines = first.line == rows->last_line || first.line != end;
    rows->last_line = end;
    return true;
}

enum line_result json_rows_next(struct json_rows *rows, struct buffer *cells, struct error *error)
{
    if (!rows->json)
        rows->json = json_open(rows->source, error);
    bool more = false;
    buffer_clear(cells);
    if (!rows->json || !find_record(rows, &more, error))
        return LINES_FAILED;
    if (!more)
        return LINES_ENDED;
    return read_record(rows, cells, error) ? LINE_READ : LINES_FAILED;
}

void json_rows_close(struct json_rows *rows)
{
    json_close(rows->json);
    rows->json = NULL;
}
