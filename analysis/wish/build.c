#include "analysis/wish/build.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/wish/asks.h"
#include "analysis/wish/spelling.h"
#include "analysis/wish/text.h"
#include "gen/nethack/wish.h"

/* The object's words alone, and the whole wish. */
struct readings {
    struct plan bare, built;
};

static bool check_object(const struct plan *bare, const char *object, struct error *error)
{
    const enum target target = bare->readings[0].target;
    if (target == TARGET_CRASH)
        return FAIL(error, "'%.80s' would crash the game; write it in lower case", object);
    if (target < TARGET_NOTHING && (bare->shuffled || !*bare->unmatched))
        return true;
    struct wish_hint hint;
    if (!wish_suggest(bare, &hint, error))
        return false;
    if (*hint.foreign)
        return FAIL(error, "'%.80s' is %s only", hint.foreign,
                    is_5_0(&bare->world) ? "3.6" : "5.0");
    const struct nearest nearest = {object, *hint.suggestion ? hint.suggestion : NULL, 0};
    nearest_explain(&nearest, "object", error);
    return false;
}

static bool same_object(const struct reading *left, const struct reading *right)
{
    return reading_example(left) == reading_example(right) &&
           (size_t)left->span.count + left->matches.count ==
               (size_t)right->span.count + right->matches.count &&
           left->request.monster == right->request.monster;
}

static bool means_the_same(const struct request *asked, const struct readings *readings)
{
    const struct reading *bare = &readings->bare.readings[0];
    const struct reading *built = &readings->built.readings[0];
    const struct request *read = &built->request;
    const struct request *named = asked->named ? asked : &bare->request;
    const uint32_t wants = asked->wants | bare->request.wants;
    const uint32_t beatitudes = wants & WANT_BEATITUDE;
    return same_object(bare, built) && read->wants == wants && !(beatitudes & (beatitudes - 1)) &&
           (!asked->counted || read->count == asked->count || read->spoken_count == asked->count) &&
           (!asked->sign || read->typed == asked->typed) && read->eroded >= asked->eroded &&
           read->eroded2 >= asked->eroded2 && strcmp(read->name, named->name) == 0;
}

static bool try_noun(const struct request *request, const char *noun, struct readings *readings,
                     struct buffer *wish, struct error *error)
{
    buffer_clear(wish);
    wish_compose(request, noun, wish);
    if (wish->failed)
        return FAIL_MEMORY(error);
    if (!wish_check_text(buffer_text(wish), error))
        return false;
    plan_read(&readings->built, buffer_text(wish));
    return means_the_same(request, readings) ||
           FAIL(error, "the game would not read '%s' as asked; try it with fewer parts",
                buffer_text(wish));
}

static bool build(const struct request *request, const char *object, struct readings *readings,
                  struct buffer *wish, struct error *error)
{
    plan_read(&readings->bare, object);
    const int32_t meant = wish_misread_object(&readings->bare);
    if (meant != NONE && readings->bare.world.objects[meant]->appearance) {
        object = readings->bare.world.objects[meant]->appearance;
        plan_read(&readings->bare, object);
    }
    if (!check_object(&readings->bare, object, error))
        return false;
    /* The game takes a count before a singular too, which serves where it misreads the plural. */
    struct buffer plural = {0};
    wish_pluralize(object, &plural);
    const bool ok = (request->count > 1 && !plural.failed &&
                     try_noun(request, buffer_text(&plural), readings, wish, error)) ||
                    try_noun(request, object, readings, wish, error);
    buffer_free(&plural);
    return ok;
}

bool wish_build(const struct request *request, const char *object, enum nethack_edition edition,
                struct buffer *wish, struct error *error)
{
    if (!wish_check_text(object, error))
        return FAIL_IN(error, "--object");
    struct readings *readings = malloc(sizeof *readings);
    if (!readings)
        return FAIL_MEMORY(error);
    readings->bare.world = (struct world){.edition = edition, .hero = {.xl = 1, .depth = 1}};
    world_build(&readings->bare.world);
    readings->built.world = readings->bare.world;
    const bool ok = build(request, object, readings, wish, error);
    free(readings);
    return ok;
}
