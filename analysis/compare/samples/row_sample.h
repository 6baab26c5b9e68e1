/* One side of a two-sample test: any stream of rows, kept so that it can be read again. */
#ifndef ANALYSIS_COMPARE_SAMPLES_ROW_SAMPLE_H
#define ANALYSIS_COMPARE_SAMPLES_ROW_SAMPLE_H

#include "analysis/compare/samples/partitions.h"
#include "base/map.h"

enum { SIDES = 2, MOST_COMPARED_COLUMNS = 64, MOST_ROW_GROUPS = 1000 };

/* Starts as {.name = ...}. */
struct row_sample {
    const char *name;
    uint64_t rows;
    struct map groups; /* from a group's name to its uint64_t rows; its index is its partition */
    struct partitions partitions; /* a record's number is its count */

    /* The rest is private. */
    struct map recent; /* equal rows are merged here, for as long as that pays */
    size_t recent_bytes;
    uint64_t recent_adds;
    bool merges_no_more;
    struct buffer key;
    char apart[CACHE_LINE];
};

/* Takes a row as often as its number says. Rows are compared only with those of the same group,
 * whose name is "" where there is just one. */
bool row_sample_add(struct row_sample *sample, const char *group, struct partition_record row,
                    struct error *error);

/* Call it after the last row. */
bool row_sample_finish(struct row_sample *sample, struct error *error);
void row_sample_free(struct row_sample *sample);

#endif
