#include "base/warnings.h"

#include <string.h>

enum { MOST_SHOWN = 12 };

struct warning {
    struct buffer sentence;
    bool withdrawn;
};

static struct warning *warning_on(struct warnings *warnings, const char *topic)
{
    warnings->topics.value_size = sizeof(struct warning);
    struct warning *warning = map_insert(&warnings->topics, topic, strlen(topic), NULL);
    if (!warning)
        warnings->failed = true;
    return warning;
}

void warnings_add(struct warnings *warnings, const char *topic, const char *format, ...)
{
    struct warning *warning = warning_on(warnings, topic);
    if (!warning || warning->withdrawn || warning->sentence.length)
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&warning->sentence, format, arguments);
    va_end(arguments);
    if (warning->sentence.failed)
        warnings->failed = true;
}

void warnings_withdraw(struct warnings *warnings, const char *topic)
{
    struct warning *warning = warning_on(warnings, topic);
    if (warning)
        warning->withdrawn = true;
}

const char *warnings_at(const struct warnings *warnings, size_t index)
{
    if (index >= MOST_SHOWN)
        return NULL;
    for (size_t at = 0; at < warnings->topics.count; at++) {
        const struct warning *warning = map_value(&warnings->topics, at);
        if (!warning->withdrawn && index-- == 0)
            return buffer_text(&warning->sentence);
    }
    return NULL;
}

void warnings_join(const struct warnings *warnings, struct buffer *text)
{
    for (size_t at = 0; warnings_at(warnings, at); at++)
        buffer_add_item(text, " ", warnings_at(warnings, at));
}

void warnings_free(struct warnings *warnings)
{
    for (size_t at = 0; at < warnings->topics.count; at++)
        buffer_free(&((struct warning *)map_value(&warnings->topics, at))->sentence);
    map_free(&warnings->topics);
    *warnings = (struct warnings){0};
}
