/* Splits an SQL expression into its words, as SQLite does. */
#ifndef ANALYSIS_ODDS_SQL_SQL_WORDS_H
#define ANALYSIS_ODDS_SQL_SQL_WORDS_H

#include <stddef.h>

#include "base/error.h"

/* A word, or a longer stretch of the text. */
struct sql_word {
    const char *start;
    size_t length; /* 0 at the end */
};

/* The arguments of a "%.*s". */
#define SQL_SHOWN(word) (int)(word).length, (word).start

/* The first word comes after {sql, 0}. */
struct sql_word sql_next_word(struct sql_word previous);

/* Whether the word is one of a list with spaces between, in any letter case. */
bool sql_word_is(struct sql_word word, const char *list);
bool sql_word_is_number(struct sql_word word);
bool sql_word_is_name(struct sql_word word);

/* Refuses text that could be more than one expression: a semicolon, a comment, a stray bracket. */
bool sql_is_one_expression(const char *sql, struct error *error);

#endif
