#include "analysis/odds/sql/sql_mistakes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct sql_node *right_of(const struct sql_node *node)
{
    return node->first->next;
}

static bool same_words(const struct sql_node *one, const struct sql_node *other)
{
    return one->whole.length == other->whole.length &&
           strncmp(one->whole.start, other->whole.start, one->whole.length) == 0;
}

static double number_of(const struct sql_node *node)
{
    const double size = strtod(node->word.start, NULL);
    return *node->whole.start == '-' ? -size : size;
}

static bool is_integer(const struct sql_node *node)
{
    return node->kind == SQL_NUMBER && strspn(node->word.start, "0123456789") == node->word.length;
}

static bool is_equation(const struct sql_node *node)
{
    return sql_is(node, SQL_EQUALITY, "= == != <>");
}

static bool is_test(const struct sql_node *node)
{
    if (node->kind == SQL_BRACKETS && node->first)
        return is_test(node->first);
    return sql_is_logical(node) || sql_is_comparison(node) || node->kind == SQL_NOT;
}

/* The fields of a rule's draws have no one type, and their schema no name. */
static bool is_typed_field(const struct sql_tree *tree, const struct sql_node *node, bool is_text)
{
    return node->kind == SQL_FIELD && tree->schema->name &&
           tree->schema->fields[node->field].is_text == is_text;
}

/* The last comparison before an operator, or after it, that no brackets or words set apart from it;
 * NULL if there is none. */
static const struct sql_node *comparison_beside(const struct sql_tree *tree,
                                                const struct sql_node *node, bool before)
{
    const struct sql_node *top = node;
    while (top->parent && top->parent->kind >= SQL_EQUALITY && top->parent->kind <= SQL_JOIN)
        top = top->parent;
    const struct sql_node *found = NULL;
    for (const struct sql_node *other = tree->nodes; other < tree->nodes + tree->count; other++) {
        const struct sql_node *above = other;
        while (above && above != top && sql_is_comparison(above))
            above = above->parent;
        if (above == top && sql_is_comparison(other) &&
            (other->word.start < node->word.start) == before)
            found = other;
    }
    return found;
}

/* spe > 4 & spe < 7; spe = 4 || spe = 5; spe = 4 | 5. These bind more tightly than a comparison. */
static bool is_symbol_for_word(const struct sql_tree *tree, const struct sql_node *node)
{
    const bool joins = node->kind == SQL_JOIN;
    if (!joins && !sql_is(node, SQL_BITS, "& |"))
        return false;
    const struct sql_node *before = comparison_beside(tree, node, true);
    const struct sql_node *after = comparison_beside(tree, node, false);
    const struct sql_node *left = node->first;
    const struct sql_node *right = right_of(node);
    if (before && after)
        return true;
    if ((joins || before || after) && (is_test(left) || is_test(right)))
        return true;
    if (before && sql_is_literal(left) && sql_is_literal(right))
        return !sql_word_is(before->word, "like glob");
    if (before && sql_is_literal(left))
        return !joins || left->kind == SQL_NUMBER;
    if (after && left->kind == SQL_FIELD && right->kind == SQL_FIELD)
        return !joins || (right_of(after) && right_of(after)->kind == SQL_NUMBER);
    return false;
}

/* 4 < spe < 7; a = b = 3 */
static bool is_chain(const struct sql_node *node)
{
    if (node->kind == SQL_ORDER)
        return node->first->kind == SQL_ORDER;
    return is_equation(node) && is_equation(node->first) && !sql_is_literal(right_of(node->first));
}

/* spe = 4 OR 5 */
static bool has_bare_value(const struct sql_node *node)
{
    const struct sql_node *value = right_of(node);
    while (value->kind == SQL_AND)
        value = value->first;
    const struct sql_node *test = node->first;
    while (sql_is_logical(test))
        test = right_of(test);
    if (test->kind == SQL_NOT)
        test = test->first;
    if (!sql_is_literal(value))
        return false;
    /* In spe > 4 AND 1, the 1 may well mean true. */
    if (test->kind == SQL_ORDER)
        return node->kind == SQL_OR || !sql_word_is(value->whole, "0 1");
    return sql_is(test, SQL_EQUALITY, "= == != <> is in like glob") && right_of(test);
}

/* spe = (4 OR 5); spe IN (4 OR 5) */
static bool joins_values_in_brackets(const struct sql_node *node)
{
    const struct sql_node *list = node->parent;
    while (list && list->kind == node->kind)
        list = list->parent;
    if (!list || !sql_is_literal(node->first) || !sql_is_literal(right_of(node)))
        return false;
    if (list->kind == SQL_BRACKETS)
        return list->parent && is_equation(list->parent) && right_of(list->parent) == list;
    return sql_is(list, SQL_EQUALITY, "in");
}

/* spe = 4 AND spe = 5; spe != 4 OR spe != 5 */
static bool wants_two_values(const struct sql_node *node)
{
    const struct sql_node *one =
        node->first->kind == node->kind ? right_of(node->first) : node->first;
    const struct sql_node *other = right_of(node);
    const bool is_or = node->kind == SQL_OR;
    if (!is_equation(one) || !is_equation(other) || !same_words(one->first, other->first))
        return false;
    if (one->negated != is_or || other->negated != is_or)
        return false;
    return sql_is_literal(right_of(one)) && sql_is_literal(right_of(other)) &&
           !same_words(right_of(one), right_of(other));
}

/* spe = NULL; spe = ''; beatitude IS NULL */
static bool is_wrong_test_for_empty(const struct sql_tree *tree, const struct sql_node *node)
{
    if (!sql_is(node, SQL_EQUALITY, "= == != <> is isnull notnull null"))
        return false;
    const struct sql_node *right = right_of(node);
    if (!right || right->kind == SQL_NULL)
        return is_equation(node) || is_typed_field(tree, node->first, true);
    return sql_word_is(right->whole, "''") && is_typed_field(tree, node->first, false);
}

/* spe BETWEEN 7 AND 4 */
static bool is_backward_range(const struct sql_node *node)
{
    if (!sql_is(node, SQL_EQUALITY, "between"))
        return false;
    const struct sql_node *low = right_of(node);
    const struct sql_node *high = low->next;
    return low->kind == SQL_NUMBER && high->kind == SQL_NUMBER && number_of(low) > number_of(high);
}

/* spe = 4-7; spe IN (4-7). With spaces around it, the dash is taken as meant. */
static bool is_test_for_dashed_range(const struct sql_node *node)
{
    if (!sql_is(node, SQL_EQUALITY, "= == != <> in"))
        return false;
    const struct sql_node *range = right_of(node);
    if (!range || range->next || !sql_is(range, SQL_SUM, "-"))
        return false;
    const struct sql_node *low = range->first;
    const struct sql_node *high = right_of(range);
    const bool is_spaced = range->whole.length > low->whole.length + 1 + high->whole.length;
    return !is_spaced && is_integer(low) && is_integer(high) && number_of(low) < number_of(high);
}

/* 1/2; 1/value; value/2 > 1.5 */
static bool is_whole_division(const struct sql_node *node)
{
    if (!sql_is(node, SQL_PRODUCT, "/"))
        return false;
    const struct sql_node *top = node->first;
    const struct sql_node *bottom = right_of(node);
    if (!is_integer(bottom) && bottom->kind != SQL_FIELD)
        return false;
    if (is_integer(top) && is_integer(bottom))
        return number_of(top) > 0 && number_of(top) < number_of(bottom);
    if (is_integer(top))
        return number_of(top) == 1;
    const struct sql_node *bound =
        node->next && sql_is_comparison(node->parent) ? node->next : NULL;
    return top->kind == SQL_FIELD && bound && bound->kind == SQL_NUMBER && !is_integer(bound);
}

/* name = 'A%'; name LIKE 'A*'. The % of '50%' is no wildcard. */
static bool has_wrong_wildcard(const struct sql_node *test, struct sql_word text)
{
    if (sql_word_is(test->word, "like"))
        return memchr(text.start, '*', text.length);
    if (!is_equation(test) || text.length <= 3)
        return false;
    const char *last = text.start + text.length - 2;
    return (text.start[1] == '%' || *last == '%') && !isdigit((unsigned char)last[-1]);
}

/* lower(race) = 'Elf' */
static bool has_wrong_case(const struct sql_node *test, struct sql_word text)
{
    if (!is_equation(test) || !sql_is(test->first, SQL_CALL, "lower upper"))
        return false;
    const bool lowers = sql_word_is(test->first->word, "lower");
    for (size_t at = 0; at < text.length; at++)
        if ((lowers ? isupper : islower)((unsigned char)text.start[at]))
            return true;
    return false;
}

const char *sql_mistake_at(const struct sql_tree *tree, const struct sql_node *node, bool is_tested)
{
    if (is_symbol_for_word(tree, node))
        return "& and | work on bits, and || joins texts: write AND or OR";
    if (is_chain(node))
        return "comparisons do not chain: for 4 < a < 7, write 4 < a AND a < 7";
    if (sql_is_logical(node) && (has_bare_value(node) || joins_values_in_brackets(node)))
        return "each side of AND and OR is a condition of its own: for a list, write a IN (4, 5)";
    if (sql_is_logical(node) && wants_two_values(node))
        return "a field has one value at a time: write a IN (4, 5) or a NOT IN (4, 5)";
    if (is_wrong_test_for_empty(tree, node))
        return "an empty number is found only by IS NULL, and an empty text only by = ''";
    if (is_backward_range(node))
        return "BETWEEN takes the lower end first";
    if (is_test_for_dashed_range(node))
        return "a dash subtracts: for a range, write a BETWEEN 4 AND 7";
    if (is_whole_division(node))
        return "whole numbers divide with the remainder dropped: to keep it, write 1.0 * a / b";
    if (is_tested && is_typed_field(tree, node, true))
        return "a text by itself counts as false: compare it with a value, or write a != ''";
    const struct sql_node *text = node->kind == SQL_EQUALITY ? right_of(node) : NULL;
    if (!text || text->kind != SQL_TEXT)
        return NULL;
    if (has_wrong_wildcard(node, text->whole))
        return "a pattern needs LIKE, with % for any text: write a LIKE 'A%'";
    return has_wrong_case(node, text->whole) ? "= minds letter case" : NULL;
}
