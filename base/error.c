#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = ERROR_INPUT;
    error->flag[0] = '\0';
    error->line = 0;
}

void error_set_kind(struct error *error, enum error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->flag[0] = '\0';
    error->line = 0;
}

void error_prefix(struct error *error, const char *format, ...)
{
    const struct error cause = *error;
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error->message[0] = '\0';
    error_append(error, "%s: %s", context, cause.message);
}

void error_append(struct error *error, const char *format, ...)
{
    const size_t length = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
}

void error_blame_flag(struct error *error, const char *name)
{
    if (!error->flag[0] && error->kind != ERROR_MEMORY)
        snprintf(error->flag, sizeof error->flag, "%s%s", strlen(name) == 1 ? "-" : "--", name);
}
