/* How often each value of a column comes on each side, in bounded memory. What is kept depends on
 * the two sides together, and not on the order of their rows. */
#ifndef ANALYSIS_COMPARE_SAMPLES_COLUMN_COUNTS_H
#define ANALYSIS_COMPARE_SAMPLES_COLUMN_COUNTS_H

#include "analysis/compare/samples/value_view.h"

struct value_tally {
    uint64_t counts[SIDES];
    uint8_t class; /* see column_classes.h */
};

/* Starts as {.name = ..., .frugal = ..., .values = MAP_OF(struct value_tally)}. */
struct column_counts {
    const char *name;
    bool frugal;       /* there are many columns */
    struct map values; /* of struct value_tally; empty once it has overflowed */
    bool overflowed;
    struct value_view views[VIEW_KINDS];

    /* The rest is private. */
    size_t bytes;
    uint64_t number_rows, text_rows;
    double least;
};

bool column_counts_add(struct column_counts *column, const char *cell, size_t length, size_t side,
                       uint64_t count, struct error *error);

/* After the last row: opens the views that the column needs. If it has overflowed, they are empty,
 * and every cell must go through column_counts_view. */
bool column_counts_settle(struct column_counts *column, struct error *error);
void column_counts_view(struct column_counts *column, const char *cell, size_t length, size_t side,
                        uint64_t count);

static inline bool column_counts_vary(const struct column_counts *column)
{
    return column->overflowed || column->values.count > 1;
}

/* The values one by one, each with its index as its place. The caller frees them. */
struct gap_cell *column_counts_cells(const struct column_counts *column, struct error *error);
void column_counts_free(struct column_counts *column);

#endif
