/* The shape of an SQL expression. SQLite checks and runs it, but does not tell how it read it.
 *
 * This parser is frozen. It covers SQLite's grammar of expressions so that arithmetic can be made
 * exact and mistakes can be found, and it adds no syntax of its own. The tests compare the two on
 * random expressions. */
#ifndef ANALYSIS_ODDS_SQL_SQL_TREE_H
#define ANALYSIS_ODDS_SQL_SQL_TREE_H

#include "analysis/odds/sql/sql_words.h"
#include "base/map.h"
#include "gen/engine/generator.h"

enum sql_kind {
    /* Operators that follow their first operand, from the loosest to the tightest. */
    SQL_OR,
    SQL_AND,
    SQL_EQUALITY, /* = != IS IN LIKE GLOB BETWEEN ISNULL */
    SQL_ORDER,    /* < <= > >= */
    SQL_BITS,     /* & | << >> */
    SQL_SUM,
    SQL_PRODUCT,
    SQL_JOIN, /* || */
    SQL_COLLATE,

    SQL_SIGN, /* - + ~ before anything but a number */
    SQL_NOT,
    SQL_BRACKETS,
    SQL_CALL,
    SQL_FIELD,
    SQL_NUMBER,
    SQL_TEXT,
    SQL_NULL,
    SQL_OTHER, /* CASE, CAST, TRUE, a blob */
};

struct sql_node {
    enum sql_kind kind;
    struct sql_word whole;
    struct sql_word word; /* its operator, name or literal, without any sign */
    bool negated;         /* != <> IS NOT, NOT IN and the like */
    size_t field;         /* for SQL_FIELD */
    /* The operands are `first` and its `next`s, in the order of the text. */
    struct sql_node *parent, *first, *next;
};

struct sql_tree {
    char *text;
    const struct generator *schema;
    struct sql_node *nodes; /* all of them, in no set order */
    size_t count;
    const struct sql_node *root;
};

/* It takes more than SQLite does, so it does not check `sql`. Free the tree even if this fails. */
bool sql_tree_parse(struct sql_tree *tree, const struct generator *schema, const char *sql,
                    struct error *error);
void sql_tree_free(struct sql_tree *tree);

/* Whether the node is of this kind, and its word is in a list with spaces between. */
static inline bool sql_is(const struct sql_node *node, enum sql_kind kind, const char *words)
{
    return node->kind == kind && sql_word_is(node->word, words);
}

static inline bool sql_is_logical(const struct sql_node *node)
{
    return node->kind == SQL_OR || node->kind == SQL_AND;
}

static inline bool sql_is_numeric_operator(const struct sql_node *node)
{
    return node->kind == SQL_BITS || node->kind == SQL_SUM || node->kind == SQL_PRODUCT ||
           node->kind == SQL_SIGN;
}

static inline bool sql_is_comparison(const struct sql_node *node)
{
    return node->kind == SQL_EQUALITY || node->kind == SQL_ORDER;
}

static inline bool sql_is_literal(const struct sql_node *node)
{
    return node->kind == SQL_NUMBER || node->kind == SQL_TEXT;
}

/* The field's number, in any letter case as SQL takes it; -1 if there is none. */
int sql_field_named(const struct generator *schema, struct sql_word name);

/* The first name that is no field's, without its quotes; its length is 0 if there is none. */
struct sql_word sql_unknown_name(const struct sql_tree *tree);

/* What an SQL_TEXT says, without its quotes. */
void sql_text_value(const struct sql_node *node, struct buffer *text);

/* The field that a literal is tested against by =, !=, IS or IN; NULL if there is none. */
const struct sql_node *sql_tested_field(const struct sql_node *literal);

/* Adds to `texts` each string that the field is tested against. `only_those` is cleared if the
 * field is used in any other way than that and length(field). False if memory ran out. */
bool sql_tested_texts(const struct sql_tree *tree, size_t field, struct map *texts,
                      bool *only_those);

#endif
