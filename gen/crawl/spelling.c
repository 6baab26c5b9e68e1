#include "gen/crawl/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "gen/crawl/machine.h"

void crawl_rot13(char *letters, size_t count)
{
    for (size_t at = 0; at < count; at++)
        if (isalpha((unsigned char)letters[at]))
            letters[at] =
                (char)(letters[at] + (tolower((unsigned char)letters[at]) < 'n' ? 13 : -13));
}

bool crawl_is_filter_result(const struct crawl *crawl, const char *word, size_t length)
{
    char padded[sizeof crawl_filter[0]] = {0};
    if (length >= sizeof padded)
        return false;
    memcpy(padded, word, length);
    for (size_t at = 0; at < crawl->filtered_words; at++)
        if (memcmp(crawl_filter[at], padded, sizeof padded) == 0)
            return true;
    return false;
}

bool crawl_is_filtered(const struct crawl *crawl, const char *word, size_t length)
{
    char turned[sizeof crawl_filter[0]];
    if (length >= sizeof turned || !crawl->filtered_words)
        return false;
    memcpy(turned, word, length);
    crawl_rot13(turned, length);
    return crawl_is_filter_result(crawl, turned, length);
}

void crawl_capitalise(const struct crawl *crawl, char *name)
{
    for (char *at = name; *at; at++)
        if (crawl_is_capital(crawl, at == name ? '\0' : at[-1]))
            *at = (char)toupper((unsigned char)*at);
}

void crawl_spell(const struct crawl *crawl, char *name)
{
    if (strlen(name) < SHORTEST_NAME)
        memcpy(name, "plog", sizeof "plog");
    for (char *word = name; *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        if (crawl_is_filtered(crawl, word, length))
            crawl_rot13(word, length);
        word += length;
    }
    crawl_capitalise(crawl, name);
}

void crawl_derive(struct row *row)
{
    const char *name = row->values[NAME_FIELD].text;
    int64_t length = 0;
    int64_t words = 1;
    for (; name[length]; length++)
        words += name[length] == ' ';
    row->values[LENGTH_FIELD] = NUMBER_VALUE(length);
    row->values[WORDS_FIELD] = NUMBER_VALUE(words);
    /* No drawn name starts with two consonants, so these letters are always the fallback. */
    row->values[PLOG_FIELD] =
        NUMBER_VALUE((name[0] | 0x20) == 'p' && strcasecmp(name, "plog") == 0);
    row->values[FIRST_FIELD] = TEXT_VALUE(crawl_initial(name[0]));
}
