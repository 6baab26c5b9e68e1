#include "table/write/json_writer.h"

#include "base/memory.h"
#include "base/text.h"

static void add_bytes(void *text, const char *bytes, size_t length)
{
    buffer_add(text, bytes, length);
}

yajl_gen json_writer_open(struct buffer *text)
{
    yajl_gen json = yajl_gen_alloc(&memory_for_yajl);
    yajl_gen_config(json, yajl_gen_print_callback, add_bytes, text);
    return json;
}

static void write_string(yajl_gen json, const char *text)
{
    struct buffer mended = {0};
    if (!utf8_valid(text)) {
        for (size_t length; *text; text += length ? length : 1) {
            length = utf8_length(text);
            buffer_add(&mended, length ? text : UTF8_REPLACEMENT,
                       length ? length : strlen(UTF8_REPLACEMENT));
        }
        text = buffer_text(&mended);
    }
    yajl_gen_string(json, (const unsigned char *)text, strlen(text));
    buffer_free(&mended);
}

static void write_key(yajl_gen json, const char *key)
{
    if (key)
        write_string(json, key);
}

void json_write_text(yajl_gen json, const char *key, const char *text)
{
    if (!text)
        return;
    write_key(json, key);
    write_string(json, text);
}

void json_write_count(yajl_gen json, const char *key, uint64_t count)
{
    write_key(json, key);
    yajl_gen_integer(json, (long long)count);
}

void json_write_switch(yajl_gen json, const char *key, bool value)
{
    write_key(json, key);
    yajl_gen_bool(json, value);
}

void json_begin_object(yajl_gen json, const char *key)
{
    write_key(json, key);
    yajl_gen_map_open(json);
}

void json_begin_array(yajl_gen json, const char *key)
{
    write_key(json, key);
    yajl_gen_array_open(json);
}
