#include "analysis/verify/port/held_rows.h"

#include "gen/engine/row_key.h"

bool held_rows_add(struct held_rows *held, const struct row *row, uint64_t count, uint64_t line,
                   struct error *error)
{
    struct buffer *bytes = &held->bytes;
    buffer_add(bytes, &count, sizeof count);
    buffer_add(bytes, &line, sizeof line);
    for (size_t field = 0; held->fields >> field; field++)
        if (held->fields & FIELD_BIT(field))
            row_key_add(bytes, &row->values[field], 1);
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
