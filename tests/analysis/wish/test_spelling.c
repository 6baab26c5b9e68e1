/* Suggestions for typos, and names that only one version has. */
#include <string.h>

#include "analysis/wish/spelling.h"
#include "gen/nethack/wish_row.h"
#include "tests/support/support.h"

static struct plan plans[NETHACK_EDITIONS];

static int build_worlds(void **state)
{
    (void)state;
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++) {
        plans[edition].world = (struct world){.edition = edition, .hero = {.xl = 1, .depth = 1}};
        world_build(&plans[edition].world);
    }
    return 0;
}

static struct wish_hint hint_for(enum nethack_edition edition, const char *wish)
{
    struct error error;
    struct wish_hint hint;
    plan_read(&plans[edition], wish);
    assert_true(wish_suggest(&plans[edition], &hint, &error));
    return hint;
}

static void the_nearest_name_is_suggested(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"2 scrolls of chraging", "scroll of charging"},
        {"greyswandir", "Grayswandir"},
        {"SDSM", "silver dragon scale mail"},
        {"blesed +2 speed boots", "blessed +2 speed boots"},
        {"figurine of archno", "figurine of Archon"},
        {"tin of pickled nwet meat", "tin of newt meat"},
        {"blessed, greased, +2 speed boots", "blessed greased +2 speed boots"},
        {"speed boots +2", "+2 speed boots"},
        {"scroll of genocide blessed", "blessed scroll of genocide"},
        {"dart x20", "20 dart"},
        {"blessed +2 gery dragon scale mail", "gray dragon scale mail"},
        {"blak dragon scale mail", "black dragon scale mail"},
        {"oily lamp", "oil lamp"},
        {"potion of holly water", "potion of holy water"},
        {"tin of spinnach", "tin of spinach"},
        {"lage box", "large box"},
        {"blak pudding corpse", "black pudding corpse"},
        {"rusy dagger", "rusty dagger"},
        {"blesed greasd +2 sliver saber", "blessed greased +2 silver saber"},
        {"Uruk-hia shield", "white-handed shield"},
        {"Amulet of Yendro", "Amulet of Yendor"},
        {"xae", "axe"},
        {"cheap plastik imitation of the Amulet of Yendor",
         "cheap plastic imitation of the Amulet of Yendor"},
        {"blak scroll", "blank scroll"},
        {"blak mace", ""},
        {"gery stone", ""},
        {"red dragon mail", ""},
        {"grey dragon scale mail", "gray dragon scale mail"},
        {"blesed lamp", ""},
        {"sword +2", ""},
        {"a pony and a rainbow", ""},
    };
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++)
        for (size_t at = 0; at < COUNT_OF(pairs); at++) {
            const struct wish_hint hint = hint_for(edition, pairs[at][0]);
            assert_string_equal(hint.suggestion, pairs[at][1]);
            assert_string_equal(hint.foreign, "");
        }
}

static void wordings_of_the_other_version_are_called_so(void **state)
{
    (void)state;
    static const struct {
        enum nethack_edition edition;
        const char *wish, *foreign, *suggestion;
    } cases[] = {
        {NETHACK_3_6, "blessed +2 gold dragon scale mail", "gold dragon scale mail", ""},
        {NETHACK_3_6, "gold dragon scale mial", "gold dragon scale mail", ""},
        {NETHACK_3_6, "statue of a gnome lady", "statue of a gnome lady", ""},
        {NETHACK_3_6, "perforated amulet", "perforated amulet", ""},
        {NETHACK_3_6, "gloves of power", "gloves of power", "gauntlets of power"},
        {NETHACK_5_0, "iron hook", "iron hook", "grappling hook"},
        {NETHACK_5_0, "2 huge chunks of meat", "huge chunks of meat", "enormous meatball"},
        {NETHACK_5_0, "statue of a gnome lord", "", ""},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const struct wish_hint hint = hint_for(cases[at].edition, cases[at].wish);
        assert_string_equal(hint.foreign, cases[at].foreign);
        assert_string_equal(hint.suggestion, cases[at].suggestion);
    }
}

static void check_foreign(enum nethack_edition edition, struct phrase wish, bool is_foreign)
{
    const struct wish_hint hint = hint_for(edition, wish.text);
    if (strcmp(hint.foreign, is_foreign ? wish.text : "") != 0)
        fail_msg("'%s' has the foreign words '%s'", wish.text, hint.foreign);
}

static void every_name_that_a_version_lacks_is_foreign(void **state)
{
    (void)state;
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++) {
        const struct world *own = &plans[edition].world;
        const struct world *other = &plans[is_5_0(own) ? NETHACK_3_6 : NETHACK_5_0].world;
        for (int32_t id = 0; id < other->object_count; id++)
            if (other->objects[id]->name)
                check_foreign(edition, world_object_title(other, id),
                              world_object(own, other->objects[id]->name) == NONE);
        /* 5.0 keeps all of 3.6's names for monsters, as the names of their genders. */
        for (int32_t id = 0; id < other->monster_count; id++) {
            const char *name = other->monsters[id]->name;
            check_foreign(edition, phrase_of("statue of %s", name),
                          !is_5_0(own) && world_monster(own, name) == NONE);
        }
    }
}

/* Drops, adds or replaces one letter, or swaps two neighbours. */
static struct phrase typo_of(const char *name, struct pcg32 *pcg)
{
    enum { ADD, DROP, REPLACE, SWAP };
    static const uint32_t letters_needed[] = {[ADD] = 0, [DROP] = 1, [REPLACE] = 1, [SWAP] = 2};
    const uint32_t edit = pcg32_below(pcg, COUNT_OF(letters_needed));
    const int at = (int)pcg32_below(pcg, (uint32_t)strlen(name) + 1 - letters_needed[edit]);
    const char letter = (char)('a' + pcg32_below(pcg, 26));
    switch (edit) {
    case DROP:
        return phrase_of("%.*s%s", at, name, name + at + 1);
    case ADD:
        return phrase_of("%.*s%c%s", at, name, letter, name + at);
    case REPLACE:
        return phrase_of("%.*s%c%s", at, name, letter, name + at + 1);
    default:
        return phrase_of("%.*s%c%c%s", at, name, name[at + 1], name[at], name + at + 2);
    }
}

/* The object that a wish gives in each of some games; empty if they differ. */
static struct phrase object_in_every_game(enum nethack_edition edition, const char *wish)
{
    struct model *model = open_model(
        phrase_of("nethack-wish|wish=%s|rules=%s", wish, edition == NETHACK_3_6 ? "3.6" : "5.0")
            .text);
    struct phrase object = {{0}};
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct row row;
        struct error error;
        assert_true(model_draw(model, seed, &row, &error));
        const struct phrase rolled =
            phrase_of("%s:%s", row.values[FIELD_CLASS].text, row.values[FIELD_OBJECT].text);
        object = !seed || strcmp(rolled.text, object.text) == 0 ? rolled : (struct phrase){{0}};
    }
    model_close(model);
    return object;
}

static void no_typo_is_mended_into_a_random_object(void **state)
{
    (void)state;
    struct pcg32 pcg = pcg32_seeded(5, 6);
    for (enum nethack_edition edition = NETHACK_3_6; edition <= NETHACK_5_0; edition++) {
        const struct plan *plan = &plans[edition];
        size_t typos = 0;
        size_t restored = 0;
        for (int32_t id = 0; id < plan->world.object_count; id++) {
            const struct object *object = plan->world.objects[id];
            if (!object->name)
                continue;
            const struct phrase name = object->kind == KIND_FRUIT
                                           ? phrase_of("slime mold")
                                           : world_object_title(&plan->world, id);
            const struct phrase meant = object_in_every_game(edition, name.text);
            for (int round = 0; round < 2; round++) {
                const struct phrase typo = typo_of(name.text, &pcg);
                const struct wish_hint hint = hint_for(edition, typo.text);
                if (plan_last(plan)->target != TARGET_UNKNOWN && !*plan->unmatched)
                    continue; /* the game accepts it, so no hint is shown */
                typos++;
                if (!*hint.suggestion)
                    continue;
                const struct phrase given = object_in_every_game(edition, hint.suggestion);
                if (!*given.text)
                    fail_msg("'%s' is mended into '%s'", typo.text, hint.suggestion);
                restored += strcmp(given.text, meant.text) == 0;
            }
        }
        print_message("%s: %zu of %zu typos get their object back\n",
                      edition == NETHACK_3_6 ? "3.6" : "5.0", restored, typos);
        assert_true(restored * 100 >= typos * 97);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_name_is_suggested),
        cmocka_unit_test(wordings_of_the_other_version_are_called_so),
        cmocka_unit_test(every_name_that_a_version_lacks_is_foreign),
        cmocka_unit_test(no_typo_is_mended_into_a_random_object),
    };
    return cmocka_run_group_tests(tests, build_worlds, NULL);
}
