#include "analysis/verify/port/held_rows.h"

#include <string.h>

enum { TEXT_MARK = 'T', NUMBER_MARK = 'N' };

bool held_rows_add(struct held_rows *held, const struct row *row, uint64_t count, uint64_t line,
                   struct error *error)
{
    struct buffer *bytes = &held->bytes;
    buffer_add(bytes, &count, sizeof count);
    buffer_add(bytes, &line, sizeof line);
    for (size_t field = 0; held->fields >> field; field++) {
        if (!(held->fields & FIELD_BIT(field)))
            continue;
        const struct value *value = &row->values[field];
        buffer_add_char(bytes, value->text ? TEXT_MARK : NUMBER_MARK);
        if (value->text)
            buffer_add(bytes, value->text, strlen(value->text) + 1);
        else
            buffer_add(bytes, &value->number, sizeof value->number);
    }
    return !bytes->failed || FAIL_MEMORY(error);
}

static void take(const struct held_rows *held, size_t *offset, void *into, size_t size)
{
    memcpy(into, held->bytes.bytes + *offset, size);
    *offset += size;
}

bool held_rows_next(const struct held_rows *held, size_t *offset, struct held_row *next)
{
    if (*offset >= held->bytes.length)
        return false;
    take(held, offset, &next->count, sizeof next->count);
    take(held, offset, &next->line, sizeof next->line);
    memset(next->row.values, 0, sizeof next->row.values);
    for (size_t field = 0; held->fields >> field; field++) {
        struct value *value = &next->row.values[field];
        if (!(held->fields & FIELD_BIT(field)))
            continue;
        if (held->bytes.bytes[(*offset)++] == NUMBER_MARK) {
            take(held, offset, &value->number, sizeof value->number);
        } else {
            value->text = held->bytes.bytes + *offset;
            *offset += strlen(value->text) + 1;
        }
    }
    return true;
}
