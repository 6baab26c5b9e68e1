#include "analysis/odds/census/seed_list.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void seed_list_free(struct seed_list *list)
{
    free(list->spans);
    *list = (struct seed_list){0};
}

static uint64_t last_of(struct seed_span span)
{
    return span.first + (span.count - 1);
}

static void join_with_next(struct seed_list *list, size_t at)
{
    struct seed_span *spans = list->spans;
    if (at + 1 >= list->count || last_of(spans[at]) + 1 != spans[at + 1].first)
        return;
    spans[at].count += spans[at + 1].count;
    list->count--;
    memmove(&spans[at + 1], &spans[at + 2], (list->count - at - 1) * sizeof *spans);
}

bool seed_list_add(struct seed_list *list, const struct generator *generator, struct seed_span span,
                   struct error *error)
{
    assert(span.count > 0);
    size_t at = 0;
    while (at < list->count && last_of(list->spans[at]) < span.first)
        at++;
    if (at < list->count && list->spans[at].first <= last_of(span)) {
        const struct seed_span old = list->spans[at];
        const uint64_t first = old.first > span.first ? old.first : span.first;
        const uint64_t last = last_of(old) < last_of(span) ? last_of(old) : last_of(span);
        return FAIL(error, "the parts overlap: seeds %s to %s would be counted twice",
                    seed_text(generator, first).text, seed_text(generator, last).text);
    }
    if (span.count > UINT64_MAX - seed_list_size(list))
        return FAIL(error, "there are too many seeds to count");
    if (!array_reserve(&list->spans, &list->capacity, list->count + 1, sizeof span))
        return FAIL_MEMORY(error);
    memmove(&list->spans[at + 1], &list->spans[at], (list->count - at) * sizeof span);
    list->spans[at] = span;
    list->count++;
    join_with_next(list, at);
    if (at > 0)
        join_with_next(list, at - 1);
    return true;
}

bool seed_list_add_set(struct seed_list *list, const struct generator *generator,
                       struct error *error)
{
    for (size_t at = 0; at < generator->seed_set->span_count; at++)
        if (!seed_list_add(list, generator, generator->seed_set->span(at), error))
            return false;
    return true;
}

static bool parse_span(const struct generator *generator, struct phrase word,
                       struct seed_span *span, struct error *error)
{
    char *dots = strstr(word.text, "..");
    if (!dots)
        return FAIL(error, "'%s' is no range of seeds, such as 0..999", word.text);
    *dots = '\0';
    uint64_t last;
    if (!seed_parse(generator, word.text, &span->first, error) ||
        !seed_parse(generator, dots + strlen(".."), &last, error))
        return false;
    span->count = last - span->first + 1;
    return (last >= span->first && span->count > 0) ||
           FAIL(error, "%s to %s is no range of seeds", word.text, dots + strlen(".."));
}

bool seed_list_add_text(struct seed_list *list, const struct generator *generator, const char *text,
                        struct error *error)
{
    if (generator->seed_set && strcmp(text, generator->seed_set->name) == 0)
        return seed_list_add_set(list, generator, error);
    while (*text) {
        const int length = (int)strcspn(text, " ");
        struct seed_span span;
        if (!parse_span(generator, phrase_of("%.*s", length, text), &span, error) ||
            !seed_list_add(list, generator, span, error))
            return false;
        text += length;
        text += strspn(text, " ");
    }
    return true;
}

uint64_t seed_list_size(const struct seed_list *list)
{
    uint64_t size = 0;
    for (size_t at = 0; at < list->count; at++)
        size += list->spans[at].count;
    return size;
}

static bool is_the_set(const struct seed_list *list, const struct seed_set *set)
{
    if (!set || set->span_count != list->count)
        return false;
    for (size_t at = 0; at < list->count; at++)
        if (set->span(at).first != list->spans[at].first ||
            set->span(at).count != list->spans[at].count)
            return false;
    return true;
}

void seed_list_write(const struct seed_list *list, const struct generator *generator,
                     struct buffer *text)
{
    if (is_the_set(list, generator->seed_set)) {
        buffer_add_text(text, generator->seed_set->name);
        return;
    }
    for (size_t at = 0; at < list->count; at++)
        buffer_printf(text, "%s%s..%s", at ? " " : "",
                      seed_text(generator, list->spans[at].first).text,
                      seed_text(generator, last_of(list->spans[at])).text);
}
