#include "gen/engine/rule_book.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"

enum { MOST_RULES = 10000 };

struct numbered_rule {
    struct rule rule;
    size_t index;
};

struct rule_book {
    pthread_mutex_t lock;
    struct map rules; /* of struct numbered_rule, by name */
    struct map texts; /* its keys are the rules' texts */
};

struct rule_book *rule_book_new(void)
{
    struct rule_book *book = calloc(1, sizeof *book);
    if (!book || pthread_mutex_init(&book->lock, NULL) != 0) {
        free(book);
        return NULL;
    }
    book->rules = MAP_OF(struct numbered_rule);
    return book;
}

void rule_book_free(struct rule_book *book)
{
    if (!book)
        return;
    pthread_mutex_destroy(&book->lock);
    map_free(&book->rules);
    map_free(&book->texts);
    free(book);
}

static bool keep_text(struct rule_book *book, const char **text)
{
    if (!*text)
        return true;
    *text = map_intern(&book->texts, *text, strlen(*text));
    return *text;
}

static const struct rule *add_new(struct rule_book *book, struct rule rule, struct error *error)
{
    if (book->rules.count == MOST_RULES) {
        error_set_kind(error, ERROR_MODEL, "a model may have %d rules at most", MOST_RULES);
        return NULL;
    }
    const bool kept = keep_text(book, &rule.name) && keep_text(book, &rule.about) &&
                      keep_text(book, &rule.under) && keep_text(book, &rule.over) &&
                      keep_text(book, &rule.file);
    struct numbered_rule *added =
        kept ? map_insert(&book->rules, rule.name, strlen(rule.name), NULL) : NULL;
    if (!added) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *added = (struct numbered_rule){rule, book->rules.count - 1};
    return &added->rule;
}

const struct rule *rule_book_add(struct rule_book *book, const struct rule *rule,
                                 struct error *error)
{
    assert(rule->name && rule->about);
    pthread_mutex_lock(&book->lock);
    const struct rule *found = map_find(&book->rules, rule->name, strlen(rule->name));
    if (!found)
        found = add_new(book, *rule, error);
    pthread_mutex_unlock(&book->lock);
    return found;
}

size_t rule_book_count(struct rule_book *book)
{
    pthread_mutex_lock(&book->lock);
    const size_t count = book->rules.count;
    pthread_mutex_unlock(&book->lock);
    return count;
}

const struct rule *rule_book_at(struct rule_book *book, size_t index)
{
    pthread_mutex_lock(&book->lock);
    assert(index < book->rules.count);
    const struct rule *rule = map_value(&book->rules, index);
    pthread_mutex_unlock(&book->lock);
    return rule;
}

size_t rule_book_index(const struct rule *rule)
{
    return ((const struct numbered_rule *)rule)->index;
}
