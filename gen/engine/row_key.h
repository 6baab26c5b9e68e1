/* Packs a row's values into bytes, as a map's key or to keep many rows in little memory. Two rows
 * have the same bytes exactly if they have the same values. */
#ifndef GEN_ENGINE_ROW_KEY_H
#define GEN_ENGINE_ROW_KEY_H

#include "gen/engine/generator.h"

/* Adds to the end of `key`, which is marked as failed if memory runs out. */
void row_key_add(struct buffer *key, const struct value *values, size_t count);

/* Replaces what `key` holds. False if memory ran out. */
bool row_key_set(struct buffer *key, const struct value *values, size_t count);

/* Unpacks `count` values, whose texts point into the key, and returns the byte after them. */
const char *row_key_read(const char *key, struct value *values, size_t count);

#endif
