/* Text that fits a terminal. */
#ifndef ANALYSIS_WISH_PAGE_H
#define ANALYSIS_WISH_PAGE_H

#include "table/write/output.h"

/* Where the validator writes. */
struct wish_page {
    struct output *out;
    size_t width; /* of plain text, in characters; 0 for no limit */
};

static inline bool wish_page_is_plain(const struct wish_page *page)
{
    return page->out->format == FORMAT_TEXT;
}

/* Writes `lead` and then the text, whose further lines start under its first. In other formats than
 * plain text it is one remark. */
void wish_page_say(const struct wish_page *page, enum remark_kind kind, const char *lead,
                   const char *format, ...) PRINTF_LIKE(4, 5);
#define wish_page_write(page, ...) wish_page_say(page, REMARK_NOTE, __VA_ARGS__)

#endif
