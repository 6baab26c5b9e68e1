/* Numbered lists of records that can be read again and again. Past 8 MB in all, they spill into a
 * temporary file. */
#ifndef ANALYSIS_COMPARE_SAMPLES_PARTITIONS_H
#define ANALYSIS_COMPARE_SAMPLES_PARTITIONS_H

#include <stdio.h>

#include "base/buffer.h"

/* Two threads that fill neighbouring structs would slow each other without this gap. */
enum { CACHE_LINE = 128 };

/* Starts as {0}. */
struct partitions {
    struct partition *list;
    size_t count, capacity;
    size_t bytes_held;
    FILE *file;
    uint64_t file_size;
    char apart[CACHE_LINE];
};

/* A number, such as a count or a line, and cells that each end in a zero. */
struct partition_record {
    uint64_t number;
    const char *cells;
    size_t length;
};

bool partitions_add(struct partitions *partitions, size_t partition, struct partition_record record,
                    struct error *error);

/* The record lasts until the visitor returns. */
typedef bool partition_visitor(void *context, struct partition_record record, struct error *error);

/* In the order in which they were added. */
bool partitions_visit(const struct partitions *partitions, size_t partition,
                      partition_visitor *visit, void *context, struct error *error);
void partitions_free(struct partitions *partitions);

#endif
