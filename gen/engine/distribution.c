#include "gen/engine/distribution.h"

#include <stdlib.h>
#include <string.h>

#include "gen/engine/row_key.h"

bool grouping_parse(const struct generator *generator, const char *names, struct grouping *grouping,
                    struct error *error)
{
    grouping->count = 0;
    for (const char *next = names;; next++) {
        const size_t length = strcspn(next, ",");
        struct phrase name = phrase_of("%.*s", (int)length, next);
        size_t field;
        if (!generator_need_field(generator, text_trim(name.text), &field, error))
            return false;
        if (grouping_fields(grouping) & FIELD_BIT(field))
            return FAIL(error, "the field %s is named twice", generator->fields[field].name);
        grouping->fields[grouping->count++] = field;
        next += length;
        if (!*next)
            return true;
    }
}

struct grouping grouping_of(field_set fields)
{
    struct grouping grouping = {.count = 0};
    for (size_t field = 0; field < MAX_FIELDS; field++)
        if (fields & FIELD_BIT(field))
            grouping.fields[grouping.count++] = field;
    return grouping;
}

field_set grouping_fields(const struct grouping *grouping)
{
    field_set fields = 0;
    for (size_t at = 0; at < grouping->count; at++)
        fields |= FIELD_BIT(grouping->fields[at]);
    return fields;
}

const struct value *grouping_pick(const struct grouping *grouping, const struct row *row,
                                  struct value *values)
{
    for (size_t at = 0; at < grouping->count; at++)
        values[at] = row->values[grouping->fields[at]];
    return values;
}

struct distribution distribution_of_width(size_t width)
{
    /* One more value marks the end of a cell's values for the sort, which is given no context. */
    const size_t cell_size = sizeof(struct cell) + (width + 1) * sizeof(struct value);
    return (struct distribution){.width = width, .cells = {.value_size = cell_size}};
}

void distribution_free(struct distribution *distribution)
{
    for (size_t at = 0; at < distribution_size(distribution); at++)
        mpq_clear(distribution_at(distribution, at)->probability);
    map_free(&distribution->cells);
    free(distribution->order);
    buffer_free(&distribution->key);
    *distribution = distribution_of_width(distribution->width);
}

struct cell *distribution_at(const struct distribution *distribution, size_t index)
{
    return distribution->order ? distribution->order[index]
                               : map_value(&distribution->cells, index);
}

static const char end_of_values[] = "";

struct cell *distribution_cell(struct distribution *distribution, const struct value *values)
{
    if (!row_key_set(&distribution->key, values, distribution->width))
        return NULL;
    bool added;
    struct map *cells = &distribution->cells;
    struct cell *cell =
        map_insert(cells, distribution->key.bytes, distribution->key.length, &added);
    if (!cell || !added)
        return cell;
    free(distribution->order);
    distribution->order = NULL;
    mpq_init(cell->probability);
    row_key_read(map_key(cells, cells->count - 1), cell->values, distribution->width);
    cell->values[distribution->width] = TEXT_VALUE(end_of_values);
    return cell;
}

size_t distribution_index(struct distribution *distribution, const struct value *values)
{
    if (!row_key_set(&distribution->key, values, distribution->width))
        return MAP_ABSENT;
    return map_index(&distribution->cells, distribution->key.bytes, distribution->key.length);
}

bool distribution_add_count(struct distribution *distribution, const struct value *values,
                            uint64_t count, struct error *error)
{
    struct cell *cell = distribution_cell(distribution, values);
    if (!cell)
        return FAIL_MEMORY(error);
    cell->count += count;
    distribution->total += count;
    return true;
}

bool distribution_add_probability(struct distribution *distribution, const struct value *values,
                                  mpq_srcptr probability, struct error *error)
{
    struct cell *cell = distribution_cell(distribution, values);
    if (!cell)
        return FAIL_MEMORY(error);
    mpq_add(cell->probability, cell->probability, probability);
    return true;
}

bool distribution_has_empty(const struct distribution *distribution, size_t column)
{
    for (size_t at = 0; at < distribution_size(distribution); at++) {
        const char *text = distribution_at(distribution, at)->values[column].text;
        if (text && !*text)
            return true;
    }
    return false;
}

bool distribution_merge_counts(struct distribution *into, const struct distribution *from,
                               struct error *error)
{
    for (size_t at = 0; at < distribution_size(from); at++) {
        const struct cell *cell = distribution_at(from, at);
        if (!distribution_add_count(into, cell->values, cell->count, error))
            return false;
    }
    return true;
}

static int compare_cells(const void *left, const void *right)
{
    const struct value *one = (*(struct cell *const *)left)->values;
    const struct value *other = (*(struct cell *const *)right)->values;
    int order = 0;
    for (; !order && one->text != end_of_values; one++, other++)
        order = value_compare(*one, *other);
    return order;
}

bool distribution_sort(struct distribution *distribution, struct error *error)
{
    if (distribution->order)
        return true;
    const size_t size = distribution_size(distribution);
    struct cell **order = malloc((size + 1) * sizeof(struct cell *));
    if (!order)
        return FAIL_MEMORY(error);
    for (size_t at = 0; at < size; at++)
        order[at] = distribution_at(distribution, at);
    qsort(order, size, sizeof(struct cell *), compare_cells);
    distribution->order = order;
    return true;
}
