#include "analysis/odds/sql/untyped_values.h"

#include <string.h>

void untyped_values_note(struct untyped_values *values, field_set fields, const struct row *row)
{
    for (size_t field = 0; fields >> field; field++) {
        if (!(fields & FIELD_BIT(field)))
            continue;
        const struct value value = row->values[field];
        if (value.text) {
            values->texts |= *value.text ? FIELD_BIT(field) : 0;
            continue;
        }
        values->numbers |= FIELD_BIT(field);
        values->negatives |= value.number < 0 ? FIELD_BIT(field) : 0;
        values->over_one |= value.number > 1 ? FIELD_BIT(field) : 0;
    }
}

static bool held_only_text(const struct untyped_values *values, size_t field)
{
    return values->texts & ~values->numbers & FIELD_BIT(field);
}

/* An untyped field may hold numbers with other options, as at the next step of a sweep. */
static bool is_always_text(const struct untyped_values *values, const struct generator *schema,
                           const struct sql_node *node)
{
    if (node->kind == SQL_FIELD)
        return !schema->fields[node->field].is_untyped && held_only_text(values, node->field);
    if (node->kind == SQL_BRACKETS || node->kind == SQL_COLLATE)
        return node->first && is_always_text(values, schema, node->first);
    return node->kind == SQL_JOIN ||
           (node->kind == SQL_CALL &&
            sql_word_is(node->word, "char lower ltrim replace rtrim substr substring trim upper"));
}

/* A field of numbers is left out, since SQL turns text into a number to compare it with one. */
static bool is_computed_number(const struct sql_node *node)
{
    if (node->kind == SQL_BRACKETS)
        return node->first && is_computed_number(node->first);
    return node->kind == SQL_NUMBER || node->kind == SQL_SIGN ||
           (node->kind >= SQL_BITS && node->kind <= SQL_PRODUCT) ||
           (node->kind == SQL_CALL && sql_word_is(node->word, "abs ceil exp floor instr length ln "
                                                              "log mod pow power round sign sqrt"));
}

/* '10' comes before '9'. One digit may well be meant as a character. */
static bool is_quoted_number(const struct sql_node *node)
{
    return node->kind == SQL_TEXT && node->word.length > 3 &&
           strspn(node->word.start + 1, "0123456789") == node->word.length - 2;
}

static bool puts_in_order(const struct sql_node *node)
{
    return node->kind == SQL_ORDER ||
           (node->kind == SQL_EQUALITY && sql_word_is(node->word, "between")) ||
           (node->kind == SQL_CALL && sql_word_is(node->word, "min max"));
}

/* A field's '10' does equal 10, so only its order is at fault. */
static bool is_compared_with_number(const struct sql_node *text)
{
    const struct sql_node *test = text->parent;
    if (!test || !(puts_in_order(test) ||
                   (test->kind == SQL_EQUALITY && sql_word_is(test->word, "= == != <> is in") &&
                    (text->kind == SQL_CALL || text->kind == SQL_JOIN))))
        return false;
    for (const struct sql_node *other = test->first; other; other = other->next)
        if (is_computed_number(other) || (puts_in_order(test) && is_quoted_number(other)))
            return true;
    return false;
}

static bool takes_for_number(const struct sql_node *node)
{
    return puts_in_order(node) || node->kind == SQL_SIGN ||
           (node->kind >= SQL_BITS && node->kind <= SQL_PRODUCT) ||
           (node->kind == SQL_CALL && sql_word_is(node->word, "abs round"));
}

static void warn_of_text_field(const struct untyped_values *values, const struct sql_tree *tree,
                               const struct sql_node *node, bool is_condition,
                               struct warnings *warnings)
{
    const char *name = tree->schema->fields[node->field].name;
    const struct sql_node *parent = node->parent;
    const struct phrase topic = phrase_of("text in %s", name);
    if (parent ? parent->kind <= SQL_AND || parent->kind == SQL_NOT : is_condition) {
        warnings_add(warnings, topic.text,
                     "%s holds text, which by itself counts as false; compare it with a value, "
                     "or write %s IS NOT NULL.",
                     name, name);
        warnings_doubt(warnings, FULL_DOUBT);
    } else if (!parent || strstr(tree->text, "typeof")) {
        return;
    } else if (held_only_text(values, node->field) && puts_in_order(parent) &&
               !is_compared_with_number(node)) {
        warnings_add(warnings, topic.text, "%s is text, which is put in the order of the alphabet.",
                     name);
    } else if (held_only_text(values, node->field) && parent->kind == SQL_EQUALITY && node->next &&
               (node->next->kind == SQL_NUMBER || sql_word_is(node->next->whole, "true false"))) {
        warnings_add(warnings, topic.text, "%s holds text, which goes in 'single quotes'.", name);
        warnings_doubt(warnings, SOME_DOUBT);
    } else if (takes_for_number(parent)) {
        warnings_add(warnings, topic.text,
                     "%s is text in some outcomes, which SQL orders after the numbers and adds "
                     "as 0; to leave those out, add typeof(%s) = 'integer'.",
                     name, name);
        warnings_doubt(warnings, puts_in_order(parent) ? FULL_DOUBT : NO_DOUBT);
    }
}

/* a OR b = 6; value % 2 = 1 */
static void warn_of_number_field(const struct untyped_values *values, const struct sql_tree *tree,
                                 const struct sql_node *node, struct warnings *warnings)
{
    const char *name = tree->schema->fields[node->field].name;
    const struct sql_node *parent = node->parent;
    const struct phrase topic = phrase_of("numbers in %s", name);
    if (parent->kind <= SQL_AND && (values->over_one & FIELD_BIT(node->field)))
        warnings_add(warnings, topic.text,
                     "Each side of AND and OR is a condition of its own, so %s by itself means "
                     "%s != 0.",
                     name, name);
    else if (parent->kind == SQL_PRODUCT && *parent->word.start == '%' && parent->first == node &&
             (values->negatives & FIELD_BIT(node->field)) && parent->next &&
             parent->parent->kind == SQL_EQUALITY && !sql_word_is(parent->next->whole, "0"))
        warnings_add(warnings, topic.text,
                     "%s can be negative, and in SQL -3 %% 2 is -1; abs(%s) may be meant.", name,
                     name);
    else
        return;
    warnings_doubt(warnings, SOME_DOUBT);
}

bool untyped_values_check(const struct untyped_values *values, const struct sql_tree *tree,
                          bool is_condition, struct warnings *warnings, struct error *error)
{
    for (const struct sql_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (is_always_text(values, tree->schema, node) && is_compared_with_number(node) &&
            !strstr(tree->text, "typeof"))
            return FAIL(error,
                        "in \"%.120s\": %.*s is text, which SQL does not compare as a number; if "
                        "it is digits, write (%.*s) + 0",
                        tree->text, SQL_SHOWN(node->whole), SQL_SHOWN(node->whole));
        if (node->kind == SQL_FIELD && tree->schema->fields[node->field].is_untyped &&
            (values->texts & FIELD_BIT(node->field)))
            warn_of_text_field(values, tree, node, is_condition, warnings);
        else if (node->kind == SQL_FIELD && node->parent)
            warn_of_number_field(values, tree, node, warnings);
    }
    return true;
}
