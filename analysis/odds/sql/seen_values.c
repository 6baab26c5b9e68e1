#include "analysis/odds/sql/seen_values.h"

#include <stdlib.h>
#include <string.h>

#include <sqlite3.h>

#include "gen/engine/text_model.h"

/* A field with more texts than this is no longer watched. */
enum { MOST_TEXTS = 100000, MOST_LISTED = 6 };

static bool is_pattern(const struct sql_node *literal)
{
    const struct sql_node *test = literal->parent;
    return literal->kind == SQL_TEXT && test && sql_is(test, SQL_EQUALITY, "like glob") &&
           test->first->next == literal && !literal->next;
}

/* The field that a node is a value of, or a pattern for; NULL if there is none. */
static const struct sql_node *field_of(const struct sql_tree *tree, const struct sql_node *node)
{
    if (!sql_is_literal(node))
        return NULL;
    const struct sql_node *field = is_pattern(node) ? node->parent->first : sql_tested_field(node);
    if (!field || field->kind != SQL_FIELD)
        return NULL;
    const struct field *described = &tree->schema->fields[field->field];
    if (is_pattern(node))
        return (described->is_text || described->is_untyped) && !described->is_open ? field : NULL;
    return node->kind == SQL_TEXT || (described->is_text && !described->is_open) ? field : NULL;
}

void seen_values_watch(struct seen_values *seen, const struct sql_tree *tree)
{
    for (size_t at = 0; at < tree->count; at++) {
        const struct sql_node *field = field_of(tree, &tree->nodes[at]);
        if (field)
            seen->watched |= FIELD_BIT(field->field);
    }
}

void seen_values_note(struct seen_values *seen, field_set fields, const struct row *row)
{
    for (size_t field = 0; fields >> field; field++) {
        const field_set bit = fields & FIELD_BIT(field);
        if (!bit)
            continue;
        const struct value value = row->values[field];
        if (!value.text) {
            seen->had_number |= bit;
            seen->had_negative |= value.number < 0 ? bit : 0;
            seen->had_over_one |= value.number > 1 ? bit : 0;
            continue;
        }
        seen->had_text |= *value.text ? bit : 0;
        struct map *texts = &seen->texts[field];
        if ((seen->watched & bit) && (texts->count == MOST_TEXTS ||
                                      !map_insert(texts, value.text, strlen(value.text), NULL)))
            seen->watched &= ~bit;
    }
}

bool named_text_is_among(const struct named_text *named, const struct map *texts)
{
    const struct sql_node *literal = named->literal;
    const char *text = named->text;
    if (!is_pattern(literal))
        return map_index(texts, text, strlen(text)) != MAP_ABSENT;
    const bool is_like = sql_word_is(literal->parent->word, "like");
    for (size_t at = 0; at < texts->count; at++) {
        const char *known = map_key(texts, at);
        if ((is_like ? sqlite3_strlike(text, known, 0) : sqlite3_strglob(text, known)) == 0)
            return true;
    }
    return false;
}

/* An open field has no list of values to search, but its model can mend a text's letter case. */
static struct phrase mended_case(const struct model *model, const char *text)
{
    struct text_reading reading = {0};
    const bool mended = model->generator->text_model->read(model, text, &reading) &&
                        reading.mended_by && reading.probability > 0;
    free(reading.uses);
    return phrase_of("%s", mended ? reading.mended.text : "");
}

/* Empty if no text is near. Among a few values, such as cursed and uncursed, only a very near one
 * is taken for a typing slip, and otherwise they are all listed. */
static struct phrase near_miss(const struct map *texts, const char *text)
{
    const bool few = texts->count <= MOST_LISTED;
    size_t least = few ? 2 : 4;
    const char *best = "";
    for (size_t at = 0; at < texts->count; at++) {
        const char *known = map_key(texts, at);
        size_t distance = text_distance(text, known);
        if (distance > 2)
            distance =
                strlen(text) > 2 && (strstr(text, known) || strstr(known, text)) ? 3 : SIZE_MAX;
        if (distance < least && (strlen(known) > 2 || !distance)) {
            least = distance;
            best = known;
        }
    }
    return phrase_of("%s", best);
}

static bool reads_as_number(const char *text)
{
    char *end;
    (void)strtod(text, &end);
    return end != text && !end[strspn(end, " ")];
}

struct phrase named_text_meant(const struct named_text *named, const struct map *texts)
{
    const struct phrase meant = named->tree->schema->fields[named->field].is_open
                                    ? mended_case(named->seen->model, named->text)
                                    : near_miss(texts, named->text);
    /* A question that names both spellings means both. */
    return strstr(named->tree->text, phrase_of("'%s'", meant.text).text) ? (struct phrase){""}
                                                                         : meant;
}

static void advise(const struct named_text *named, struct buffer *advice)
{
    const struct field *field = &named->tree->schema->fields[named->field];
    const struct map *texts = &named->seen->texts[named->field];
    const struct phrase meant = named_text_meant(named, texts);
    if (meant.text[0]) {
        buffer_printf(advice, "; did you mean '%s'?", meant.text);
        return;
    }
    const bool is_mixed = field->is_untyped && texts->count;
    if ((named->seen->had_number & FIELD_BIT(named->field)) && !is_mixed) {
        buffer_add_text(advice, "; it holds numbers, which take no quotes");
    } else if (!field->is_open) {
        buffer_add_text(advice, " with these options");
        const char *opening = texts->count == 1 ? "; it is always " : "; it is one of ";
        for (size_t at = 0; texts->count <= MOST_LISTED && at < texts->count; at++)
            buffer_printf(advice, "%s'%s'", at ? ", " : opening, map_key(texts, at));
    }
    buffer_add_char(advice, '.');
}

bool named_text_warn(void *context, const struct named_text *named, struct error *error)
{
    struct warnings *warnings = context;
    struct buffer topic = {0};
    struct buffer advice = {0};
    buffer_printf(&topic, "No %s%s %s '%s'", named->seen->sampled ? "sampled " : "",
                  named->tree->schema->fields[named->field].name,
                  is_pattern(named->literal) ? "matches" : "is", named->text);
    if (named_text_is_among(named, &named->seen->texts[named->field])) {
        warnings_withdraw(warnings, buffer_text(&topic));
    } else {
        advise(named, &advice);
        warnings_add(warnings, buffer_text(&topic), "%s%s", buffer_text(&topic),
                     buffer_text(&advice));
    }
    const bool ok = (!topic.failed && !advice.failed) || FAIL_MEMORY(error);
    buffer_free(&topic);
    buffer_free(&advice);
    return ok;
}

static bool rows_can_tell(const struct named_text *named)
{
    const struct generator *schema = named->tree->schema;
    const struct field *field = &schema->fields[named->field];
    /* A field of numbers takes '3' for 3, unless it is of a rule's draws, whose schema has no name.
     */
    const bool is_number =
        schema->name && !field->is_text && (!*named->text || reads_as_number(named->text));
    const bool may_match_number =
        is_pattern(named->literal) && (named->seen->had_number & FIELD_BIT(named->field));
    return !is_number && !may_match_number && !(field->is_open && named->seen->sampled);
}

bool seen_values_visit(const struct seen_values *seen, const struct sql_tree *tree,
                       named_text_sink *sink, void *context, struct error *error)
{
    struct buffer text = {0};
    bool ok = true;
    for (const struct sql_node *node = tree->nodes; ok && node < tree->nodes + tree->count;
         node++) {
        const struct sql_node *field = field_of(tree, node);
        if (!field || !(seen->watched & FIELD_BIT(field->field)))
            continue;
        buffer_clear(&text);
        if (node->kind == SQL_TEXT)
            sql_text_value(node, &text);
        else
            buffer_add(&text, node->whole.start, node->whole.length);
        const struct named_text named = {buffer_text(&text), field->field, node, tree, seen};
        ok = (!text.failed || FAIL_MEMORY(error)) &&
             (!rows_can_tell(&named) || sink(context, &named, error));
    }
    buffer_free(&text);
    return ok;
}

void seen_values_free(struct seen_values *seen)
{
    for (size_t field = 0; field < MAX_FIELDS; field++)
        map_free(&seen->texts[field]);
}
