#include "analysis/verify/battery/outcome_list.h"

#include "gen/engine/row_key.h"

size_t outcome_list_add(struct outcome_list *list, const struct value *values)
{
    struct map *tuples = &list->tuples;
    tuples->value_size = list->width * sizeof *values;
    if (!row_key_set(&list->key, values, list->width))
        return MAP_ABSENT;
    const size_t number = map_index(tuples, list->key.bytes, list->key.length);
    if (number != MAP_ABSENT)
        return number;
    struct value *kept = map_insert(tuples, list->key.bytes, list->key.length, NULL);
    if (!kept)
        return MAP_ABSENT;
    row_key_read(map_key(tuples, list->count), kept, list->width);
    return list->count++;
}

bool outcome_list_find(struct outcome_list *list, const struct value *values, size_t *number)
{
    if (!row_key_set(&list->key, values, list->width))
        return false;
    *number = map_index(&list->tuples, list->key.bytes, list->key.length);
    return true;
}

void outcome_list_free(struct outcome_list *list)
{
    map_free(&list->tuples);
    buffer_free(&list->key);
    list->count = 0;
}
