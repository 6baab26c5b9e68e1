/* Writes JSON into a buffer, with yajl. */
#ifndef TABLE_WRITE_JSON_WRITER_H
#define TABLE_WRITE_JSON_WRITER_H

#include <yajl/yajl_gen.h>

#include "base/buffer.h"

/* Close it with yajl_gen_free. */
yajl_gen json_writer_open(struct buffer *text);

/* Each of these writes a member of an object, or an item of an array if `key` is NULL. */

/* NULL text writes nothing. Bytes that are not UTF-8 become U+FFFD. */
void json_write_text(yajl_gen json, const char *key, const char *text);
void json_write_count(yajl_gen json, const char *key, uint64_t count);
void json_write_switch(yajl_gen json, const char *key, bool value);
void json_begin_object(yajl_gen json, const char *key);
void json_begin_array(yajl_gen json, const char *key);

#endif
