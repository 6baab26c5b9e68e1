/* Distinct tuples of values, numbered in order of arrival. It holds no odds, and so takes far less
 * memory than a distribution. */
#ifndef ANALYSIS_VERIFY_BATTERY_OUTCOME_LIST_H
#define ANALYSIS_VERIFY_BATTERY_OUTCOME_LIST_H

#include "base/map.h"
#include "gen/engine/generator.h"

/* Starts as {.width = ...}. */
struct outcome_list {
    size_t width, count;

    /* The rest is private. */
    struct map tuples; /* from a row key to its unpacked values */
    struct buffer key;
};

/* The tuple's number, new if need be; MAP_ABSENT if memory ran out. Texts are copied. */
size_t outcome_list_add(struct outcome_list *list, const struct value *values);

/* `*number` is MAP_ABSENT if the tuple is not there. False if memory ran out. */
bool outcome_list_find(struct outcome_list *list, const struct value *values, size_t *number);

static inline const struct value *outcome_list_at(const struct outcome_list *list, size_t number)
{
    return map_value(&list->tuples, number);
}

void outcome_list_free(struct outcome_list *list);

#endif
