/* Precedence climbing over SQLite's grammar: https://sqlite.org/lang_expr.html. */
#include "analysis/odds/sql/sql_tree.h"

#include <stdlib.h>
#include <string.h>

struct sql_parser {
    struct sql_tree *tree;
    struct sql_word word; /* the next one */
    const char *end;      /* of the last one taken */
    size_t room;
    bool failed;
};

static void advance(struct sql_parser *parser)
{
    parser->end = parser->word.start + parser->word.length;
    parser->word = sql_next_word(parser->word);
}

static bool take(struct sql_parser *parser, const char *words)
{
    if (!sql_word_is(parser->word, words))
        return false;
    advance(parser);
    return true;
}

static void expect(struct sql_parser *parser, const char *words)
{
    if (!take(parser, words))
        parser->failed = true;
}

/* Takes the next word as a new node's own. */
static struct sql_node *open_node(struct sql_parser *parser, enum sql_kind kind)
{
    struct sql_tree *tree = parser->tree;
    if (!parser->word.length || tree->count + 1 == parser->room)
        parser->failed = true;
    /* After a failure, the last node is handed out again and again, and is never linked. */
    struct sql_node *node = &tree->nodes[parser->failed ? parser->room - 1 : tree->count++];
    *node = (struct sql_node){.kind = kind, .whole = parser->word, .word = parser->word};
    advance(parser);
    return node;
}

static struct sql_node *close_node(const struct sql_parser *parser, struct sql_node *node)
{
    node->whole.length = (size_t)(parser->end - node->whole.start);
    return node;
}

static void adopt(const struct sql_parser *parser, struct sql_node *parent, struct sql_node *child)
{
    if (parser->failed)
        return;
    struct sql_node **place = &parent->first;
    while (*place)
        place = &(*place)->next;
    *place = child;
    child->parent = parent;
}

static struct sql_node *parse(struct sql_parser *parser, enum sql_kind loosest);

static void parse_into(struct sql_parser *parser, struct sql_node *parent, enum sql_kind loosest)
{
    adopt(parser, parent, parse(parser, loosest));
}

/* What follows an opening bracket. */
static void parse_list(struct sql_parser *parser, struct sql_node *parent)
{
    (void)take(parser, "distinct all");
    if (take(parser, ")"))
        return;
    do
        parse_into(parser, parent, SQL_OR);
    while (!parser->failed && take(parser, ","));
    expect(parser, ")");
}

static void parse_case(struct sql_parser *parser, struct sql_node *node)
{
    (void)take(parser, "when");
    do
        parse_into(parser, node, SQL_OR);
    while (!parser->failed && take(parser, "when then else"));
    expect(parser, "end");
}

static void parse_cast(struct sql_parser *parser, struct sql_node *node)
{
    parse_into(parser, node, SQL_OR);
    for (size_t depth = 1; depth && parser->word.length; advance(parser)) {
        if (sql_word_is(parser->word, "("))
            depth++;
        if (sql_word_is(parser->word, ")"))
            depth--;
    }
}

static struct sql_word without_quotes(struct sql_word name)
{
    if (name.length > 2 && strchr("'\"`[", *name.start))
        return (struct sql_word){name.start + 1, name.length - 2};
    return name;
}

int sql_field_named(const struct generator *schema, struct sql_word name)
{
    for (size_t field = schema->field_count; field-- > 0;)
        if (sql_word_is(name, schema->fields[field].name))
            return (int)field;
    return -1;
}

static void resolve_name(const struct generator *schema, struct sql_node *node)
{
    const int field = sql_field_named(schema, without_quotes(node->word));
    if (field < 0)
        return;
    node->kind = SQL_FIELD;
    node->field = (size_t)field;
}

static struct sql_node *parse_operand(struct sql_parser *parser)
{
    struct sql_node *node = open_node(parser, SQL_OTHER);
    const struct sql_word word = node->word;
    if (parser->failed)
        return node;
    if (sql_word_is_number(word)) {
        node->kind = SQL_NUMBER;
    } else if (sql_word_is(word, "- +") && sql_word_is_number(parser->word)) {
        node->kind = SQL_NUMBER;
        node->word = parser->word;
        advance(parser);
    } else if (sql_word_is(word, "- + ~")) {
        node->kind = SQL_SIGN;
        parse_into(parser, node, SQL_SIGN);
    } else if (sql_word_is(word, "not")) {
        node->kind = SQL_NOT;
        parse_into(parser, node, SQL_EQUALITY);
    } else if (sql_word_is(word, "(")) {
        node->kind = SQL_BRACKETS;
        parse_list(parser, node);
    } else if (sql_word_is(word, "case")) {
        parse_case(parser, node);
    } else if (sql_word_is(word, "cast") && take(parser, "(")) {
        parse_cast(parser, node);
    } else if (take(parser, "(")) {
        node->kind = SQL_CALL;
        parse_list(parser, node);
    } else if (sql_word_is(word, "null")) {
        node->kind = SQL_NULL;
    } else if (*word.start == '\'' && !sql_word_is(parser->word, ".")) {
        node->kind = SQL_TEXT;
    } else {
        for (; take(parser, "."); advance(parser))
            node->word = parser->word;
        resolve_name(parser->tree->schema, node);
    }
    return close_node(parser, node);
}

/* SQL_OTHER if the word is no operator. */
static enum sql_kind operator_kind(struct sql_word word)
{
    static const char *const words[] = {[SQL_OR] = "or",
                                        [SQL_AND] = "and",
                                        [SQL_EQUALITY] =
                                            "= == != <> is not in like glob between isnull notnull",
                                        [SQL_ORDER] = "< <= > >=",
                                        [SQL_BITS] = "& | << >>",
                                        [SQL_SUM] = "+ -",
                                        [SQL_PRODUCT] = "* / %",
                                        [SQL_JOIN] = "||",
                                        [SQL_COLLATE] = "collate"};
    for (size_t kind = 0; kind < COUNT_OF(words); kind++)
        if (sql_word_is(word, words[kind]))
            return (enum sql_kind)kind;
    return SQL_OTHER;
}

/* What follows an operator's first word. */
static void parse_rest(struct sql_parser *parser, struct sql_node *node)
{
    node->negated = sql_word_is(node->word, "!= <> not notnull");
    if (sql_word_is(node->word, "not")) {
        node->word = parser->word;
        advance(parser);
    } else if (sql_word_is(node->word, "is")) {
        node->negated = take(parser, "not");
        if (take(parser, "distinct") && take(parser, "from"))
            node->negated = !node->negated;
    }
    if (node->kind == SQL_COLLATE) {
        advance(parser);
    } else if (sql_word_is(node->word, "in")) {
        expect(parser, "(");
        parse_list(parser, node);
    } else if (sql_word_is(node->word, "between")) {
        parse_into(parser, node, SQL_EQUALITY);
        expect(parser, "and");
        parse_into(parser, node, SQL_ORDER);
    } else if (!sql_word_is(node->word, "isnull notnull null")) {
        parse_into(parser, node, node->kind + 1);
        if (sql_word_is(node->word, "like") && take(parser, "escape"))
            parse_into(parser, node, SQL_ORDER);
    }
}

static struct sql_node *parse(struct sql_parser *parser, enum sql_kind loosest)
{
    struct sql_node *left = parse_operand(parser);
    for (;;) {
        const enum sql_kind kind = operator_kind(parser->word);
        if (parser->failed || kind == SQL_OTHER || kind < loosest)
            return left;
        struct sql_node *node = open_node(parser, kind);
        node->whole.start = left->whole.start;
        adopt(parser, node, left);
        parse_rest(parser, node);
        left = close_node(parser, node);
    }
}

bool sql_tree_parse(struct sql_tree *tree, const struct generator *schema, const char *sql,
                    struct error *error)
{
    struct sql_parser parser = {.tree = tree, .room = strlen(sql) + 2};
    *tree = (struct sql_tree){
        .text = strdup(sql), .schema = schema, .nodes = calloc(parser.room, sizeof *tree->nodes)};
    if (!tree->text || !tree->nodes)
        return FAIL_MEMORY(error);
    parser.word = sql_next_word((struct sql_word){tree->text, 0});
    tree->root = parse(&parser, SQL_OR);
    return (!parser.failed && !parser.word.length) ||
           FAIL(error, "it cannot be read from '%.20s' on", parser.word.start);
}

void sql_tree_free(struct sql_tree *tree)
{
    free(tree->text);
    free(tree->nodes);
    *tree = (struct sql_tree){0};
}

struct sql_word sql_unknown_name(const struct sql_tree *tree)
{
    for (const struct sql_node *node = tree->nodes; node < tree->nodes + tree->count; node++)
        if (node->kind == SQL_OTHER && !node->first && sql_word_is_name(node->word) &&
            !sql_word_is(node->word, "true false"))
            return without_quotes(node->word);
    return (struct sql_word){tree->text, 0};
}

void sql_text_value(const struct sql_node *node, struct buffer *text)
{
    buffer_clear(text);
    for (size_t at = 1; at + 1 < node->word.length; at += node->word.start[at] == '\'' ? 2 : 1)
        buffer_add_char(text, node->word.start[at]);
}

const struct sql_node *sql_tested_field(const struct sql_node *literal)
{
    const struct sql_node *test = literal->parent;
    if (!test || !sql_is(test, SQL_EQUALITY, "= == != <> is in"))
        return NULL;
    if (test->first == literal && sql_word_is(test->word, "in"))
        return NULL;
    const struct sql_node *other = test->first == literal ? literal->next : test->first;
    return other->kind == SQL_FIELD ? other : NULL;
}

static bool is_only_tested(const struct sql_node *field)
{
    const struct sql_node *parent = field->parent;
    if (!parent)
        return false;
    if (parent->kind == SQL_CALL)
        return sql_word_is(parent->word, "length");
    for (const struct sql_node *other = parent->first; other; other = other->next)
        if (other != field && (other->kind != SQL_TEXT || sql_tested_field(other) != field))
            return false;
    return parent->kind == SQL_EQUALITY;
}

bool sql_tested_texts(const struct sql_tree *tree, size_t field, struct map *texts,
                      bool *only_those)
{
    struct buffer text = {0};
    bool ok = true;
    for (const struct sql_node *node = tree->nodes; ok && node < tree->nodes + tree->count;
         node++) {
        if (node->kind == SQL_FIELD && node->field == field && !is_only_tested(node))
            *only_those = false;
        const struct sql_node *tested = node->kind == SQL_TEXT ? sql_tested_field(node) : NULL;
        if (!tested || tested->field != field)
            continue;
        sql_text_value(node, &text);
        ok = !text.failed && map_insert(texts, buffer_text(&text), text.length, NULL);
    }
    buffer_free(&text);
    return ok;
}
