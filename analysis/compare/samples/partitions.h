/* Records sorted into numbered piles, to be read again. Past 8 MB they wait in a temporary file. */
#ifndef ANALYSIS_COMPARE_SAMPLES_PARTITIONS_H
#define ANALYSIS_COMPARE_SAMPLES_PARTITIONS_H

#include <stdio.h>

#include "base/buffer.h"

/* Two threads that fill neighbouring structs would slow each other without this gap. */
enum { CACHE_LINE = 128 };

/* Starts as {0}. */
struct piles {
    struct pile *list;
    size_t count, capacity;
    size_t bytes_held;
    FILE *file;
    uint64_t file_size;
    char apart[CACHE_LINE];
};

/* A number, such as a count or a line, and cells that each end in a zero. */
struct pile_record {
    uint64_t number;
    const char *cells;
    size_t length;
};

bool piles_add(struct piles *piles, size_t pile, struct pile_record record, struct error *error);

/* The record lasts until the visitor returns. */
typedef bool pile_visitor(void *context, struct pile_record record, struct error *error);

/* In the order in which they were added. */
bool piles_visit(const struct piles *piles, size_t pile, pile_visitor *visit, void *context,
                 struct error *error);
void piles_free(struct piles *piles);

#endif
