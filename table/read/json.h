/* JSON as a stream of tokens, parsed by yajl. Memory does not grow with the input, which may be one
 * value or several. Numbers stay as they were written, so a 64-bit seed keeps its digits. */
#ifndef TABLE_READ_JSON_H
#define TABLE_READ_JSON_H

#include "table/read/source.h"

enum json_kind {
    JSON_NULL,
    JSON_BOOLEAN, /* its text is "1" or "0" */
    JSON_NUMBER,
    JSON_STRING, /* Python's NaN comes as an empty one */
    JSON_KEY,
    JSON_OBJECT,
    JSON_OBJECT_END,
    JSON_ARRAY,
    JSON_ARRAY_END,
    JSON_END, /* of the input */
};

struct json_token {
    enum json_kind kind;
    const char *text; /* never NULL; it lasts until the next call */
    size_t depth;     /* how many objects and arrays are around it; a bracket is outside its own */
    uint64_t line;
};

struct json_reader;

/* Sets `is_json` if the input starts as JSON does. It consumes only blank lines and # comments. */
bool json_sniff(struct source *source, bool *is_json, struct error *error);

/* The source stays the caller's. */
struct json_reader *json_open(struct source *source, struct error *error);
void json_close(struct json_reader *json);

/* Errors name the file and the line. */
bool json_next(struct json_reader *json, struct json_token *token, struct error *error);

/* Calls source_blame with the line that has been reached. */
bool json_blame(const struct json_reader *json, struct error *error);

/* Passes over the rest of the value that `first` starts. */
bool json_skip(struct json_reader *json, const struct json_token *first, struct error *error);

/* Between two outermost values: the next character that is not white space or a # comment, or '\0'
 * at the end. json_drop passes over it, for a caller that allows punctuation there. */
bool json_peek(struct json_reader *json, char *next, struct error *error);
void json_drop(struct json_reader *json);

#endif
