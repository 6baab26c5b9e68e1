/* A table of outcomes, each with an exact probability, a count, or both. */
#ifndef GEN_ENGINE_DISTRIBUTION_H
#define GEN_ENGINE_DISTRIBUTION_H

#include "base/map.h"
#include "gen/engine/generator.h"

struct cell {
    mpq_t probability;
    uint64_t count;
    struct value values[]; /* one for each of the distribution's columns */
};

struct distribution {
    size_t width;
    struct map cells;
    struct cell **order; /* set by distribution_sort */
    uint64_t total;      /* of the counts */
    struct buffer key;
};

/* The fields to group by, in the order asked for. */
struct grouping {
    size_t fields[MAX_FIELDS];
    size_t count;
};

/* Reads "length,words". */
bool grouping_parse(const struct generator *generator, const char *names, struct grouping *grouping,
                    struct error *error);
struct grouping grouping_of(field_set fields);
field_set grouping_fields(const struct grouping *grouping);

/* Copies a row's grouped values to `values`, and returns it. */
const struct value *grouping_pick(const struct grouping *grouping, const struct row *row,
                                  struct value *values);

struct distribution distribution_of_width(size_t width);
void distribution_free(struct distribution *distribution);

static inline size_t distribution_size(const struct distribution *distribution)
{
    return distribution->cells.count;
}

/* In order of arrival, or of value after distribution_sort. */
struct cell *distribution_at(const struct distribution *distribution, size_t index);

/* The cell with these values, made if need be; NULL if memory ran out. Texts are copied. */
struct cell *distribution_cell(struct distribution *distribution, const struct value *values);

/* The cell's place in order of arrival, or MAP_ABSENT. */
size_t distribution_index(struct distribution *distribution, const struct value *values);

bool distribution_add_count(struct distribution *distribution, const struct value *values,
                            uint64_t count, struct error *error);
bool distribution_add_probability(struct distribution *distribution, const struct value *values,
                                  mpq_srcptr probability, struct error *error);

/* Whether some cell has an empty value in this column. */
bool distribution_has_empty(const struct distribution *distribution, size_t column);

/* Adds the counts of `from`, which has the same columns. */
bool distribution_merge_counts(struct distribution *into, const struct distribution *from,
                               struct error *error);

/* Compares two rows of values as distribution_sort does. */
static inline int values_compare(const struct value *left, const struct value *right, size_t count)
{
    int order = 0;
    for (size_t at = 0; !order && at < count; at++)
        order = value_compare(left[at], right[at]);
    return order;
}

/* Orders the cells by value. A cell added later undoes the order. */
bool distribution_sort(struct distribution *distribution, struct error *error);

#endif
