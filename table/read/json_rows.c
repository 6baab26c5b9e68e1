#include "table/read/json_rows.h"

#include <inttypes.h>

#include "table/escape.h"

static bool locate(const struct json_rows *rows, struct error *error)
{
    return FAIL_IN(error, "%s, line %" PRIu64, source_name(rows->source),
                   source_line_number(rows->source));
}

static bool check_size(const struct json_rows *rows, const struct buffer *text, struct error *error)
{
    if (text->failed)
        return FAIL_MEMORY(error);
    if (text->length <= LONGEST_LINE)
        return true;
    error_set(error, "one JSON record is larger than 1 MiB; give an array of rows, or one a line");
    return locate(rows, error);
}

static bool opens(const struct json_token *token)
{
    return token->kind == JSON_OBJECT || token->kind == JSON_ARRAY;
}

/* Adds the value that starts with `first`, as one cell. */
static bool add_cell(struct json_rows *rows, const struct json_token *first, struct buffer *line,
                     struct error *error)
{
    if (!opens(first)) {
        escape_value(line, FORMAT_TSV, first->text);
        return check_size(rows, line, error);
    }
    buffer_clear(&rows->cell);
    const char *separator = "";
    struct json_token token;
    do {
        if (!json_next(rows->json, &token, error))
            return false;
        if (token.kind <= JSON_STRING) {
            buffer_add_text(&rows->cell, separator);
            buffer_add_text(&rows->cell, token.text);
            separator = ",";
        }
        if (!check_size(rows, &rows->cell, error))
            return false;
    } while (token.depth > first->depth);
    escape_value(line, FORMAT_TSV, buffer_text(&rows->cell));
    return check_size(rows, line, error);
}

static bool add_members(struct json_rows *rows, struct buffer *line, struct error *error)
{
    rows->only_lists = true;
    for (const char *separator = "";; separator = "\t") {
        struct json_token token;
        if (!json_next(rows->json, &token, error))
            return false;
        if (token.depth == 0)
            return true;
        if (token.kind != JSON_KEY && !opens(&token))
            rows->only_lists = false;
        buffer_add_text(line, separator);
        if (!add_cell(rows, &token, line, error))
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
        if (starts_array && rows->plain_values) {
            error_set(error,
                      "these JSON arrays may be rows, or lists of values; put them all in one "
                      "array, or write each row as an object");
            return locate(rows, error);
        }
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
    if (*more || !rows->in_array || (rows->keyed && !rows->shares_lines))
        return true;
    error_set(error, "the JSON is cut short: its array is never closed");
    return locate(rows, error);
}

static bool read_record(struct json_rows *rows, struct buffer *line, struct error *error)
{
    struct json_token first;
    if (!json_next(rows->json, &first, error))
        return false;
    rows->line = first.line;
    const bool keyed = first.kind == JSON_OBJECT;
    if (rows->records++ && keyed != rows->keyed) {
        error_set(error, "some of the JSON records are objects, and some are not");
        return locate(rows, error);
    }
    rows->keyed = keyed;
    rows->plain_values = !opens(&first);
    /* An empty line would be skipped. */
    if (first.kind == JSON_NULL)
        first.text = "null";
    if (!(opens(&first) ? add_members(rows, line, error) : add_cell(rows, &first, line, error)))
        return false;
    const uint64_t end = source_line_number(rows->source);
    rows->shares_lines = first.line == rows->last_line || first.line != end;
    rows->last_line = end;
    return true;
}

enum line_result json_rows_next(struct json_rows *rows, struct buffer *line, struct error *error)
{
    if (!rows->json)
        rows->json = json_open(rows->source, error);
    bool more;
    buffer_clear(line);
    if (!rows->json || !find_record(rows, &more, error))
        return LINES_FAILED;
    if (!more)
        return LINES_ENDED;
    return read_record(rows, line, error) ? LINE_READ : LINES_FAILED;
}

void json_rows_close(struct json_rows *rows)
{
    json_close(rows->json);
    rows->json = NULL;
    buffer_free(&rows->cell);
}
