#include "gen/nethack/parse/lookup_object.h"

#include <assert.h>
#include <string.h>

#include "gen/nethack/parse/pattern.h"
#include "gen/nethack/parse/singular.h"
#include "gen/nethack/parse/words.h"

/* The words being looked up, with what can be worked out before any comparison. */
struct name_query {
    enum nethack_edition edition;
    char text[WISH_ROOM];
    char turned[WISH_ROOM];    /* "speed boots" for "boots of speed"; empty if there is no "of" */
    char respelled[WISH_ROOM]; /* empty if no variant fits */
    bool has_synonym;
    bool overflowed;
};

/* Other ways to write a name: the marked part, between `before` and `after`, is the game's way. */
static const struct spelling_variant {
    const char *pattern, *before, *after;
    bool made_singular;
} variants[] = {
    {"dwarven <*>", "dwarvish ", .after = ""},
    {"(elvish|elfin) <*>", "elven ", .after = ""},
    {"<monster> detection", "detect ", .after = "s"},
    {"<*> detection", "detect ", .after = ""},
    {"detect <*>", "", " detection", .made_singular = true},
    {"<*>abilities", "", .after = "ability"},
    {"aluminium<>", "aluminum", .after = ""},
};

static void respell(struct name_query *query)
{
    for (const struct spelling_variant *variant = variants; variant < variants + COUNT_OF(variants);
         variant++) {
        struct text_mark mark;
        if (!pattern_mark(variant->pattern, query->text, NULL, &mark))
            continue;
        char part[WISH_ROOM];
        snprintf(part, sizeof part, "%.*s", (int)(mark.end - mark.start), query->text + mark.start);
        char singular[WISH_ROOM];
        words_singular(part, query->edition, singular);
        snprintf(query->respelled, sizeof query->respelled, "%s%.*s%s", variant->before, WISH_LIMIT,
                 variant->made_singular ? singular : part, variant->after);
        return;
    }
}

static void turn_around(const char *text, const char *of, char *turned)
{
    snprintf(turned, WISH_ROOM, "%s %.*s", of + strlen(" of "), (int)(of - text), text);
}

static void query_start(struct name_query *query, const char *text, enum nethack_edition edition)
{
    *query = (struct name_query){.edition = edition};
    snprintf(query->text, sizeof query->text, "%s", text);
    const char *of = words_find(text, " of ");
    if (of)
        turn_around(text, of, query->turned);
    respell(query);
    query->has_synonym = edition == NETHACK_5_0 && pattern_fits("*(helmet|gloves)*", text);
}

/* Whether one of the two has an "of", and the other has none. */
static bool differs_in_of(const struct name_query *query, const char *name)
{
    const bool name_has_of = strstr(name, " of ") != NULL;
    return *query->turned ? !name_has_of : name_has_of;
}

static bool plainly_answers(const struct name_query *query, const char *name, bool may_turn)
{
    if (words_alike(query->text, name))
        return true;
    if (!may_turn || !differs_in_of(query, name))
        return false;
    if (*query->turned)
        return words_alike(query->turned, name);
    char turned[WISH_ROOM];
    turn_around(name, strstr(name, " of "), turned);
    return words_alike(query->text, turned);
}

/* 5.0 takes the first word of a pair for the second, in names that hold the second. */
static const char *const *synonym_for(const struct name_query *query, const char *name)
{
    static const char *const synonyms[][2] = {{"helmet", "helm"}, {"gloves", "gauntlets"}};
    if (!query->has_synonym || pattern_fits("(dwarvish|elven) *", name))
        return NULL;
    for (size_t at = 0; at < COUNT_OF(synonyms); at++)
        if (strstr(name, synonyms[at][1]) && words_find(query->text, synonyms[at][0]))
            return synonyms[at];
    return NULL;
}

/* The game spots the word in any letter case, replaces it in lower case only, and tries again. If
 * there was nothing to replace, it tries again without end. */
static bool answers_by_synonym(struct name_query *query, const char *name)
{
    struct name_query reworded = *query;
    for (const char *const *pair; (pair = synonym_for(&reworded, name)) != NULL;) {
        const char *word = strstr(reworded.text, pair[0]);
        if (!word) {
            query->overflowed = true;
            return false;
        }
        char text[WISH_LIMIT + 1];
        snprintf(text, sizeof text, "%.*s%s%s", (int)(word - reworded.text), reworded.text, pair[1],
                 word + strlen(pair[0]));
        query_start(&reworded, text, query->edition);
        if (plainly_answers(&reworded, name, true))
            return true;
    }
    return false;
}

static bool answers(struct name_query *query, const char *name, bool may_turn)
{
    if (plainly_answers(query, name, may_turn))
        return true;
    /* In 3.6, a name that could be turned around gets no other chance. */
    if (query->edition == NETHACK_3_6 && may_turn && differs_in_of(query, name))
        return false;
    if (synonym_for(query, name))
        return answers_by_synonym(query, name);
    return *query->respelled && words_alike(query->respelled, name);
}

/* In 5.0, "speed" finds "potion of speed" and the like. */
static bool answers_by_tail(struct name_query *query, const char *name)
{
    const char *of = query->edition == NETHACK_5_0 && !*query->turned ? strstr(name, " of ") : NULL;
    return of && answers(query, of + strlen(" of "), false);
}

static bool answers_by_look(struct name_query *query, const char *appearance)
{
    return appearance && (answers(query, appearance, false) || answers_by_tail(query, appearance));
}

/* The colors that a gem may have in a game, NULL-terminated; NULL if it has one alone. */
static const char *const *gem_colors(enum object_kind kind)
{
    static const char *const two[] = {"green", "blue", NULL};
    static const char *const four[] = {"violet", "blue", "white", "green", NULL};
    if (kind == KIND_FLUORITE)
        return four;
    return kind == KIND_TURQUOISE || kind == KIND_AQUAMARINE ? two : NULL;
}

static void add_candidate(struct matches *matches, struct candidate candidate)
{
    assert(matches->count < MOST_CANDIDATES);
    matches->candidates[matches->count++] = candidate;
    if (candidate.how != BY_NAME)
        matches->shuffled = true;
}

static void consider(const struct world *world, struct name_query *query, int32_t id,
                     struct matches *matches)
{
    const struct object *object = world->objects[id];
    const char *const *colors = gem_colors(object->kind);
    const bool by_name =
        object->name && (answers(query, object->name, true) ||
                         (!(object->traits & FULL_NAME) && answers_by_tail(query, object->name)));
    if (object->traits & SHUFFLED) {
        if (answers_by_look(query, object->appearance))
            add_candidate(matches, (struct candidate){.object = id, .how = BY_APPEARANCE});
    } else if (!by_name && colors) {
        struct candidate candidate = {.object = id, .how = BY_COLOR};
        for (uint32_t at = 0; colors[at]; at++)
            if (answers_by_look(query, colors[at]))
                candidate.colors |= 1U << at;
        if (candidate.colors)
            add_candidate(matches, candidate);
    } else if (!by_name && answers_by_look(query, object->appearance)) {
        add_candidate(matches, (struct candidate){.object = id});
    }
    if (by_name)
        add_candidate(matches, (struct candidate){.object = id});
}

/* Scrolls and wands have more appearances than objects, and the spare rows come last. */
static bool is_in_every_game(const struct world *world, const struct candidate *candidate)
{
    if (candidate->how != BY_APPEARANCE)
        return candidate->how == BY_NAME;
    const struct span group = world_shuffle_group(world, candidate->object);
    return world->objects[group.first + group.count - 1]->name != NULL;
}

struct matches lookup_objects(const struct world *world, const char *text, enum object_class class,
                              uint32_t bonus)
{
    struct matches matches = {.bonus = bonus, .may_miss = true};
    if (!text || !*text)
        return matches;
    struct name_query query;
    query_start(&query, text, world->edition);
    for (int32_t id = 0; id < world->object_count; id++)
        if (class == ANY_CLASS || world->classes[id] == class)
            consider(world, &query, id, &matches);
    for (size_t at = 0; at < matches.count; at++)
        if (is_in_every_game(world, &matches.candidates[at]) &&
            bonus + world->weights[matches.candidates[at].object])
            matches.may_miss = false;
    if (matches.may_miss && !matches.shuffled)
        matches.count = 0;
    matches.overflowed = query.overflowed;
    return matches;
}

int32_t lookup_alias(const struct world *world, const char *text, enum object_class class,
                     bool *overflowed)
{
    struct name_query query;
    query_start(&query, text, world->edition);
    for (const struct alias *alias = object_aliases; alias->word && !query.overflowed; alias++) {
        if (!available(alias->only, world->edition) ||
            (class != ANY_CLASS && world->classes[world_object(world, alias->means)] != class))
            continue;
        if (is_5_0(world) ? answers(&query, alias->word, true) : words_alike(text, alias->word))
            return world_object(world, alias->means);
    }
    *overflowed = query.overflowed;
    return NONE;
}

static const char *without_the(const char *text)
{
    return words_start(text, "the ") ? text + strlen("the ") : text;
}

const struct artifact *lookup_artifact(const struct world *world, const char *text)
{
    bool (*const same)(const char *, const char *) = is_5_0(world) ? words_alike : words_equal;
    for (size_t at = 0; at < ARTIFACT_COUNT; at++)
        if (same(without_the(text), without_the(artifacts[at].name)))
            return &artifacts[at];
    return NULL;
}

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

/* The game supplies a missing "The" unless the words look like a proper name. */
static bool gets_an_article(const struct world *world, const char *text)
{
    const char *space = strrchr(text, ' ');
    if (!is_capital(*text))
        return true;
    if (space && !is_capital(space[1]))
        return !is_5_0(world) || !strchr(text, '\'');
    return words_find(text, " of ") != NULL;
}

static bool is_title(const struct world *world, const char *text, const char *title)
{
    return words_equal(text, title) ||
           (words_equal(text, without_the(title)) && gets_an_article(world, text));
}

const char *lookup_novel(const struct world *world, const char *text)
{
    for (const struct alias *alias = novel_aliases; alias->word; alias++)
        if (available(alias->only, world->edition) && is_title(world, text, alias->word))
            return alias->means;
    for (size_t at = 0; at < NOVEL_COUNT; at++)
        if (is_title(world, text, novels[at]))
            return novels[at];
    return NULL;
}
