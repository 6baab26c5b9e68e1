#include "table/read/encoding.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

const char *encoding_if_wide(const unsigned char *bytes, size_t count)
{
    if (count < 2)
        return NULL;
    const bool little = (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]);
    if (little)
        return count >= 4 && !bytes[2] && !bytes[3] ? "UTF-32LE" : "UTF-16LE";
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]))
        return "UTF-16BE";
    return count >= 4 && !bytes[0] && bytes[3] ? "UTF-32BE" : NULL;
}

static bool decoder_open(struct decoder *decoder, struct error *error)
{
    if (decoder->opened)
        return true;
    decoder->converter = iconv_open("UTF-8", decoder->from);
    decoder->opened = (intptr_t)decoder->converter != -1;
    return decoder->opened ||
           FAIL(error, "cannot convert it from %s: %s", decoder->from, strerror(errno));
}

/* Converts as far as the bytes are valid. Returns 0 if that is all of them, else iconv's reason. */
static int convert(const struct decoder *decoder, char **bytes, size_t *left, struct buffer *text)
{
    int reason;
    do {
        char block[4096];
        char *end = block;
        size_t room = sizeof block;
        reason = iconv(decoder->converter, bytes, left, &end, &room) == (size_t)-1 ? errno : 0;
        buffer_add(text, block, sizeof block - room);
    } while (reason == E2BIG);
    return reason;
}

bool decoder_next(struct decoder *decoder, const void *bytes, size_t count, struct buffer *text,
                  struct error *error)
{
    struct buffer *waiting = &decoder->waiting;
    buffer_clear(text);
    buffer_add(waiting, bytes, count);
    if (waiting->failed)
        return FAIL_MEMORY(error);
    if (!decoder_open(decoder, error))
        return false;
    char *rest = waiting->bytes;
    const int reason = convert(decoder, &rest, &waiting->length, text);
    memmove(waiting->bytes, rest, waiting->length);
    if (text->failed)
        return FAIL_MEMORY(error);
    if (text->length || !reason)
        return true;
    if (reason == EILSEQ)
        return FAIL(error, "it is not valid %.6s", decoder->from);
    return count || FAIL(error, "its %.6s text is cut short", decoder->from);
}

void decoder_close(struct decoder *decoder)
{
    if (decoder->opened)
        iconv_close(decoder->converter);
    decoder->opened = false;
    buffer_free(&decoder->waiting);
}

/* Text pasted from a web page has no-break spaces, which nobody can see. */
static void plain_spaces(struct buffer *line)
{
    char *out = strstr(buffer_text(line), "\xc2\xa0");
    if (!out)
        return;
    for (const char *in = out; *in; in++) {
        const bool no_break = in[0] == '\xc2' && in[1] == '\xa0';
        *out++ = no_break ? ' ' : *in;
        in += no_break;
    }
    *out = '\0';
    line->length = (size_t)(out - line->bytes);
}

static void convert_line(const struct decoder *decoder, struct buffer *line)
{
    struct buffer converted = {0};
    char *rest = line->bytes;
    size_t left = line->length;
    /* A few bytes mean nothing in Windows-1252. */
    for (; convert(decoder, &rest, &left, &converted) != 0; rest++, left--)
        buffer_add_text(&converted, UTF8_REPLACEMENT);
    buffer_free(line);
    *line = converted;
}

static bool is_ascii(const struct buffer *line)
{
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t eight; at + sizeof eight <= line->length; at += sizeof eight) {
        memcpy(&eight, line->bytes + at, sizeof eight);
        bits |= eight;
    }
    for (; at < line->length; at++)
        bits |= (unsigned char)line->bytes[at];
    return !(bits & UINT64_C(0x8080808080808080));
}

bool encoding_mend(struct decoder *fallback, struct buffer *line, struct error *error)
{
    if (line->failed)
        return FAIL_MEMORY(error);
    if (is_ascii(line))
        return true;
    size_t marks = 0;
    while (strncmp(line->bytes + marks, "\xef\xbb\xbf", 3) == 0)
        marks += 3;
    line->length -= marks;
    memmove(line->bytes, line->bytes + marks, line->length + 1);
    if (!utf8_valid(line->bytes)) {
        if (!decoder_open(fallback, error))
            return false;
        convert_line(fallback, line);
    }
    plain_spaces(line);
    return !line->failed || FAIL_MEMORY(error);
}
