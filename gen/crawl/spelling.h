/* From the letters drawn to the name shown: the word filter, capitals, and the row's fields. */
#ifndef GEN_CRAWL_SPELLING_H
#define GEN_CRAWL_SPELLING_H

#include "gen/crawl/rules.h"

/* Keeps letter case; leaves other characters alone. */
void crawl_rot13(char *letters, size_t count);

/* Whether the filter turns some other word into this lower-case one. */
bool crawl_is_filter_result(const struct crawl *crawl, const char *word, size_t length);

/* Whether the filter replaces this lower-case word. */
bool crawl_is_filtered(const struct crawl *crawl, const char *word, size_t length);

void crawl_capitalise(const struct crawl *crawl, char *name);

/* Applies the fallback, the filter and capitals to lower-case letters in NAME_ROOM bytes. */
void crawl_spell(const struct crawl *crawl, char *name);

/* "A" to "Z" as constants; "" for anything but a letter. */
static inline const char *crawl_initial(char letter)
{
    static const char initials[] =
        "A\0B\0C\0D\0E\0F\0G\0H\0I\0J\0K\0L\0M\0N\0O\0P\0Q\0R\0S\0T\0U\0V\0W\0X\0Y\0Z\0";
    const unsigned index = ((unsigned char)letter | 0x20U) - 'a';
    return &initials[2 * (index < 26 ? index : 26)];
}

/* Fills in the other fields from the name. */
void crawl_derive(struct row *row);

#endif
