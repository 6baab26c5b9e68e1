#include "analysis/wish/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/wish/advice.h"
#include "analysis/wish/spelling.h"
#include "gen/nethack/wish.h"
#include "table/write/table.h"

enum { MOST_ENTRIES = NETHACK_EDITIONS * (MOST_OBJECTS + ARTIFACT_COUNT) };

struct catalog_entry {
    struct phrase name, note;
    const char *class, *rules;
};

struct catalog {
    struct plan plan; /* its world is the last version's */
    struct catalog_entry entries[MOST_ENTRIES];
    size_t count;
};

/* One that both versions have alike is listed once. */
static void add_entry(struct catalog *catalog, const struct catalog_entry *entry)
{
    for (size_t at = 0; at < catalog->count; at++) {
        struct catalog_entry *known = &catalog->entries[at];
        if (strcmp(known->name.text, entry->name.text) == 0 &&
            strcmp(known->note.text, entry->note.text) == 0) {
            known->rules = strcmp(known->rules, entry->rules) == 0 ? known->rules : "both";
            return;
        }
    }
    /* It goes after the last of its class, so that one version's additions are not all at the end.
     */
    size_t place = catalog->count;
    while (place && strcmp(catalog->entries[place - 1].class, entry->class) != 0)
        place--;
    if (!place)
        place = catalog->count;
    memmove(&catalog->entries[place + 1], &catalog->entries[place],
            (catalog->count - place) * sizeof *entry);
    catalog->entries[place] = *entry;
    catalog->count++;
}

static struct phrase note_on(const struct world *world, int32_t object)
{
    const struct object *facts = world->objects[object];
    for (const struct swap *swap = world->swaps; swap < world->swaps + SWAP_COUNT; swap++)
        if (swap->wished == object)
            return phrase_of("%s", wish_rule_text(swap->rule, world->edition));
    if (facts->traits & UNWISHABLE)
        return phrase_of("only in wizard mode");
    if (facts->kind == KIND_WISHING)
        return phrase_of("comes cancelled or empty");
    if (facts->appearance && !(facts->traits & SHUFFLED) && world->classes[object] != CLASS_GEM)
        return phrase_of("looks like: %s", facts->appearance);
    return (struct phrase){{0}};
}

static void add_version(struct catalog *catalog, enum nethack_edition edition)
{
    struct world *world = &catalog->plan.world;
    const char *rules = edition == NETHACK_3_6 ? "3.6" : "5.0";
    *world = (struct world){.edition = edition, .hero = {.xl = 1, .depth = 1}};
    world_build(world);
    for (int32_t object = 0; object < world->object_count; object++) {
        if (!world->objects[object]->name)
            continue;
        const bool is_fruit = world->objects[object]->kind == KIND_FRUIT;
        add_entry(catalog,
                  &(struct catalog_entry){
                      is_fruit ? phrase_of("slime mold") : world_object_title(world, object),
                      note_on(world, object), object_classes[world->classes[object]].name, rules});
    }
    for (const struct artifact *artifact = artifacts; artifact < artifacts + ARTIFACT_COUNT;
         artifact++) {
        const struct role *owner = wish_quest_owner(artifact);
        const char *object = artifact->object[edition];
        add_entry(catalog, &(struct catalog_entry){
                               phrase_of("%s", artifact->name),
                               owner ? phrase_of("%s; the %s's quest artifact", object, owner->name)
                                     : phrase_of("%s", object),
                               "artifact", rules});
    }
}

static bool has_word(const struct catalog_entry *entry, const char *word)
{
    return words_find(entry->name.text, word) || words_find(entry->note.text, word) ||
           words_equal(entry->class, word);
}

/* A word may be a plural, as in "rings". */
static bool has_words(const struct catalog_entry *entry, const char *words)
{
    while (*(words += strspn(words, " "))) {
        const size_t length = strcspn(words, " ");
        const bool may_be_plural = length > 3 && words[length - 1] == 's';
        if (!has_word(entry, phrase_of("%.*s", (int)length, words).text) &&
            !(may_be_plural &&
              words_equal(entry->class, phrase_of("%.*s", (int)length - 1, words).text)) &&
            !(may_be_plural &&
              words_end_word(entry->name.text, phrase_of("%.*s", (int)length - 1, words).text)))
            return false;
        words += length;
    }
    return true;
}

static void write_entry(const struct wish_page *page, const struct catalog_entry *entry)
{
    const char *note = entry->note.text;
    if (wish_page_is_plain(page)) {
        wish_page_write(page, phrase_of("%-11s%-7s", entry->class, entry->rules).text, "%s%s%s%s",
                        entry->name.text, *note ? " (" : "", note, *note ? ")" : "");
        return;
    }
    table_text(page->out, entry->name.text);
    table_text(page->out, entry->class);
    table_text(page->out, entry->rules);
    table_value(page->out, TEXT_VALUE(note));
}

static bool tell_of_no_match(const struct wish_page *page, struct plan *plan, const char *words,
                             struct error *error)
{
    struct wish_hint hint;
    plan_read(plan, words);
    if (!wish_suggest(plan, &hint, error))
        return false;
    struct buffer sentence = {0};
    wish_add_hint(plan, &hint, &sentence);
    const bool ok = !sentence.failed || FAIL_MEMORY(error);
    if (ok)
        wish_page_write(page, "", "No object matches '%s'.%s", words, buffer_text(&sentence));
    buffer_free(&sentence);
    return ok;
}

static bool write_matches(const struct wish_page *page, struct catalog *catalog, const char *words,
                          struct error *error)
{
    size_t matches = 0;
    table_begin(page->out, "objects");
    if (!wish_page_is_plain(page))
        table_columns(page->out, "object,class,rules,note");
    for (size_t at = 0; at < catalog->count; at++) {
        if (!has_words(&catalog->entries[at], words))
            continue;
        if (wish_page_is_plain(page) && !matches)
            wish_page_write(page, "", "class      rules  object");
        write_entry(page, &catalog->entries[at]);
        matches++;
    }
    if (!wish_page_is_plain(page))
        table_end(page->out);
    return matches || tell_of_no_match(page, &catalog->plan, words, error);
}

bool wish_write_catalog(const struct wish_page *page, const char *rules, const char *words,
                        struct error *error)
{
    struct model version = {0};
    if (rules && !nethack_open_rules(&version, rules, error))
        return false;
    if (words[strspn(words, " ")] && !wish_check_text(words, error))
        return FAIL_IN(error, "the search");
    struct catalog *catalog = calloc(1, sizeof *catalog);
    if (!catalog)
        return FAIL_MEMORY(error);
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++)
        if (!rules || edition == version.edition)
            add_version(catalog, edition);
    const bool ok = write_matches(page, catalog, words, error);
    free(catalog);
    return ok;
}
