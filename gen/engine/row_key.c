#include "gen/engine/row_key.h"

/* Each value starts with one of these. A text's bytes and its zero follow, or a number's bytes. */
enum { TEXT_MARK = 'T', NUMBER_MARK = 'N' };

void row_key_add(struct buffer *key, const struct value *values, size_t count)
{
    for (const struct value *value = values; value < values + count; value++) {
        const size_t size = value->text ? strlen(value->text) + 1 : sizeof value->number;
        if (!buffer_has_room(key, 1 + size))
            return;
        char *end = key->bytes + key->length;
        key->length += 1 + size;
        *end = value->text ? TEXT_MARK : NUMBER_MARK;
        if (value->text)
            memcpy(end + 1, value->text, size);
        else
            memcpy(end + 1, &value->number, sizeof value->number);
    }
}

bool row_key_set(struct buffer *key, const struct value *values, size_t count)
{
    key->length = 0;
    row_key_add(key, values, count);
    /* Even a key of no values needs an address. */
    return buffer_has_room(key, 0);
}

const char *row_key_read(const char *key, struct value *values, size_t count)
{
    for (struct value *value = values; value < values + count; value++) {
        const bool is_text = *key++ == TEXT_MARK;
        *value = TEXT_VALUE(is_text ? key : NULL);
        if (!is_text)
            memcpy(&value->number, key, sizeof value->number);
        key += is_text ? strlen(key) + 1 : sizeof value->number;
    }
    return key;
}
