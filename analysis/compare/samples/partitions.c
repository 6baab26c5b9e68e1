#include "analysis/compare/samples/partitions.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_BYTES_IN_MEMORY = 8 << 20 };

/* Some of a partition's records, in the file. */
struct partition_chunk {
    uint64_t offset;
    size_t length;
};

struct partition {
    struct buffer held;
    struct partition_chunk *chunks;
    size_t chunk_count, chunk_capacity;
};

static bool fail_for_file(struct error *error)
{
    return FAIL(error, "cannot keep the rows in a temporary file: %s", strerror(errno));
}

static bool write_out(struct partitions *partitions, struct error *error)
{
    if (!partitions->file)
        partitions->file = tmpfile();
    if (!partitions->file)
        return fail_for_file(error);
    for (struct partition *partition = partitions->list;
         partition < partitions->list + partitions->count; partition++) {
        const size_t length = partition->held.length;
        if (!length)
            continue;
        if (!array_reserve(&partition->chunks, &partition->chunk_capacity,
                           partition->chunk_count + 1, sizeof *partition->chunks))
            return FAIL_MEMORY(error);
        if (fwrite(partition->held.bytes, 1, length, partitions->file) != length)
            return fail_for_file(error);
        partition->chunks[partition->chunk_count++] =
            (struct partition_chunk){partitions->file_size, length};
        partitions->file_size += length;
        buffer_free(&partition->held);
    }
    partitions->bytes_held = 0;
    return fflush(partitions->file) == 0 || fail_for_file(error);
}

bool partitions_add(struct partitions *partitions, size_t partition, struct partition_record record,
                    struct error *error)
{
    if (partition >= partitions->count && !array_reserve(&partitions->list, &partitions->capacity,
                                                         partition + 1, sizeof *partitions->list))
        return FAIL_MEMORY(error);
    while (partitions->count <= partition)
        partitions->list[partitions->count++] = (struct partition){0};
    struct buffer *held = &partitions->list[partition].held;
    const uint32_t length = (uint32_t)record.length;
    buffer_add(held, &record.number, sizeof record.number);
    buffer_add(held, &length, sizeof length);
    buffer_add(held, record.cells, length);
    if (held->failed)
        return FAIL_MEMORY(error);
    partitions->bytes_held += sizeof record.number + sizeof length + length;
    return partitions->bytes_held < MOST_BYTES_IN_MEMORY || write_out(partitions, error);
}

static bool visit_bytes(const char *bytes, size_t count, partition_visitor *visit, void *context,
                        struct error *error)
{
    for (size_t at = 0; at < count;) {
        struct partition_record record;
        uint32_t length;
        memcpy(&record.number, bytes + at, sizeof record.number);
        memcpy(&length, bytes + at + sizeof record.number, sizeof length);
        at += sizeof record.number + sizeof length;
        record.cells = bytes + at;
        record.length = length;
        at += length;
        if (!visit(context, record, error))
            return false;
    }
    return true;
}

bool partitions_visit(const struct partitions *partitions, size_t partition,
                      partition_visitor *visit, void *context, struct error *error)
{
    if (partition >= partitions->count)
        return true;
    const struct partition *wanted = &partitions->list[partition];
    char *bytes = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (size_t at = 0; ok && at < wanted->chunk_count; at++) {
        const struct partition_chunk chunk = wanted->chunks[at];
        if (!array_reserve(&bytes, &capacity, chunk.length, 1))
            ok = FAIL_MEMORY(error);
        else if (pread(fileno(partitions->file), bytes, chunk.length, (off_t)chunk.offset) !=
                 (ssize_t)chunk.length)
            ok = fail_for_file(error);
        else
            ok = visit_bytes(bytes, chunk.length, visit, context, error);
    }
    free(bytes);
    return ok && visit_bytes(wanted->held.bytes, wanted->held.length, visit, context, error);
}

void partitions_free(struct partitions *partitions)
{
    for (size_t at = 0; at < partitions->count; at++) {
        buffer_free(&partitions->list[at].held);
        free(partitions->list[at].chunks);
    }
    free(partitions->list);
    if (partitions->file)
        fclose(partitions->file);
    *partitions = (struct partitions){0};
}
