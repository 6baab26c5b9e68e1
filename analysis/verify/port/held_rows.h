/* Rows that wait, packed, until it is known what to do with them. */
#ifndef ANALYSIS_VERIFY_PORT_HELD_ROWS_H
#define ANALYSIS_VERIFY_PORT_HELD_ROWS_H

#include "gen/engine/generator.h"

/* The rows are cut into batches for threads to share. A batch ends with the row that brings it to
 * this size. Sums are rounded batch by batch, so a change would move their last digits. */
enum { HELD_BATCH_BYTES = 1 << 15, MOST_BATCH_ROWS = HELD_BATCH_BYTES / (2 * sizeof(uint64_t)) };

/* Starts as {.fields = ...}. */
struct held_rows {
    field_set fields;
    struct buffer bytes;
    size_t *batch_ends; /* offsets */
    size_t batch_count, batch_capacity;
};

struct held_row {
    struct row row; /* its texts point into the held rows */
    uint64_t count, line;
};

bool held_rows_add(struct held_rows *held, const struct row *row, uint64_t count, uint64_t line,
                   struct error *error);

/* Reads the row at `*offset`, which starts at 0, and moves on. False after the last. */
bool held_rows_next(const struct held_rows *held, size_t *offset, struct held_row *next);

static inline size_t held_batch_start(const struct held_rows *held, size_t batch)
{
    return batch ? held->batch_ends[batch - 1] : 0;
}

void held_rows_clear(struct held_rows *held);
void held_rows_free(struct held_rows *held);

#endif
