#include "analysis/verify/battery/outcome_list.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *slot_for(const struct outcome_list *list, const struct value *values)
{
    uint64_t hash = 0;
    for (const struct value *value = values; value < values + list->width; value++) {
        const uint64_t word =
            value->text ? hash_bytes(value->text, strlen(value->text)) : (uint64_t)value->number;
        hash = (hash ^ (hash >> 29) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *slot = &list->slots[at & (list->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct value *held = outcome_list_at(list, *slot - 1);
        size_t column = 0;
        while (column < list->width && value_compare(held[column], values[column]) == 0)
            column++;
        if (column == list->width)
            return slot;
    }
}

static bool widen(struct outcome_list *list)
{
    const size_t count = list->slot_count ? 2 * list->slot_count : 32;
    uint32_t *slots = count <= UINT32_MAX ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(list->slots);
    list->slots = slots;
    list->slot_count = count;
    for (uint32_t at = 0; at < list->count; at++)
        *slot_for(list, outcome_list_at(list, at)) = at + 1;
    return true;
}

size_t outcome_list_add(struct outcome_list *list, const struct value *values)
{
    if (2 * list->count >= list->slot_count && !widen(list))
        return MAP_ABSENT;
    uint32_t *slot = slot_for(list, values);
    if (*slot)
        return *slot - 1;
    if (!array_reserve(&list->values, &list->capacity, (list->count + 1) * list->width,
                       sizeof *values))
        return MAP_ABSENT;
    struct value *held = list->values + list->count * list->width;
    for (size_t column = 0; column < list->width; column++) {
        held[column] = values[column];
        if (!values[column].text)
            continue;
        held[column].text =
            map_intern(&list->texts, values[column].text, strlen(values[column].text));
        if (!held[column].text)
            return MAP_ABSENT;
    }
    *slot = (uint32_t)++list->count;
    return list->count - 1;
}

size_t outcome_list_find(const struct outcome_list *list, const struct value *values)
{
    const uint32_t slot = list->count ? *slot_for(list, values) : 0;
    return slot ? slot - 1 : MAP_ABSENT;
}

void outcome_list_free(struct outcome_list *list)
{
    free(list->values);
    free(list->slots);
    map_free(&list->texts);
    *list = (struct outcome_list){.width = list->width};
}
