#include "analysis/odds/sql/empty_values.h"

/* Whether the test that a field is in speaks of emptiness itself. */
static bool names_emptiness(const struct sql_node *test)
{
    if (!test || test->kind != SQL_EQUALITY)
        return false;
    for (const struct sql_node *operand = test->first; operand; operand = operand->next)
        if (operand->kind == SQL_NULL || sql_word_is(operand->whole, "''"))
            return true;
    return sql_word_is(test->word, "isnull notnull null");
}

static bool is_denied(const struct sql_node *field)
{
    for (const struct sql_node *above = field->parent; above; above = above->parent)
        if (above->negated || above->kind == SQL_NOT)
            return true;
    return false;
}

/* Whether a reader may expect an empty number to count as 0: in a sum, or under a bound. */
static bool may_stand_for_zero(const struct sql_node *field)
{
    const struct sql_node *parent = field->parent;
    return parent &&
           (parent->kind == SQL_SUM ||
            (parent->kind == SQL_ORDER &&
             *parent->word.start == (parent->first == field ? '<' : '>')) ||
            (parent->kind == SQL_EQUALITY && field->next && sql_word_is(field->next->whole, "0")));
}

struct empty_values empty_values_watch(const struct sql_tree *condition)
{
    field_set denied = 0;
    field_set handled = 0;
    for (size_t at = 0; at < condition->count; at++) {
        const struct sql_node *node = &condition->nodes[at];
        if (node->kind != SQL_FIELD)
            continue;
        if (names_emptiness(node->parent))
            handled |= FIELD_BIT(node->field);
        else if (is_denied(node) || may_stand_for_zero(node))
            denied |= FIELD_BIT(node->field);
    }
    return (struct empty_values){.watched = denied & ~handled};
}

void empty_values_note(struct empty_values *empties, const struct row *row, bool met, bool unknown)
{
    for (size_t field = 0; empties->watched >> field; field++) {
        if (!(empties->watched & FIELD_BIT(field)) || !row->values[field].text ||
            *row->values[field].text)
            continue;
        if (met)
            empties->met |= FIELD_BIT(field);
        if (unknown)
            empties->unknown |= FIELD_BIT(field);
    }
}

void empty_values_warn(const struct empty_values *empties, const struct sql_tree *condition,
                       const char *topic, struct warnings *warnings)
{
    for (size_t at = 0; at < condition->schema->field_count; at++) {
        const struct field *field = &condition->schema->fields[at];
        const struct phrase own_topic = phrase_of("%s: empty %s", topic, field->name);
        if (field->is_text && (empties->met & FIELD_BIT(at)))
            warnings_add(
                warnings, own_topic.text,
                "Outcomes whose %s is empty count for \"%s\"; to leave them out, add AND %s != ''.",
                field->name, condition->text, field->name);
        if (!field->is_text && (empties->unknown & FIELD_BIT(at)))
            warnings_add(warnings, own_topic.text,
                         "Outcomes whose %s is empty do not count for \"%s\"; to count them, add "
                         "OR %s IS NULL.",
                         field->name, condition->text, field->name);
    }
}
