/* How library code reports a failure: it returns false or NULL and leaves a sentence here. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct error {
    char message[640];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "<context>: " in front of the message. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Macros, so that static analysis sees the `false`. */
#define FAIL(...) (error_set(__VA_ARGS__), error_failed())
#define FAIL_IN(...) (error_prefix(__VA_ARGS__), error_failed())
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

static inline bool error_failed(void)
{
    return false;
}

#endif
