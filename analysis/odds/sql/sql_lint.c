#include "analysis/odds/sql/sql_lint.h"

#include <string.h>

#include "analysis/odds/sql/sql_mistakes.h"

struct lint {
    const struct sql_tree *tree;
    const struct expression_notes *notes;
    const struct seen_values *seen;
    struct warnings *warnings;
    bool minds_types; /* the expression calls typeof, so its author knows that they are mixed */
    /* The fields whose empty values may be counted in a surprising way, and those that the
     * expression itself tests for being empty. */
    field_set surprising_if_empty, tested_for_empty;
};

/* Whether the node's value is taken as true or false. */
static bool is_tested(const struct lint *lint, const struct sql_node *node)
{
    if (!node->parent)
        return lint->notes->is_condition;
    return sql_is_logical(node->parent) || node->parent->kind == SQL_NOT;
}

static bool held_only_text(const struct lint *lint, const struct sql_node *field)
{
    return lint->seen->had_text & ~lint->seen->had_number & FIELD_BIT(field->field);
}

/* An untyped field may hold numbers with other options, as at the next step of a sweep. */
static bool is_always_text(const struct lint *lint, const struct sql_node *node)
{
    if (node->kind == SQL_FIELD)
        return !lint->tree->schema->fields[node->field].is_untyped && held_only_text(lint, node);
    if (node->kind == SQL_BRACKETS || node->kind == SQL_COLLATE)
        return node->first && is_always_text(lint, node->first);
    return node->kind == SQL_JOIN ||
           sql_is(node, SQL_CALL, "char lower ltrim replace rtrim substr substring trim upper");
}

/* A field of numbers is left out, since SQL turns text into a number to compare it with one. */
static bool is_computed_number(const struct sql_node *node)
{
    if (node->kind == SQL_BRACKETS)
        return node->first && is_computed_number(node->first);
    return node->kind == SQL_NUMBER || sql_is_numeric_operator(node) ||
           sql_is(node, SQL_CALL,
                  "abs ceil exp floor instr length ln log mod pow power round sign sqrt");
}

/* '10' comes before '9'. One digit may well be meant as a character. */
static bool is_quoted_number(const struct sql_node *node)
{
    return node->kind == SQL_TEXT && node->word.length > 3 &&
           strspn(node->word.start + 1, "0123456789") == node->word.length - 2;
}

static bool puts_in_order(const struct sql_node *node)
{
    return node->kind == SQL_ORDER || sql_is(node, SQL_EQUALITY, "between") ||
           sql_is(node, SQL_CALL, "min max");
}

/* A field's '10' does equal 10, so only its order is at fault. A computed '10' does not. */
static bool is_compared_with_number(const struct sql_node *text)
{
    const struct sql_node *test = text->parent;
    if (!test)
        return false;
    const bool is_computed = text->kind == SQL_CALL || text->kind == SQL_JOIN;
    if (!puts_in_order(test) && !(is_computed && sql_is(test, SQL_EQUALITY, "= == != <> is in")))
        return false;
    for (const struct sql_node *other = test->first; other; other = other->next)
        if (is_computed_number(other) || (puts_in_order(test) && is_quoted_number(other)))
            return true;
    return false;
}

/* For an untyped field, as a Lua model's are, that has held text. */
static void check_text_field(const struct lint *lint, const struct sql_node *node, const char *name)
{
    struct warnings *warnings = lint->warnings;
    const struct sql_node *parent = node->parent;
    const struct phrase topic = phrase_of("text in %s", name);
    if (is_tested(lint, node)) {
        warnings_add(warnings, topic.text,
                     "%s holds text, which by itself counts as false; compare it with a value, "
                     "or write %s IS NOT NULL.",
                     name, name);
        warnings_doubt(warnings, FULL_DOUBT);
        return;
    }
    if (!parent || lint->minds_types)
        return;
    const bool meets_number = node->next && (node->next->kind == SQL_NUMBER ||
                                             sql_word_is(node->next->whole, "true false"));
    if (held_only_text(lint, node) && puts_in_order(parent) && !is_compared_with_number(node)) {
        warnings_add(warnings, topic.text, "%s is text, which is put in the order of the alphabet.",
                     name);
    } else if (held_only_text(lint, node) && parent->kind == SQL_EQUALITY && meets_number) {
        warnings_add(warnings, topic.text, "%s holds text, which goes in 'single quotes'.", name);
        warnings_doubt(warnings, SOME_DOUBT);
    } else if (puts_in_order(parent) || sql_is_numeric_operator(parent) ||
               sql_is(parent, SQL_CALL, "abs round")) {
        warnings_add(warnings, topic.text,
                     "%s is text in some outcomes, which SQL orders after the numbers and adds "
                     "as 0; to leave those out, add typeof(%s) = 'integer'.",
                     name, name);
        warnings_doubt(warnings, puts_in_order(parent) ? FULL_DOUBT : NO_DOUBT);
    }
}

/* a OR b = 6; value % 2 = 1 */
static void check_number_field(const struct lint *lint, const struct sql_node *node,
                               const char *name)
{
    const struct sql_node *parent = node->parent;
    const struct phrase topic = phrase_of("numbers in %s", name);
    if (sql_is_logical(parent) && (lint->seen->had_over_one & FIELD_BIT(node->field))) {
        warnings_add(lint->warnings, topic.text,
                     "Each side of AND and OR is a condition of its own, so %s by itself means "
                     "%s != 0.",
                     name, name);
        warnings_doubt(lint->warnings, SOME_DOUBT);
    }
    if (!sql_is(parent, SQL_PRODUCT, "%") || parent->first != node || !parent->next)
        return;
    if (parent->parent->kind == SQL_EQUALITY && !sql_word_is(parent->next->whole, "0") &&
        (lint->seen->had_negative & FIELD_BIT(node->field))) {
        warnings_add(lint->warnings, topic.text,
                     "%s can be negative, and in SQL -3 %% 2 is -1; abs(%s) may be meant.", name,
                     name);
        warnings_doubt(lint->warnings, SOME_DOUBT);
    }
}

static bool tests_for_empty(const struct sql_node *test)
{
    if (test->kind != SQL_EQUALITY)
        return false;
    for (const struct sql_node *operand = test->first; operand; operand = operand->next)
        if (operand->kind == SQL_NULL || sql_word_is(operand->whole, "''"))
            return true;
    return sql_word_is(test->word, "isnull notnull null");
}

/* SQL counts an empty text as unequal to any other, and leaves an empty number out. That surprises
 * under a negation, and where an empty number may be taken for 0: in a sum, or below a bound. */
static bool may_surprise_if_empty(const struct sql_node *field)
{
    const struct sql_node *parent = field->parent;
    for (const struct sql_node *above = parent; above; above = above->parent)
        if (above->negated || above->kind == SQL_NOT)
            return true;
    if (parent->kind == SQL_ORDER)
        return *parent->word.start == (parent->first == field ? '<' : '>');
    if (parent->kind == SQL_EQUALITY)
        return field->next && sql_word_is(field->next->whole, "0");
    return parent->kind == SQL_SUM;
}

static void check_field(struct lint *lint, const struct sql_node *node)
{
    const struct field *field = &lint->tree->schema->fields[node->field];
    if (field->is_untyped && (lint->seen->had_text & FIELD_BIT(node->field)))
        check_text_field(lint, node, field->name);
    else if (node->parent)
        check_number_field(lint, node, field->name);
    if (node->parent && tests_for_empty(node->parent))
        lint->tested_for_empty |= FIELD_BIT(node->field);
    else if (node->parent && may_surprise_if_empty(node))
        lint->surprising_if_empty |= FIELD_BIT(node->field);
}

static void warn_of_empty_values(const struct lint *lint, const char *topic)
{
    const struct sql_tree *tree = lint->tree;
    const field_set watched = lint->surprising_if_empty & ~lint->tested_for_empty;
    for (size_t at = 0; at < tree->schema->field_count; at++) {
        const struct field *field = &tree->schema->fields[at];
        const struct phrase own_topic = phrase_of("%s: empty %s", topic, field->name);
        if (field->is_text && (watched & lint->notes->empty_when_true & FIELD_BIT(at)))
            warnings_add(
                lint->warnings, own_topic.text,
                "Outcomes whose %s is empty count for \"%s\"; to leave them out, add AND %s != ''.",
                field->name, tree->text, field->name);
        if (!field->is_text && (watched & lint->notes->empty_when_null & FIELD_BIT(at)))
            warnings_add(lint->warnings, own_topic.text,
                         "Outcomes whose %s is empty do not count for \"%s\"; to count them, add "
                         "OR %s IS NULL.",
                         field->name, tree->text, field->name);
    }
}

/* A topic keeps only its first warning, so an expression gets one of these at most. */
static void warn_of_meaning(const struct lint *lint, const char *topic)
{
    const struct sql_tree *tree = lint->tree;
    bool rounds = false;
    for (const struct sql_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        rounds = rounds || sql_is(node, SQL_CALL, "ceil floor round");
        const char *mistake = sql_mistake_at(tree, node, is_tested(lint, node));
        if (!mistake)
            continue;
        warnings_add(lint->warnings, topic,
                     "Warning: \"%s\" may not mean what it seems to. In SQL, %s.", tree->text,
                     mistake);
        warnings_doubt(lint->warnings, FULL_DOUBT);
    }
    if (!lint->notes->dropped_remainder)
        return;
    warnings_add(lint->warnings, topic,
                 "Whole numbers divide with the remainder dropped, which changes \"%s\"; to keep "
                 "it, write 1.0 * a / b.",
                 tree->text);
    /* Dropping it is often meant in a value to group by, but not in a test, nor before rounding. */
    if (lint->notes->is_condition || rounds)
        warnings_doubt(lint->warnings, SOME_DOUBT);
}

bool sql_lint(const struct expression *expression, const struct seen_values *seen,
              const char *topic, struct warnings *warnings, struct error *error)
{
    const struct sql_tree *tree = expression_tree(expression);
    struct lint lint = {.tree = tree,
                        .notes = expression_notes(expression),
                        .seen = seen,
                        .warnings = warnings,
                        .minds_types = strstr(tree->text, "typeof") != NULL};
    warn_of_meaning(&lint, topic);
    if (!seen_values_visit(seen, tree, named_text_warn, warnings, error))
        return false;
    for (const struct sql_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (!lint.minds_types && is_always_text(&lint, node) && is_compared_with_number(node))
            return FAIL(error,
                        "in \"%.120s\": %.*s is text, which SQL does not compare as a number; if "
                        "it is digits, write (%.*s) + 0",
                        tree->text, SQL_SHOWN(node->whole), SQL_SHOWN(node->whole));
        if (node->kind == SQL_FIELD)
            check_field(&lint, node);
    }
    warn_of_empty_values(&lint, topic);
    return true;
}
