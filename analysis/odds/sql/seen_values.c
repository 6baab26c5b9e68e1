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
    return literal->kind == SQL_TEXT && test && test->kind == SQL_EQUALITY &&
           sql_word_is(test->word, "like glob") && test->first->next == literal && !literal->next;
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

void seen_values_watch(struct seen_values *seen_values, const struct sql_tree *tree)
{
    for (size_t at = 0; at < tree->count; at++) {
        const struct sql_node *field = field_of(tree, &tree->nodes[at]);
        if (field)
            seen_values->watched |= FIELD_BIT(field->field);
    }
}

void seen_values_note(struct seen_values *seen_values, field_set fields, const struct row *row)
{
    fields &= seen_values->watched;
    for (size_t field = 0; fields >> field; field++) {
        if (!(fields & FIELD_BIT(field)))
            continue;
        const char *text = row->values[field].text;
        struct map *texts = &seen_values->texts[field];
        if (!text)
            seen_values->numeric |= FIELD_BIT(field);
        else if (texts->count == MOST_TEXTS || !map_insert(texts, text, strlen(text), NULL))
            seen_values->watched &= ~FIELD_BIT(field);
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
        const char *seen = map_key(texts, at);
        if ((is_like ? sqlite3_strlike(text, seen, 0) : sqlite3_strglob(text, seen)) == 0)
            return true;
    }
    return false;
}

/* An open field has no list of values to find a near miss in, but its model can mend letter case.
 */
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
        const char *seen = map_key(texts, at);
        size_t distance = text_distance(text, seen);
        if (distance > 2)
            distance =
                strlen(text) > 2 && (strstr(text, seen) || strstr(seen, text)) ? 3 : SIZE_MAX;
        if (distance < least && (strlen(seen) > 2 || !distance)) {
            least = distance;
            best = seen;
        }
    }
    return phrase_of("%s", best);
}

static void describe_values(const struct map *texts, bool numeric, struct buffer *sentence)
{
    if (numeric) {
        buffer_add_text(sentence, "; it holds numbers, which take no quotes.");
        return;
    }
    buffer_add_text(sentence, " with these options");
    const char *opening = texts->count == 1 ? "; it is always " : "; it is one of ";
    for (size_t at = 0; texts->count <= MOST_LISTED && at < texts->count; at++)
        buffer_printf(sentence, "%s'%s'", at ? ", " : opening, map_key(texts, at));
    buffer_add_char(sentence, '.');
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
                                    ? mended_case(named->seen_values->model, named->text)
                                    : near_miss(texts, named->text);
    /* A question that names both spellings means both. */
    return strstr(named->tree->text, phrase_of("'%s'", meant.text).text) ? (struct phrase){""}
                                                                         : meant;
}

static void advise(const struct named_text *named, struct buffer *advice)
{
    const struct field *field = &named->tree->schema->fields[named->field];
    const struct map *texts = &named->seen_values->texts[named->field];
    const struct phrase meant = named_text_meant(named, texts);
    if (meant.text[0])
        buffer_printf(advice, "; did you mean '%s'?", meant.text);
    else if (field->is_open)
        buffer_add_char(advice, '.');
    else
        describe_values(texts,
                        (named->seen_values->numeric & FIELD_BIT(named->field)) &&
                            !(field->is_untyped && texts->count),
                        advice);
}

bool named_text_warn(void *context, const struct named_text *named, struct error *error)
{
    struct warnings *warnings = context;
    struct buffer topic = {0};
    struct buffer advice = {0};
    buffer_printf(&topic, "No %s%s %s '%s'", named->seen_values->sampled ? "sampled " : "",
                  named->tree->schema->fields[named->field].name,
                  is_pattern(named->literal) ? "matches" : "is", named->text);
    if (named_text_is_among(named, &named->seen_values->texts[named->field])) {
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
    /* A field of numbers takes '3' for 3; the fields of a rule's draws, with no schema name, do
     * not. */
    const bool is_number =
        schema->name && !field->is_text && (!*named->text || reads_as_number(named->text));
    const bool may_match_number =
        is_pattern(named->literal) && (named->seen_values->numeric & FIELD_BIT(named->field));
    return !is_number && !may_match_number && !(field->is_open && named->seen_values->sampled);
}

bool seen_values_visit(const struct seen_values *seen_values, const struct sql_tree *tree,
                       named_text_sink *sink, void *context, struct error *error)
{
    struct buffer text = {0};
    bool ok = true;
    for (const struct sql_node *node = tree->nodes; ok && node < tree->nodes + tree->count;
         node++) {
        const struct sql_node *field = field_of(tree, node);
        if (!field || !(seen_values->watched & FIELD_BIT(field->field)))
            continue;
        buffer_clear(&text);
        if (node->kind == SQL_TEXT)
            sql_text_value(node, &text);
        else
            buffer_add(&text, node->whole.start, node->whole.length);
        const struct named_text named = {buffer_text(&text), field->field, node, tree, seen_values};
        ok = (!text.failed || FAIL_MEMORY(error)) &&
             (!rows_can_tell(&named) || sink(context, &named, error));
    }
    buffer_free(&text);
    return ok;
}

void seen_values_free(struct seen_values *seen_values)
{
    for (size_t field = 0; field < MAX_FIELDS; field++)
        map_free(&seen_values->texts[field]);
}
