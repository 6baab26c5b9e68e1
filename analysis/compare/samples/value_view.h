/* Ways to count a column whose values are too many to test one by one, each in a fixed space. */
#ifndef ANALYSIS_COMPARE_SAMPLES_VALUE_VIEW_H
#define ANALYSIS_COMPARE_SAMPLES_VALUE_VIEW_H

#include "analysis/compare/samples/count_gap.h"

enum view_kind {
    VIEW_HASH, /* shows one value that comes too often, and values that repeat */
    VIEW_SIZE, /* a number, to 1 part in 500 of its distance from the least */
    VIEW_REMAINDER,
    VIEW_LENGTH,
    VIEW_FIRST_LETTER,
    VIEW_LAST_LETTER,
    VIEW_LETTER_PAIR, /* at a place that the value's hash picks */
    VIEW_KINDS,
};

struct value_view {
    enum view_kind kind;
    double least; /* of the column's numbers */
    size_t size;
    uint64_t (*counts)[SIDES]; /* NULL unless it is open */
};

/* A value's bytes, with what every view needs of them. */
struct viewed_value {
    const char *bytes;
    size_t length;
    uint64_t hash;
    double number; /* NaN for a text */
};

/* A `frugal` view takes less memory, and is coarser. */
bool value_view_open(struct value_view *view, enum view_kind kind, double least, bool frugal,
                     struct error *error);
void value_view_close(struct value_view *view);

size_t value_view_place(const struct value_view *view, const struct viewed_value *value);

/* The places that are not empty. The caller frees them. */
struct gap_cell *value_view_cells(const struct value_view *view, size_t *count,
                                  struct error *error);

/* A value_namer, whose context is any view but a VIEW_HASH. */
void value_view_name(const void *context, uint32_t place, struct buffer *name);

#endif
