#include "analysis/compare/samples/row_sample.h"

enum { MOST_RECENT_ROWS = 1 << 15, MOST_RECENT_BYTES = 8 << 20 };
#define MOST_SAMPLE_ROWS UINT64_C(1000000000000)

bool row_sample_finish(struct row_sample *sample, struct error *error)
{
    struct map *recent = &sample->recent;
    for (size_t at = 0; at < recent->count; at++) {
        size_t partition;
        memcpy(&partition, map_key(recent, at), sizeof partition);
        const struct partition_record row = {*(uint64_t *)map_value(recent, at),
                                             map_key(recent, at) + sizeof partition,
                                             map_key_length(recent, at) - sizeof partition};
        if (!partitions_add(&sample->partitions, partition, row, error))
            return false;
    }
    sample->merges_no_more = sample->recent_adds < 2 * (uint64_t)recent->count;
    sample->recent_adds = sample->recent_bytes = 0;
    map_free(recent);
    return true;
}

static bool merge(struct row_sample *sample, size_t partition, struct partition_record row,
                  struct error *error)
{
    struct buffer *key = &sample->key;
    buffer_clear(key);
    buffer_add(key, &partition, sizeof partition);
    buffer_add(key, row.cells, row.length);
    bool added = false;
    uint64_t *count =
        key->failed ? NULL : map_insert(&sample->recent, key->bytes, key->length, &added);
    if (!count)
        return FAIL_MEMORY(error);
    *count += row.number;
    sample->recent_adds++;
    sample->recent_bytes += added ? key->length : 0;
    return (sample->recent.count < MOST_RECENT_ROWS && sample->recent_bytes < MOST_RECENT_BYTES) ||
           row_sample_finish(sample, error);
}

bool row_sample_add(struct row_sample *sample, const char *group, struct partition_record row,
                    struct error *error)
{
    if (!row.number)
        return true;
    if (row.number > MOST_SAMPLE_ROWS - sample->rows)
        return FAIL(error, "the counts add up to more than 10^12");
    sample->groups.value_size = sample->recent.value_size = sizeof(uint64_t);
    size_t partition = map_index(&sample->groups, group, strlen(group));
    if (partition == MAP_ABSENT) {
        partition = sample->groups.count;
        if (partition == MOST_ROW_GROUPS)
            return FAIL(error, "there are over %d sets of options; compare fewer at once",
                        MOST_ROW_GROUPS);
        if (!map_insert(&sample->groups, group, strlen(group), NULL))
            return FAIL_MEMORY(error);
    }
    *(uint64_t *)map_value(&sample->groups, partition) += row.number;
    sample->rows += row.number;
    return sample->merges_no_more ? partitions_add(&sample->partitions, partition, row, error)
                                  : merge(sample, partition, row, error);
}

void row_sample_free(struct row_sample *sample)
{
    map_free(&sample->groups);
    map_free(&sample->recent);
    partitions_free(&sample->partitions);
    buffer_free(&sample->key);
}
