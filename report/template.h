/* Reads a template: a page with questions in it, as {{rollcheck WORDS | STEP}}. docs/pages.md gives
 * the language. */
#ifndef REPORT_TEMPLATE_H
#define REPORT_TEMPLATE_H

#include "base/buffer.h"

/* Stands for a tag in a template's text. A template cannot hold this character itself. */
#define TAG_MARK '\001'

enum { LARGEST_TEMPLATE = 1 << 20, MOST_TAGS = 2000, MOST_WORDS = 256 };

/* Texts that each end in a zero. */
struct word_list {
    struct buffer bytes;
    size_t count;
};

/* Points to each word, with NULL after the last. */
void word_list_split(const struct word_list *list, const char *words[MOST_WORDS + 1]);

struct tag {
    size_t line;
    bool alone;             /* nothing else is on its line */
    struct word_list words; /* the question, with the names replaced; never empty */
    struct word_list steps; /* what follows each bar */
};

struct parsed_template {
    struct buffer text; /* with TAG_MARK for each tag */
    struct tag *tags;
    size_t count, capacity;
};

/* `overrides` are like "NAME=WORDS", and take the place of the template's own `set` of that name.
 * The list ends with NULL, and may be NULL. Free the result even if this fails. */
bool template_parse(const char *name, const char *text, const char *const *overrides,
                    struct parsed_template *parsed, struct error *error);
void template_free(struct parsed_template *parsed);

/* Refuses what is not a plain file of UTF-8 text, or is too large. */
bool template_read(const char *path, struct buffer *text, struct error *error);

#endif
