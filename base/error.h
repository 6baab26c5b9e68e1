/* How library code reports a failure: it returns false or NULL and leaves a sentence here. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Callers steer by the kind, never by the words. */
enum error_kind {
    ERROR_INPUT,       /* what was asked or read is wrong, or the system refused it */
    ERROR_MEMORY,      /* memory ran out */
    ERROR_TOO_BIG,     /* exact odds are out of reach, though samples may do */
    ERROR_OUT_OF_TIME, /* the same, but a faster machine might have found them */
    ERROR_MODEL,       /* a generator failed, or broke its contract */
    ERROR_TIMEOUT,     /* another program took too long */
    ERROR_CANCELLED,   /* the caller asked for a stop */
};

struct error {
    enum error_kind kind;
    char message[640];
    char flag[48]; /* the flag or option at fault, as "--by"; empty if none is */
    uint64_t line; /* the line at fault in the file or model that was given; 0 if none is */
};

/* The kind is ERROR_INPUT. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_set_kind(struct error *error, enum error_kind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts "<context>: " in front of the message, and keeps all else. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds to the end of the message, and keeps all else. */
void error_append(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* `name` has no dashes before it. A flag that is blamed already stays, as the nearer cause. */
void error_blame_flag(struct error *error, const char *name);

/* Macros, so that static analysis sees the `false`. */
#define FAIL(...) (error_set(__VA_ARGS__), error_failed())
#define FAIL_IN(...) (error_prefix(__VA_ARGS__), error_failed())
#define FAIL_AS(...) (error_set_kind(__VA_ARGS__), error_failed())
#define FAIL_MEMORY(error) FAIL_AS(error, ERROR_MEMORY, "out of memory")

/* These follow a step that has failed: `parse(text, error) || BLAME_FLAG(error, "top")`. */
#define BLAME_FLAG(error, name) (error_blame_flag(error, name), error_failed())
#define BLAME_LINE(error, number) ((error)->line = (number), error_failed())
#define FAIL_FLAG(error, name, ...) (error_set(error, __VA_ARGS__), BLAME_FLAG(error, name))

/* Whether samples may do where exact odds failed. */
static inline bool error_is_out_of_reach(const struct error *error)
{
    return error->kind == ERROR_TOO_BIG || error->kind == ERROR_OUT_OF_TIME;
}

static inline bool error_failed(void)
{
    return false;
}

#endif
