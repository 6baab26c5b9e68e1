#include "analysis/wish/page.h"

#include <string.h>

enum { NARROWEST_TEXT = 16 };

/* The bytes of the first line. A line ends at a space, outside 'quoted words' if it can, so that
 * they can be copied. A word that is too long for any line stays whole. */
static size_t line_length(const char *text, size_t room)
{
    size_t last_space = 0;
    size_t last_free_space = 0;
    size_t characters = 0;
    bool quoted = false;
    for (size_t at = 0; text[at]; characters++) {
        if (text[at] == '\'')
            quoted = at == 0 || text[at - 1] == ' ';
        if (text[at] == ' ')
            last_space = at;
        if (text[at] == ' ' && !quoted)
            last_free_space = at;
        if (characters >= room && last_space)
            return last_free_space ? last_free_space : last_space;
        const size_t bytes = utf8_length(text + at);
        at += bytes ? bytes : 1;
    }
    return strlen(text);
}

static void write_lines(const struct wish_page *page, const char *lead, const char *text)
{
    const size_t indent = utf8_count(lead);
    const size_t room =
        page->width > indent + NARROWEST_TEXT ? page->width - indent : NARROWEST_TEXT;
    do {
        const size_t length = line_length(text, room);
        output_remark(page->out, "%-*s%.*s", (int)indent, lead, (int)length, text);
        lead = "";
        text += length + strspn(text + length, " ");
    } while (*text);
}

void wish_page_say(const struct wish_page *page, enum remark_kind kind, const char *lead,
                   const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (wish_page_is_plain(page) && page->width)
        write_lines(page, lead, buffer_text(&text));
    else
        output_say(page->out, kind, "%s%s", lead, buffer_text(&text));
    if (text.failed)
        page->out->failed = true;
    buffer_free(&text);
}
