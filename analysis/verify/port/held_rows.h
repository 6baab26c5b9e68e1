/* Rows that wait, packed, until it is known what to do with them. */
#ifndef ANALYSIS_VERIFY_PORT_HELD_ROWS_H
#define ANALYSIS_VERIFY_PORT_HELD_ROWS_H

#include "gen/engine/generator.h"

/* Starts as {.fields = ...}. Free `bytes` at the end. */
struct held_rows {
    field_set fields;
    struct buffer bytes;
};

struct held_row {
    struct row row; /* its texts point into the held rows */
    uint64_t count, line;
};

bool held_rows_add(struct held_rows *held, const struct row *row, uint64_t count, uint64_t line,
                   struct error *error);

/* Reads the row at `*offset`, which starts at 0, and moves on. False after the last. */
bool held_rows_next(const struct held_rows *held, size_t *offset, struct held_row *next);

#endif
