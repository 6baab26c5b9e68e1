/* Each finder knows one kind of slip, and mends it with one edit. The mended text is read again
 * until nothing is left to mend. */
#include "analysis/odds/sql/sql_lint.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EDITS = 32, LONGEST_MENDED = 8000 };

struct slip {
    const struct sql_tree *tree;
    bool is_condition;
    const char *reason;
    struct sql_word replaced;
    struct buffer replacement;
};

typedef bool slip_finder(const struct sql_node *node, struct slip *slip);

static bool mend(struct slip *slip, const char *reason, struct sql_word replaced,
                 const char *format, ...) PRINTF_LIKE(4, 5);

static bool mend(struct slip *slip, const char *reason, struct sql_word replaced,
                 const char *format, ...)
{
    slip->reason = reason;
    slip->replaced = replaced;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&slip->replacement, format, arguments);
    va_end(arguments);
    return true;
}

static const struct sql_node *right_of(const struct sql_node *node)
{
    return node->first->next;
}

static struct sql_word stretch(const char *start, const char *end)
{
    return (struct sql_word){start, (size_t)(end - start)};
}

static const char *end_of(const struct sql_node *node)
{
    return node->whole.start + node->whole.length;
}

/* An operator, with the spaces around it. */
static struct sql_word gap_in(const struct sql_node *node)
{
    return stretch(end_of(node->first), right_of(node)->whole.start);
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
    return node->kind == SQL_EQUALITY && sql_word_is(node->word, "= == != <>");
}

static bool is_test(const struct sql_node *node)
{
    if (node->kind == SQL_BRACKETS && node->first)
        return is_test(node->first);
    return node->kind <= SQL_ORDER || node->kind == SQL_NOT;
}

/* The fields of a rule's draws have no one type, and their schema no name. */
static bool is_typed_field(const struct sql_node *node, const struct slip *slip, bool is_text)
{
    const struct generator *schema = slip->tree->schema;
    return node->kind == SQL_FIELD && schema->name &&
           schema->fields[node->field].is_text == is_text;
}

/* spe > 4 & spe < 7; spe = 4 || spe = 5; spe = 4 | 5. These bind more tightly than a comparison. */
static bool find_symbol_for_word(const struct sql_node *node, struct slip *slip)
{
    if ((node->kind != SQL_BITS && node->kind != SQL_JOIN) || !sql_word_is(node->word, "& | ||"))
        return false;
    const struct sql_node *top = node;
    while (top->parent && top->parent->kind >= SQL_EQUALITY && top->parent->kind <= SQL_JOIN)
        top = top->parent;
    /* The comparisons on either side that no brackets or words set apart from it. */
    const struct sql_node *before = NULL;
    const struct sql_node *after = NULL;
    for (size_t at = 0; at < slip->tree->count; at++) {
        const struct sql_node *other = &slip->tree->nodes[at];
        const struct sql_node *above = other;
        while (above && above != top && sql_is_comparison(above))
            above = above->parent;
        if (above == top && sql_is_comparison(other))
            *(other->word.start < node->word.start ? &before : &after) = other;
    }
    const struct sql_node *left = node->first;
    const struct sql_node *right = right_of(node);
    const bool joins = node->kind == SQL_JOIN;
    const bool compared = before || after;
    bool slipped = (before && after) || ((joins || compared) && (is_test(left) || is_test(right)));
    if (before && sql_is_literal(left) && sql_is_literal(right))
        slipped = slipped || !sql_word_is(before->word, "like glob");
    else if (before && sql_is_literal(left))
        slipped = slipped || !joins || left->kind == SQL_NUMBER;
    else if (after && left->kind == SQL_FIELD && right->kind == SQL_FIELD)
        slipped = slipped || !joins || (right_of(after) && right_of(after)->kind == SQL_NUMBER);
    return slipped && mend(slip, "& and | work on bits, and || joins texts", gap_in(node),
                           *node->word.start == '&' ? " AND " : " OR ");
}

/* 4 < spe < 7 */
static bool find_chain(const struct sql_node *node, struct slip *slip)
{
    const struct sql_node *left = node->first;
    const bool chained = (node->kind == SQL_ORDER && left->kind == SQL_ORDER) ||
                         (is_equation(node) && is_equation(left));
    if (!chained || (sql_is_literal(right_of(left)) && node->kind != SQL_ORDER))
        return false;
    const struct sql_node *shared = sql_is_literal(right_of(left)) ? left->first : right_of(left);
    return mend(slip, "comparisons do not chain", stretch(end_of(left), end_of(left)), " AND %.*s",
                SQL_SHOWN(shared->whole));
}

/* The last operand of the ANDs and ORs that come before the node's own operator. */
static const struct sql_node *test_before(const struct sql_node *node)
{
    const struct sql_node *test = node->first;
    while (test->kind == SQL_AND || test->kind == SQL_OR)
        test = right_of(test);
    return test;
}

/* spe = 4 OR 5 */
static bool find_bare_value(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_AND && node->kind != SQL_OR)
        return false;
    const struct sql_node *value = right_of(node);
    while (value->kind == SQL_AND)
        value = value->first;
    const struct sql_node *test = test_before(node);
    if (test->kind == SQL_NOT)
        test = test->first;
    if (!sql_is_literal(value) || !sql_is_comparison(test) || !right_of(test))
        return false;
    static const char reason[] = "each side of AND and OR is a condition of its own";
    if (sql_word_is(test->word, "in"))
        return mend(slip, reason, stretch(end_of(test) - 1, end_of(value)), ", %.*s)",
                    SQL_SHOWN(value->whole));
    if (is_equation(test) && sql_is_literal(right_of(test)))
        return mend(slip, reason, stretch(end_of(test->first), end_of(value)), " %sIN (%.*s, %.*s)",
                    test->negated ? "NOT " : "", SQL_SHOWN(right_of(test)->whole),
                    SQL_SHOWN(value->whole));
    if (!sql_word_is(test->word, "= == != <> is like glob < <= > >=") ||
        (node->kind == SQL_AND && test->kind == SQL_ORDER && sql_word_is(value->whole, "0 1")))
        return false;
    return mend(slip, reason, value->whole, "%.*s%.*s",
                SQL_SHOWN(stretch(test->whole.start, right_of(test)->whole.start)),
                SQL_SHOWN(value->whole));
}

/* spe = (4 OR 5); spe IN (4 OR 5) */
static bool find_values_in_brackets(const struct sql_node *node, struct slip *slip)
{
    if ((node->kind != SQL_OR && node->kind != SQL_AND) || !sql_is_literal(node->first) ||
        !sql_is_literal(right_of(node)))
        return false;
    const struct sql_node *list = node->parent;
    while (list && list->kind == node->kind)
        list = list->parent;
    static const char reason[] = "a list of values has commas, and follows IN";
    if (list && list->kind == SQL_EQUALITY && sql_word_is(list->word, "in"))
        return mend(slip, reason, gap_in(node), ", ");
    const struct sql_node *test = list && list->kind == SQL_BRACKETS ? list->parent : NULL;
    return test && is_equation(test) && right_of(test) == list &&
           mend(slip, reason, gap_in(test), test->negated ? " NOT IN " : " IN ");
}

/* spe = 4 AND spe = 5; spe != 4 OR spe != 5 */
static bool find_and_for_or(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_AND && node->kind != SQL_OR)
        return false;
    const struct sql_node *one =
        node->first->kind == node->kind ? right_of(node->first) : node->first;
    const struct sql_node *other = right_of(node);
    const bool is_or = node->kind == SQL_OR;
    if (!is_equation(one) || !is_equation(other) || one->negated != is_or ||
        other->negated != is_or || !same_words(one->first, other->first) ||
        !sql_is_literal(right_of(one)) || !sql_is_literal(right_of(other)) ||
        same_words(right_of(one), right_of(other)))
        return false;
    const bool is_alone =
        node->first == one && (!node->parent || node->parent->kind == SQL_BRACKETS);
    return mend(slip, "a field has one value at a time", stretch(one->whole.start, end_of(other)),
                is_alone ? "%.*s %s %.*s" : "(%.*s %s %.*s)", SQL_SHOWN(one->whole),
                is_or ? "AND" : "OR", SQL_SHOWN(other->whole));
}

/* spe = NULL; spe = ''; beatitude IS NULL */
static bool find_wrong_empty(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_EQUALITY || !sql_word_is(node->word, "= == != <> is isnull notnull null"))
        return false;
    const struct sql_node *right = right_of(node);
    const bool names_null = !right || right->kind == SQL_NULL;
    const struct sql_word rest = stretch(end_of(node->first), end_of(node));
    if (names_null && is_typed_field(node->first, slip, true))
        return mend(slip, "an empty text is '', and never NULL", rest,
                    node->negated ? " != ''" : " = ''");
    const bool slipped =
        names_null ? is_equation(node)
                   : sql_word_is(right->whole, "''") && is_typed_field(node->first, slip, false);
    return slipped && mend(slip, "only IS NULL finds an empty number", rest,
                           node->negated ? " IS NOT NULL" : " IS NULL");
}

/* spe BETWEEN 7 AND 4 */
static bool find_backward_range(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_EQUALITY || !sql_word_is(node->word, "between"))
        return false;
    const struct sql_node *low = right_of(node);
    const struct sql_node *high = low->next;
    return low->kind == SQL_NUMBER && high->kind == SQL_NUMBER &&
           number_of(low) > number_of(high) &&
           mend(slip, "BETWEEN takes the lower end first", stretch(low->whole.start, end_of(high)),
                "%.*s AND %.*s", SQL_SHOWN(high->whole), SQL_SHOWN(low->whole));
}

/* spe = 4-7; spe IN (4-7) */
static bool find_dash_range(const struct sql_node *node, struct slip *slip)
{
    const struct sql_node *test = node->parent;
    if (node->kind != SQL_SUM || !sql_word_is(gap_in(node), "-") || !test ||
        test->kind != SQL_EQUALITY || !sql_word_is(test->word, "= == != <> in") ||
        right_of(test) != node || node->next)
        return false;
    const struct sql_node *low = node->first;
    const struct sql_node *high = right_of(node);
    return is_integer(low) && is_integer(high) && number_of(low) < number_of(high) &&
           mend(slip, "a dash subtracts", stretch(end_of(test->first), end_of(test)),
                " %sBETWEEN %.*s AND %.*s", test->negated ? "NOT " : "", SQL_SHOWN(low->whole),
                SQL_SHOWN(high->whole));
}

/* 1/2; 1/value; value/2 > 1.5 */
static bool find_whole_division(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_PRODUCT || *node->word.start != '/')
        return false;
    const struct sql_node *top = node->first;
    const struct sql_node *bottom = right_of(node);
    const struct sql_node *bound =
        node->parent && sql_is_comparison(node->parent) ? node->next : NULL;
    static const char reason[] = "whole numbers divide with the remainder dropped";
    if (is_integer(top) &&
        (is_integer(bottom) ? number_of(top) > 0 && number_of(top) < number_of(bottom)
                            : number_of(top) == 1 && bottom->kind == SQL_FIELD))
        return mend(slip, reason, top->whole, "%.*s.0", SQL_SHOWN(top->whole));
    return top->kind == SQL_FIELD && (is_integer(bottom) || bottom->kind == SQL_FIELD) && bound &&
           bound->kind == SQL_NUMBER && !is_integer(bound) &&
           mend(slip, reason, top->whole, "1.0 * %.*s", SQL_SHOWN(top->whole));
}

/* name = 'A%'; name LIKE 'A*'; lower(race) = 'Elf' */
static bool find_wrong_text(const struct sql_node *node, struct slip *slip)
{
    if (node->kind != SQL_EQUALITY || !right_of(node) || right_of(node)->kind != SQL_TEXT)
        return false;
    const struct sql_word text = right_of(node)->whole;
    const struct sql_node *subject = node->first;
    if (is_equation(node) && text.length > 3 &&
        (text.start[1] == '%' || text.start[text.length - 2] == '%') &&
        !isdigit((unsigned char)text.start[text.length - 3]))
        return mend(slip, "only LIKE takes a pattern", gap_in(node),
                    node->negated ? " NOT LIKE " : " LIKE ");
    const bool is_like = sql_word_is(node->word, "like");
    const bool folds =
        is_equation(node) && subject->kind == SQL_CALL && sql_word_is(subject->word, "lower upper");
    for (const char *at = text.start; at < text.start + text.length; at++) {
        const int byte = (unsigned char)*at;
        if (is_like && byte == '*')
            return mend(slip, "LIKE takes % for any text", stretch(at, at + 1), "%%");
        const int folded = sql_word_is(subject->word, "lower") ? tolower(byte) : toupper(byte);
        if (folds && folded != byte)
            return mend(slip, "= minds letter case", stretch(at, at + 1), "%c", folded);
    }
    return false;
}

/* --where beatitude; a text that is no number counts as false. */
static bool find_text_as_condition(const struct sql_node *node, struct slip *slip)
{
    const struct sql_node *parent = node->parent;
    const bool is_tested =
        parent ? parent->kind <= SQL_AND || parent->kind == SQL_NOT : slip->is_condition;
    return is_tested && is_typed_field(node, slip, true) &&
           mend(slip, "a text by itself counts as false", node->whole, "%.*s != ''",
                SQL_SHOWN(node->whole));
}

static bool find_slip(struct slip *slip)
{
    /* The first kinds change how the rest is read, so they are mended first. */
    static slip_finder *const finders[] = {
        find_symbol_for_word, find_chain,       find_values_in_brackets, find_bare_value,
        find_and_for_or,      find_wrong_empty, find_backward_range,     find_dash_range,
        find_whole_division,  find_wrong_text,  find_text_as_condition};
    for (size_t kind = 0; kind < COUNT_OF(finders); kind++)
        for (size_t at = 0; at < slip->tree->count; at++)
            if (finders[kind](&slip->tree->nodes[at], slip))
                return true;
    return false;
}

void sql_lint(const struct sql_tree *tree, bool is_condition, const char *topic,
              struct warnings *warnings)
{
    struct slip slip = {.tree = tree, .is_condition = is_condition};
    struct sql_tree mended_tree = {0};
    struct buffer mended = {0};
    const char *reason = NULL;
    for (size_t edits = 0; edits < MOST_EDITS && mended.length < LONGEST_MENDED && find_slip(&slip);
         edits++) {
        reason = reason ? reason : slip.reason;
        buffer_clear(&mended);
        buffer_printf(&mended, "%.*s%s%s", SQL_SHOWN(stretch(slip.tree->text, slip.replaced.start)),
                      buffer_text(&slip.replacement), slip.replaced.start + slip.replaced.length);
        buffer_clear(&slip.replacement);
        sql_tree_free(&mended_tree);
        struct error ignored;
        if (!sql_tree_parse(&mended_tree, tree->schema, buffer_text(&mended), &ignored))
            break;
        slip.tree = &mended_tree;
    }
    if (reason) {
        warnings_add(warnings, topic, "Warning: in SQL, %s. For \"%s\", did you mean \"%s\"?",
                     reason, tree->text, buffer_text(&mended));
        warnings_doubt(warnings, FULL_DOUBT);
    }
    if (mended.failed || slip.replacement.failed)
        warnings->failed = true;
    sql_tree_free(&mended_tree);
    buffer_free(&mended);
    buffer_free(&slip.replacement);
}
