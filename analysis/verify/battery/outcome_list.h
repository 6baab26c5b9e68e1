/* Distinct tuples of values, numbered in order of arrival. It holds no odds, and so takes far less
 * memory than a distribution, or even than a map of row keys. */
#ifndef ANALYSIS_VERIFY_BATTERY_OUTCOME_LIST_H
#define ANALYSIS_VERIFY_BATTERY_OUTCOME_LIST_H

#include "base/map.h"
#include "gen/engine/generator.h"

/* Starts as {.width = ...}. */
struct outcome_list {
    size_t width, count;

    /* The rest is private. */
    struct value *values;
    size_t capacity;
    uint32_t *slots; /* an outcome's number + 1, or 0 */
    size_t slot_count;
    struct map texts;
};

/* The tuple's number, new if need be; MAP_ABSENT if memory ran out. Texts are copied. */
size_t outcome_list_add(struct outcome_list *list, const struct value *values);

/* MAP_ABSENT if it is not there. */
size_t outcome_list_find(const struct outcome_list *list, const struct value *values);

static inline const struct value *outcome_list_at(const struct outcome_list *list, size_t number)
{
    return list->values + number * list->width;
}

void outcome_list_free(struct outcome_list *list);

#endif
