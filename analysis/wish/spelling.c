/* Every repair of the words is read as the game would read it. Of those that fix the object, the
 * one with the fewest edits wins, and the first offered wins a tie. */
#include "analysis/wish/spelling.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MENDED_ADJECTIVES = 3 };

/* The search for a repair in one version. */
struct wish_repair {
    struct plan plan; /* of the words last read */
    const char *typed;
    char best[WISH_LIMIT + 1];
    size_t edits; /* that `best` takes; SIZE_MAX until there is one */
};

/* The words that should name an object, after adjectives that took some edits to mend. */
struct noun {
    const char *adjectives;
    size_t edits;
    char words[WISH_ROOM];
};

/* What a wish for the object gives; NONE if the game picks a substitute at random. */
static int32_t object_given(const struct world *world, int32_t object)
{
    for (const struct swap *swap = world->swaps; swap < world->swaps + SWAP_COUNT; swap++)
        if (swap->wished == object && !world->hero.wizard)
            return swap->given.count == 1 ? swap->given.first : NONE;
    return object;
}

static bool fixes_the_object(const struct plan *plan)
{
    const struct reading *reading = &plan->readings[0];
    const int32_t object = object_given(&plan->world, reading_example(reading));
    for (size_t at = 1; at < reading->matches.count; at++)
        if (object_given(&plan->world, reading->matches.candidates[at].object) != object)
            return false;
    return object != NONE && reading->span.count <= 1 && !plan->shuffled && !*plan->unmatched;
}

/* The game lets any object be "very", "blank" or "wet", but few can be meant so. */
static bool has_idle_adjective(const struct plan *plan)
{
    const struct request *request = &plan->readings[0].request;
    const struct object *object = plan->world.objects[reading_example(&plan->readings[0])];
    return (request->emphasis && object->kind != KIND_IRON_BALL && object->kind != KIND_GLOB) ||
           (request->wants & WANT_BLANK && strcmp(object->name, "blank paper") != 0) ||
           (request->damp_words && object->kind != KIND_TOWEL);
}

static void offer(struct wish_repair *repair, size_t edits, const char *first, const char *second)
{
    char wish[WISH_LIMIT + 1];
    if (edits >= repair->edits || snprintf(wish, sizeof wish, "%s%s", first, second) > WISH_LIMIT ||
        strcmp(wish, repair->typed) == 0)
        return;
    plan_read(&repair->plan, wish);
    if (fixes_the_object(&repair->plan) && !has_idle_adjective(&repair->plan)) {
        words_put(repair->best, text_trim(wish));
        repair->edits = edits;
    }
}

/* Players write "GDSM" for gray dragon scale mail. */
static bool has_initials(const char *name, const char *initials)
{
    struct phrase letters = {{0}};
    size_t count = 0;
    assert(strlen(name) < sizeof letters.text);
    for (const char *at = name; *at; at++)
        if (at == name || at[-1] == ' ')
            letters.text[count++] = *at;
    return count >= 3 && words_equal(letters.text, initials);
}

/* Offers the name if the noun is near to `spelling`, which is that name or another for it. */
static void offer_name(struct wish_repair *repair, const struct noun *noun, const char *spelling,
                       const char *name)
{
    const size_t length = strlen(noun->words);
    size_t edits = text_distance(noun->words, spelling);
    if (has_initials(spelling, noun->words))
        edits = 0;
    else if (edits > 2 && length > 5 && words_find(spelling, noun->words))
        edits = 2;
    if (edits <= 1 + length / 6)
        offer(repair, noun->edits + edits, noun->adjectives, name);
}

static void offer_monsters(struct wish_repair *repair, const struct noun *noun)
{
    static const char *const hosts[] = {"corpse", "statue", "figurine", "egg", "tin", "glob"};
    const struct world *world = &repair->plan.world;
    for (size_t host = 0; host < COUNT_OF(hosts); host++) {
        const bool leads = words_start(noun->words, hosts[host]);
        if (!leads && !words_end(noun->words, hosts[host]))
            continue;
        const char *meat = words_end(noun->words, " meat") ? " meat" : "";
        for (int32_t id = 0; id < world->monster_count; id++) {
            const char *monster = world->monsters[id]->name;
            const struct phrase name = leads ? phrase_of("%s of %s%s", hosts[host], monster, meat)
                                             : phrase_of("%s %s", monster, hosts[host]);
            offer_name(repair, noun, name.text, name.text);
        }
    }
}

static void offer_names(struct wish_repair *repair, const struct noun *noun)
{
    const struct world *world = &repair->plan.world;
    for (int32_t id = 0; id < world->object_count; id++) {
        const struct object *object = world->objects[id];
        if (!object->name)
            continue;
        const struct phrase title = world_object_title(world, id);
        offer_name(repair, noun, title.text, title.text);
        /* The name "Uruk-hai shield" gives any shield, so only its appearance will do. */
        if (object->appearance && world->classes[id] == CLASS_ARMOR)
            offer_name(repair, noun, title.text, object->appearance);
    }
    for (size_t at = 0; at < ARTIFACT_COUNT; at++) {
        const char *name = artifacts[at].name;
        name += words_start(name, "The ") ? strlen("The ") : 0;
        offer_name(repair, noun, name, name);
    }
    for (const struct alias *alias = object_aliases; alias->word; alias++)
        if (available(alias->only, world->edition))
            offer_name(repair, noun, alias->word,
                       world_object_title(world, world_object(world, alias->means)).text);
    static const char *const others[] = {"slime mold", "tin of spinach", "potion of holy water",
                                         "potion of unholy water"};
    for (size_t at = 0; at < COUNT_OF(others); at++)
        offer_name(repair, noun, others[at], others[at]);
    offer_monsters(repair, noun);
}

static void offer_noun(struct wish_repair *repair, const char *adjectives, size_t edits,
                       const char *words)
{
    struct noun noun = {.adjectives = adjectives, .edits = edits};
    plan_read(&repair->plan, words);
    if (*repair->plan.unmatched && words_start(words, "tin of ")) /* without its preparation */
        snprintf(noun.words, sizeof noun.words, "tin of %.*s", WISH_LIMIT, repair->plan.unmatched);
    else
        words_put(noun.words, words);
    char *name = words_find(noun.words, " named ");
    if (name)
        *name = '\0';
    offer_names(repair, &noun);
    char singular[WISH_ROOM];
    words_singular(noun.words, repair->plan.world.edition, singular);
    if (strcmp(singular, noun.words) != 0) {
        words_put(noun.words, singular);
        offer_names(repair, &noun);
    }
}

/* A misspelt adjective makes the game take it and all that follows for the object's name. So the
 * words are tried as a name, and then with the first of them mended into an adjective. */
static void offer_spellings(struct wish_repair *repair)
{
    const enum nethack_edition edition = repair->plan.world.edition;
    char adjectives[WISH_LIMIT + 1] = "";
    char words[WISH_LIMIT + 1];
    size_t edits = 0;
    words_put(words, repair->typed);
    for (size_t mended = 0;; mended++) {
        offer_noun(repair, adjectives, edits, words);
        const int length = (int)strcspn(words, " ");
        if (mended == MOST_MENDED_ADJECTIVES || length < 3 || !words[length])
            return;
        const struct phrase word = phrase_of("%.*s ", length, words);
        struct nearest nearest = {.word = word.text};
        request_offer_adjectives(&nearest, edition);
        char wish[WISH_LIMIT + 1];
        if (nearest.distance > (length > 4 ? 2U : 1U) ||
            snprintf(wish, sizeof wish, "%s%s%s", adjectives, nearest.best, words + length + 1) >
                WISH_LIMIT)
            return;
        edits += nearest.distance;
        offer(repair, edits, wish, "");
        struct request unused = {.monster = NONE, .tin_style = NONE};
        const char *rest = request_read_adjectives(&unused, edition, wish);
        if (!rest)
            return;
        snprintf(adjectives, sizeof adjectives, "%.*s", (int)(rest - wish), wish);
        words_put(words, rest);
    }
}

static void offer_without_punctuation(struct wish_repair *repair)
{
    char bare[WISH_ROOM];
    size_t length = 0;
    for (const char *at = repair->typed; *at; at++)
        if (!strchr(",.!\"", *at))
            bare[length++] = *at;
    bare[length] = '\0';
    offer(repair, 0, bare, "");
}

/* The game wants adjectives and numbers first: "speed boots +2", "dart x20". */
static void offer_last_words_first(struct wish_repair *repair)
{
    const char *words = repair->typed;
    for (const char *space = strchr(words, ' '); space; space = strchr(space + 1, ' ')) {
        char noun[WISH_ROOM];
        char adjectives[WISH_ROOM];
        const char *tail = space + 1;
        if (tail[0] == 'x' && isdigit((unsigned char)tail[1]))
            tail++;
        snprintf(noun, sizeof noun, " %.*s", (int)(space - words), words);
        snprintf(adjectives, sizeof adjectives, "%s ", tail);
        struct request unused = {.monster = NONE, .tin_style = NONE};
        const char *rest = request_read_adjectives(&unused, repair->plan.world.edition, adjectives);
        if (rest && !rest[strspn(rest, " ")])
            offer(repair, 0, tail, noun);
    }
}

static void find_repair(struct wish_repair *repair)
{
    offer_without_punctuation(repair);
    offer_last_words_first(repair);
    offer_spellings(repair);
}

static bool is_understood(const struct plan *plan)
{
    const struct reading *last = plan_last(plan);
    const enum target target = last->target;
    const int32_t object = reading_example(last);
    /* 5.0 takes "red dragon mail" for a scroll of mail, which nobody means by it. */
    if (object != NONE && plan->world.objects[object]->kind == KIND_MAIL &&
        last->request.monster != NONE)
        return false;
    return plan->shuffled ||
           (target != TARGET_UNKNOWN && target != TARGET_CRASH && !*plan->unmatched);
}

/* The name of the one object that the words were read as. Empty for a corpse or the like. */
static struct phrase name_read(const struct plan *plan)
{
    const struct reading *reading = &plan->readings[0];
    if (!fixes_the_object(plan))
        return (struct phrase){{0}};
    if (reading->dragon_mail != NONE &&
        plan->world.objects[reading_example(reading)]->kind == KIND_SCALE_MAIL)
        return world_object_title(&plan->world, reading->dragon_mail);
    if (reading->request.monster != NONE)
        return (struct phrase){{0}};
    if (reading->rule == RULE_ARTIFACT_NAME)
        return phrase_of("%s", reading->artifact->name);
    return world_object_title(&plan->world, reading_example(reading));
}

/* Whether only the other version knows the words that both have read. This one may still make
 * something of them: 3.6 takes a "gnome lady" for a gnome, and 5.0 accepts some old names. */
static bool is_foreign(const struct plan *own, const struct plan *other)
{
    if (!is_understood(other) || plan_last(own)->target == TARGET_CRASH)
        return false;
    if (!is_understood(own))
        return true;
    const int32_t monster = own->readings[0].request.monster;
    const int32_t meant = other->readings[0].request.monster;
    if (monster != NONE && meant != NONE)
        return words_start(other->world.monsters[meant]->name,
                           phrase_of("%s ", own->world.monsters[monster]->name).text);
    if (!fixes_the_object(other))
        return false;
    const char *name = other->world.objects[reading_example(&other->readings[0])]->name;
    char singular[WISH_ROOM];
    words_singular(own->subject, own->world.edition, singular);
    return world_object(&own->world, name) == NONE && words_start(singular, name);
}

static void find_hint(struct wish_repair *own, struct wish_repair *other, struct wish_hint *hint)
{
    const char *words = own->typed;
    plan_read(&own->plan, words);
    plan_read(&other->plan, words);
    if (!is_understood(&own->plan)) {
        const bool other_knows = is_understood(&other->plan);
        find_repair(own);
        if (!other_knows)
            find_repair(other);
        /* One edit from a name is a typo, even if the other version is lax enough to accept it. */
        if (own->edits <= (other_knows ? 1 : other->edits))
            return;
        *own->best = '\0';
        own->edits = SIZE_MAX;
        words = other_knows ? words : other->best;
        plan_read(&own->plan, words);
        plan_read(&other->plan, words);
    }
    const struct phrase name = name_read(is_understood(&own->plan) ? &own->plan : &other->plan);
    if (is_foreign(&own->plan, &other->plan))
        words_put(hint->foreign, words);
    else
        offer(own, 0, words, "");
    offer(own, 0, name.text, "");
}

bool wish_suggest(const struct plan *plan, struct wish_hint *hint, struct error *error)
{
    *hint = (struct wish_hint){{0}, {0}};
    struct wish_repair *repairs = calloc(NETHACK_EDITIONS, sizeof *repairs);
    if (!repairs)
        return FAIL_MEMORY(error);
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++) {
        struct wish_repair *repair = &repairs[edition];
        repair->plan.world = (struct world){.edition = edition, .hero = plan->world.hero};
        world_build(&repair->plan.world);
        repair->typed = plan->subject;
        repair->edits = SIZE_MAX;
    }
    struct wish_repair *own = &repairs[plan->world.edition];
    find_hint(own, &repairs[is_5_0(&plan->world) ? NETHACK_3_6 : NETHACK_5_0], hint);
    words_put(hint->suggestion, own->best);
    free(repairs);
    return true;
}

void wish_add_hint(const struct plan *plan, const struct wish_hint *hint, struct buffer *text)
{
    const char *own = is_5_0(&plan->world) ? "5.0" : "3.6";
    const char *other = is_5_0(&plan->world) ? "3.6" : "5.0";
    if (*hint->foreign && *hint->suggestion)
        buffer_printf(text, " '%s' is %s only; %s has '%s'.", hint->foreign, other, own,
                      hint->suggestion);
    else if (*hint->foreign)
        buffer_printf(text, " '%s' is %s only.", hint->foreign, other);
    else if (*hint->suggestion)
        buffer_printf(text, " Did you mean '%s'?", hint->suggestion);
}
