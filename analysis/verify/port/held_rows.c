#include "analysis/verify/port/held_rows.h"

#include <stdlib.h>

#include "gen/engine/row_key.h"

bool held_rows_add(struct held_rows *held, const struct row *row, uint64_t count, uint64_t line,
                   struct error *error)
{
    struct buffer *bytes = &held->bytes;
    const size_t batches = held->batch_count;
    if (!batches || bytes->length - held_batch_start(held, batches - 1) >= HELD_BATCH_BYTES) {
        if (!array_reserve(&held->batch_ends, &held->batch_capacity, batches + 1, sizeof batches))
            return FAIL_MEMORY(error);
        held->batch_count++;
    }
    buffer_add(bytes, &count, sizeof count);
    buffer_add(bytes, &line, sizeof line);
    for (size_t field = 0; held->fields >> field; field++)
        if (held->fields & FIELD_BIT(field))
            row_key_add(bytes, &row->values[field], 1);
    held->batch_ends[held->batch_count - 1] = bytes->length;
    return !bytes->failed || FAIL_MEMORY(error);
}

bool held_rows_next(const struct held_rows *held, size_t *offset, struct held_row *next)
{
    if (*offset >= held->bytes.length)
        return false;
    const char *unread = held->bytes.bytes + *offset;
    memcpy(&next->count, unread, sizeof next->count);
    memcpy(&next->line, unread + sizeof next->count, sizeof next->line);
    unread += sizeof next->count + sizeof next->line;
    memset(next->row.values, 0, sizeof next->row.values);
    for (size_t field = 0; held->fields >> field; field++)
        if (held->fields & FIELD_BIT(field))
            unread = row_key_read(unread, &next->row.values[field], 1);
    *offset = (size_t)(unread - held->bytes.bytes);
    return true;
}

void held_rows_clear(struct held_rows *held)
{
    buffer_clear(&held->bytes);
    held->batch_count = 0;
}

void held_rows_free(struct held_rows *held)
{
    buffer_free(&held->bytes);
    free(held->batch_ends);
    *held = (struct held_rows){.fields = held->fields};
}
