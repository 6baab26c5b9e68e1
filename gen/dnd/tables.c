#include "gen/dnd/tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

enum table { GENDER, RACE, CLASS, BACKGROUND, ARCHETYPE, NAME, BORROW, BORROW_GENDER };
static const char *const table_names[] = {
    "gender", "race", "class", "background", "archetype", "name", "borrow", "borrow_gender", NULL};

enum { DEEPEST_LOAN = 64 };

struct list_key {
    char text[2 * LONGEST_ENTRY + 8];
};

/* `gender` may be NULL. */
static struct list_key key_of(enum table table, const char *key, const char *gender)
{
    struct list_key made;
    snprintf(made.text, sizeof made.text, "%c%s%s%s", '0' + table, key, gender ? "/" : "",
             gender ? gender : "");
    return made;
}

static const struct list *find(const struct dnd_tables *tables, enum table table, const char *key,
                               const char *gender)
{
    const struct list_key made = key_of(table, key, gender);
    return map_find(&tables->lists, made.text, strlen(made.text));
}

static char *cut(char **text, char separator)
{
    char *start = *text;
    char *end = strchr(start, separator);
    *text = end ? end + 1 : start + strlen(start);
    if (end)
        *end = '\0';
    return start;
}

static bool add_entry(struct dnd_tables *tables, const char *name, const char *key,
                      const char *value, struct error *error)
{
    size_t table;
    if (!parse_choice(name, "table", table_names, &table, error))
        return false;
    if ((table >= ARCHETYPE) != (*key != '\0'))
        return FAIL(error, "a row of the table %s %s", table_names[table],
                    *key ? "takes no key" : "needs a key");
    if (!*value)
        return FAIL(error, "the %s list%s%s has an empty entry", table_names[table],
                    *key ? " " : "", key);
    if (strlen(key) > LONGEST_ENTRY || strlen(value) > LONGEST_ENTRY)
        return FAIL(error, "a key or value may have %d bytes at most", LONGEST_ENTRY);
    const struct list_key made = key_of((enum table)table, key, NULL);
    struct list *list = map_insert(&tables->lists, made.text, strlen(made.text), NULL);
    if (!list || !array_reserve(&list->entries, &list->capacity, list->count + 1, sizeof(char *)))
        return FAIL_MEMORY(error);
    list->key = key;
    list->entries[list->count++] = value;
    return true;
}

static bool read_lines(struct dnd_tables *tables, struct error *error)
{
    for (char *rest = tables->text; *rest;) {
        char *line = cut(&rest, '\n');
        const char *table = cut(&line, '\t');
        const char *key = cut(&line, '\t');
        const char *value = cut(&line, '\t');
        if (*table != '#' && strcmp(table, "table") != 0 &&
            !add_entry(tables, table, key, value, error)) {
            error_prefix(error, "line %s", line);
            return BLAME_LINE(error, strtoull(line, NULL, 10));
        }
    }
    return true;
}

static bool link_gender(const struct dnd_tables *tables, const char *race, const char *gender,
                        struct name_choice *choice, struct error *error)
{
    const struct list *own = find(tables, NAME, race, gender);
    choice->lists[0] = own ? own : find(tables, NAME, race, NULL);
    choice->count = 1;
    if (choice->lists[0])
        return true;
    const struct list *others = find(tables, BORROW_GENDER, gender, NULL);
    if (!others)
        return FAIL(
            error,
            "the name list %s/%s is missing; give it, a list %s for all genders, or a borrow row",
            race, gender, race);
    if (others->count > MOST_ALTERNATIVES)
        return FAIL(error, "the gender %s borrows from more than %d", gender, MOST_ALTERNATIVES);
    for (choice->count = 0; choice->count < others->count; choice->count++) {
        choice->lists[choice->count] = find(tables, NAME, race, others->entries[choice->count]);
        if (!choice->lists[choice->count])
            return FAIL(error, "the name list %s/%s is missing", race,
                        others->entries[choice->count]);
    }
    return true;
}

/* The races that are being linked, each borrowing from the next. */
struct trail {
    const char *races[DEEPEST_LOAN];
    size_t depth;
};

static const struct lineage *link_race(struct dnd_tables *tables, const char *race,
                                       struct trail *trail, struct error *error);

static bool link_loan(struct dnd_tables *tables, const char *row, struct loan *loan,
                      struct trail *trail, struct error *error)
{
    for (const char *next = row; next; loan->count++) {
        const char *end = strstr(next, " or ");
        char race[LONGEST_ENTRY + 1];
        snprintf(race, sizeof race, "%.*s", (int)(end ? (size_t)(end - next) : strlen(next)), next);
        if (loan->count == MOST_ALTERNATIVES)
            return FAIL(error, "'%s' names more than %d races", row, MOST_ALTERNATIVES);
        loan->lenders[loan->count] = link_race(tables, text_trim(race), trail, error);
        if (!loan->lenders[loan->count])
            return false;
        next = end ? end + strlen(" or ") : NULL;
    }
    return true;
}

static bool link_lineage(struct dnd_tables *tables, struct lineage *lineage, struct trail *trail,
                         struct error *error)
{
    const struct list *genders = tables->genders;
    const struct list *rows = find(tables, BORROW, lineage->race, NULL);
    bool has_names = find(tables, NAME, lineage->race, NULL);
    for (size_t at = 0; at < genders->count; at++)
        has_names = has_names || find(tables, NAME, lineage->race, genders->entries[at]);
    if (rows && rows->count > MOST_ALTERNATIVES)
        return FAIL(error, "%s has more than %d borrow rows", lineage->race, MOST_ALTERNATIVES);
    if (rows)
        lineage->loans = calloc(rows->count, sizeof *lineage->loans);
    else
        lineage->by_gender = calloc(genders->count + 1, sizeof *lineage->by_gender);
    if (rows ? !lineage->loans : !lineage->by_gender)
        return FAIL_MEMORY(error);
    for (; rows && lineage->loan_count < rows->count; lineage->loan_count++)
        if (!link_loan(tables, rows->entries[lineage->loan_count],
                       &lineage->loans[lineage->loan_count], trail, error))
            return false;
    for (size_t at = 0; !rows && at < genders->count; at++)
        if (!link_gender(tables, lineage->race, genders->entries[at], &lineage->by_gender[at],
                         error))
            return false;
    return !(rows && has_names) ||
           FAIL(error, "%s has both names of its own and a borrow row", lineage->race);
}

static const struct lineage *link_race(struct dnd_tables *tables, const char *race,
                                       struct trail *trail, struct error *error)
{
    bool added;
    struct lineage *lineage = map_insert(&tables->lineage_map, race, strlen(race), &added);
    if (!lineage) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    if (lineage->linked)
        return lineage;
    if (!added || trail->depth == DEEPEST_LOAN) {
        struct buffer loop = {0};
        for (size_t at = 0; at < trail->depth; at++)
            buffer_printf(&loop, "%s borrows from ", trail->races[at]);
        error_set(error, "%s: %s%s", added ? "too long a chain of borrowing" : "a borrowing loop",
                  buffer_text(&loop), race);
        buffer_free(&loop);
        return NULL;
    }
    lineage->race = map_key(&tables->lineage_map, tables->lineage_map.count - 1);
    trail->races[trail->depth++] = lineage->race;
    lineage->linked = link_lineage(tables, lineage, trail, error);
    trail->depth--;
    return lineage->linked ? lineage : NULL;
}

bool dnd_tables_load(struct dnd_tables *tables, const char *lines, struct error *error)
{
    tables->lists = MAP_OF(struct list);
    tables->lineage_map = MAP_OF(struct lineage);
    tables->text = strdup(lines);
    if (!tables->text)
        return FAIL_MEMORY(error);
    if (!read_lines(tables, error))
        return false;
    const struct list **plain[] = {&tables->genders, &tables->races, &tables->classes,
                                   &tables->backgrounds};
    for (enum table table = GENDER; table <= BACKGROUND; table++) {
        *plain[table] = find(tables, table, "", NULL);
        if (!*plain[table])
            return FAIL(error, "the %s list is missing or empty", table_names[table]);
    }
    tables->archetypes = calloc(tables->classes->count, sizeof(struct list *));
    tables->lineages = calloc(tables->races->count, sizeof(struct lineage *));
    if (!tables->archetypes || !tables->lineages)
        return FAIL_MEMORY(error);
    for (size_t at = 0; at < tables->classes->count; at++) {
        tables->archetypes[at] = find(tables, ARCHETYPE, tables->classes->entries[at], NULL);
        if (!tables->archetypes[at])
            return FAIL(error, "the archetype list of the class %s is missing or empty",
                        tables->classes->entries[at]);
    }
    struct trail trail = {.depth = 0};
    for (size_t at = 0; at < tables->races->count; at++) {
        tables->lineages[at] = link_race(tables, tables->races->entries[at], &trail, error);
        if (!tables->lineages[at])
            return false;
    }
    return true;
}

void dnd_tables_free(struct dnd_tables *tables)
{
    for (size_t at = 0; at < tables->lists.count; at++)
        free(((struct list *)map_value(&tables->lists, at))->entries);
    for (size_t at = 0; at < tables->lineage_map.count; at++) {
        struct lineage *lineage = map_value(&tables->lineage_map, at);
        free(lineage->loans);
        free(lineage->by_gender);
    }
    map_free(&tables->lists);
    map_free(&tables->lineage_map);
    free(tables->archetypes);
    free(tables->lineages);
    free(tables->text);
}
