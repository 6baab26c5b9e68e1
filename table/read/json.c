/* yajl hands tokens to callbacks, which queue those of one piece of input for json_next. */
#include "table/read/json.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <yajl/yajl_parse.h>

#include "base/memory.h"
#include "table/cells.h"

enum { DEEPEST = 200 };

struct json_reader {
    struct source *source;
    const char *next, *end; /* what yajl has not seen of the piece */
    bool line_end_due, ended;
    bool in_string, after_backslash;
    size_t nan_letters; /* how many of "NaN" have been passed, since a piece may end inside it */

    yajl_handle parser; /* one for each outermost value; NULL between them */
    size_t parsed_depth;
    bool value_parsed;
    size_t bytes_without_token;

    struct buffer queue; /* each token is its kind in one byte, its text and a zero */
    size_t taken, depth;
    bool failed;
    struct error failure; /* it waits until the tokens before it are taken */
};

static int enqueue(void *context, enum json_kind kind, const void *text, size_t length)
{
    struct json_reader *json = context;
    buffer_add_char(&json->queue, (char)kind);
    const size_t start = json->queue.length;
    buffer_add(&json->queue, text, length);
    for (size_t at = start; at < json->queue.length; at++)
        if (!json->queue.bytes[at])
            json->queue.bytes[at] = ' ';
    buffer_add_char(&json->queue, '\0');
    if (kind == JSON_OBJECT || kind == JSON_ARRAY)
        json->parsed_depth++;
    if (kind == JSON_OBJECT_END || kind == JSON_ARRAY_END)
        json->parsed_depth--;
    json->value_parsed = json->parsed_depth == 0;
    json->bytes_without_token = 0;
    return json->parsed_depth <= DEEPEST;
}

static int on_null(void *context)
{
    return enqueue(context, JSON_NULL, "", 0);
}

static int on_boolean(void *context, int value)
{
    return enqueue(context, JSON_BOOLEAN, value ? "1" : "0", 1);
}

static int on_number(void *context, const char *text, size_t length)
{
    return enqueue(context, JSON_NUMBER, text, length);
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    return enqueue(context, JSON_STRING, text, length);
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    return enqueue(context, JSON_KEY, text, length);
}

static int on_object(void *context)
{
    return enqueue(context, JSON_OBJECT, "", 0);
}

static int on_object_end(void *context)
{
    return enqueue(context, JSON_OBJECT_END, "", 0);
}

static int on_array(void *context)
{
    return enqueue(context, JSON_ARRAY, "", 0);
}

static int on_array_end(void *context)
{
    return enqueue(context, JSON_ARRAY_END, "", 0);
}

static void start_value(struct json_reader *json)
{
    static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_object_end,
                                             .yajl_start_array = on_array,
                                             .yajl_end_array = on_array_end};
    yajl_alloc_funcs memory = memory_for_yajl;
    json->parser = yajl_alloc(&callbacks, &memory, json);
    yajl_config(json->parser, yajl_allow_trailing_garbage, 1);
    yajl_config(json->parser, yajl_dont_validate_strings, 1); /* the source gives UTF-8 */
    json->value_parsed = false;
}

bool json_blame(const struct json_reader *json, struct error *error)
{
    return source_blame(json->source, source_line_number(json->source), error);
}

/* Python writes a missing number as NaN, which JSON lacks, so it is made an empty string. */
static void replace_nans(struct json_reader *json, char *text)
{
    static const char nan[] = "NaN";
    static const char replacement[] = "\"\" "; /* the same length as NaN */
    enum { REFUSED_BY_YAJL = 1 };
    for (; *text; text++) {
        if (json->after_backslash) {
            json->after_backslash = false;
        } else if (json->in_string) {
            json->after_backslash = *text == '\\';
            json->in_string = *text != '"';
        } else if (json->nan_letters ||
                   (*text == 'N' && strncmp(text, nan, strnlen(text, 3)) == 0)) {
            const size_t at = json->nan_letters;
            *text = (char)(*text == nan[at] ? replacement[at] : REFUSED_BY_YAJL);
            json->nan_letters = (at + 1) % 3;
        } else {
            json->in_string = *text == '"';
        }
    }
}

static bool is_comment(const char *line)
{
    return line[strspn(line, " \t")] == '#' || cells_line_is_fence(line);
}

/* Pieces lack their line breaks, so one is fed to yajl after each line. */
static bool load_piece(struct json_reader *json, struct error *error)
{
    if (json->line_end_due) {
        json->next = "\n";
        json->end = json->next + 1;
        json->line_end_due = false;
        return true;
    }
    struct source_piece piece;
    const enum line_result result = source_next_piece(json->source, &piece, error);
    json->ended = result == LINES_ENDED;
    if (result != LINE_READ)
        return json->ended;
    json->line_end_due = piece.ends_line;
    if (!json->in_string && piece.ends_line && is_comment(piece.text))
        return true;
    replace_nans(json, piece.text);
    json->next = piece.text;
    json->end = piece.text + piece.length;
    return true;
}

bool json_peek(struct json_reader *json, char *next, struct error *error)
{
    assert(!json->parser);
    for (;;) {
        while (json->next < json->end && strchr(" \t\n", *json->next))
            json->next++;
        if (json->next < json->end || json->ended)
            break;
        if (!load_piece(json, error))
            return false;
    }
    *next = '\0';
    if (json->next < json->end)
        *next = *json->next;
    return true;
}

void json_drop(struct json_reader *json)
{
    assert(!json->parser && json->next < json->end);
    json->next++;
}

static bool explain(const struct json_reader *json, yajl_status status, struct error *error)
{
    if (status == yajl_status_client_canceled)
        return FAIL(error, "the JSON is nested more than %d deep", DEEPEST);
    unsigned char *message = yajl_get_error(json->parser, 0, NULL, 0);
    const char *cause = strstr((const char *)message, ": ");
    cause = cause ? cause + 2 : (const char *)message;
    error_set(error, "it is not valid JSON: %.*s", (int)strcspn(cause, ".\n"), cause);
    yajl_free_error(json->parser, message);
    return false;
}

static bool parse_piece(struct json_reader *json, struct error *error)
{
    const size_t length = (size_t)(json->end - json->next);
    json->bytes_without_token += length;
    const yajl_status status = yajl_parse(json->parser, (const unsigned char *)json->next, length);
    if (json->queue.failed)
        return FAIL_MEMORY(error);
    if (status != yajl_status_ok)
        return explain(json, status, error);
    if (!json->value_parsed) {
        json->next = json->end;
        return json->bytes_without_token <= LONGEST_LINE ||
               FAIL(error, "a JSON value is longer than 1 MiB");
    }
    json->next += yajl_get_bytes_consumed(json->parser);
    assert(json->next <= json->end);
    yajl_free(json->parser);
    json->parser = NULL;
    return true;
}

/* Every line ends with a line break, so yajl has finished any value that is whole by the end. */
static bool parse_more(struct json_reader *json, struct error *error)
{
    if (!json->parser) {
        char next;
        if (!json_peek(json, &next, error))
            return false;
        if (!next) {
            enqueue(json, JSON_END, "", 0);
            return !json->queue.failed || FAIL_MEMORY(error);
        }
        start_value(json);
    }
    if (json->ended) {
        error_set(error, "the JSON is cut short");
        return json_blame(json, error);
    }
    if (json->next == json->end)
        return load_piece(json, error);
    return parse_piece(json, error) || json_blame(json, error);
}

bool json_next(struct json_reader *json, struct json_token *token, struct error *error)
{
    while (json->taken == json->queue.length || json->queue.failed) {
        if (json->failed) {
            *error = json->failure;
            return false;
        }
        buffer_clear(&json->queue);
        json->taken = 0;
        json->failed = !parse_more(json, &json->failure);
    }
    const char *queued = json->queue.bytes + json->taken;
    const enum json_kind kind = (enum json_kind)queued[0];
    json->taken += strlen(queued + 1) + 2;
    if (kind == JSON_OBJECT_END || kind == JSON_ARRAY_END)
        json->depth--;
    *token = (struct json_token){kind, queued + 1, json->depth, source_line_number(json->source)};
    if (kind == JSON_OBJECT || kind == JSON_ARRAY)
        json->depth++;
    return true;
}

bool json_skip(struct json_reader *json, const struct json_token *first, struct error *error)
{
    const size_t depth = first->depth;
    struct json_token token;
    while (json->depth > depth)
        if (!json_next(json, &token, error))
            return false;
    return true;
}

/* A title such as "[2024] results" or "[[Wish]]" is not JSON. */
static bool starts_json(const char *line)
{
    static const char letters_of_scalars[] = " \t[],+-.0123456789E null true false NaN";
    line += strspn(line, " \t");
    if (*line != '[')
        return *line == '{';
    line += strspn(line, " \t[");
    return *line == '{' || *line == '"' || !line[strspn(line, letters_of_scalars)] ||
           line[strspn(line, "-.0123456789null")] == ',';
}

bool json_sniff(struct source *source, bool *is_json, struct error *error)
{
    struct source_piece piece;
    enum line_result result;
    *is_json = false;
    while ((result = source_next_piece(source, &piece, error)) == LINE_READ) {
        if (!piece.ends_line ||
            !(cells_line_is_blank(piece.text) || cells_line_is_comment(piece.text))) {
            *is_json = starts_json(piece.text);
            source_put_back(source);
            break;
        }
    }
    return result != LINES_FAILED;
}

struct json_reader *json_open(struct source *source, struct error *error)
{
    struct json_reader *json = calloc(1, sizeof *json);
    if (!json) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    json->source = source;
    return json;
}

void json_close(struct json_reader *json)
{
    if (!json)
        return;
    if (json->parser)
        yajl_free(json->parser);
    buffer_free(&json->queue);
    free(json);
}
