/* Verdicts on the parts of a wish, advice, and the builder. */
#include <string.h>

#include "analysis/wish/advice.h"
#include "analysis/wish/audit.h"
#include "analysis/wish/build.h"
#include "gen/games.h"
#include "gen/nethack/wish.h"
#include "tests/support/support.h"

static struct model *open_wish(const char *wish)
{
    return open_model(phrase_of("nethack-wish|wish=%s", wish).text);
}

static const struct {
    const char *wish;
    enum ask ask;
    enum wish_verdict verdict;
    enum wish_rule rule;
    const char *probability, *everything;
} cases[] = {
    {"+2 dagger", ASK_ENCHANTMENT, WISH_SOMETIMES, RULE_ENCHANTMENT, "133/165", "133/165"},
    {"2 +2 daggers", ASK_COUNT, WISH_SOMETIMES, RULE_COUNT, "2/3", "266/495"},
    {"blessed rustproof +2 Grayswandir", ASK_ERODEPROOF, WISH_IGNORED, RULE_ERODEPROOF, "0",
     "133/165"},
    {"blessed greased fixed Eye of the Aethiopica", ASK_ERODEPROOF, WISH_IGNORED, RULE_ERODEPROOF,
     "0", "1"},
    {"fixed silver saber|luck=-1", ASK_ERODEPROOF, WISH_IGNORED, RULE_ERODEPROOF, "0", "1"},
    {"+1 ring of slow digestion", ASK_ENCHANTMENT, WISH_IGNORED, RULE_CHARGES_CAP, "0", "1"},
    {"poisoned long sword", ASK_POISONED, WISH_IGNORED, RULE_POISONED, "0", "0"},
    {"wand of wishing", ASK_CHARGES, WISH_CAPPED, RULE_WISHING_CHARGES, "0", "0"},
    {"wand of wishing|wizard=1", ASK_OBJECT, WISH_ALWAYS, RULE_OBJECT_NAME, "1", "1"},
    {"+6 dagger", ASK_ENCHANTMENT, WISH_NEVER, RULE_ENCHANTMENT, "0", "0"},
    {"+5 dagger|luck=-1", ASK_ENCHANTMENT, WISH_REVERSED, RULE_ENCHANTMENT_LUCK, "0", "0"},
    {"+200 dagger|wizard=1", ASK_ENCHANTMENT, WISH_CAPPED, RULE_SPE_LIMIT, "0", "0"},
    {"+2 chest", ASK_ENCHANTMENT, WISH_IGNORED, RULE_SPE_RESERVED, "0", "1"},
    {"20 darts", ASK_COUNT, WISH_ALWAYS, RULE_COUNT_BULK, "1", "1"},
    {"2 Stings", ASK_COUNT, WISH_IGNORED, RULE_ARTIFACT_SINGLE, "0", "0"},
    {"2 magic markers", ASK_COUNT, WISH_IGNORED, RULE_COUNT_UNSTACKABLE, "0", "0"},
    {"3 globs of gray ooze", ASK_COUNT, WISH_CAPPED, RULE_GLOB_COUNT, "4/5", "4/5"},
    {"3 globs of gray ooze|rules=3.6", ASK_COUNT, WISH_IGNORED, RULE_COUNT_UNSTACKABLE, "0", "0"},
    {"9000 gold pieces", ASK_COUNT, WISH_CAPPED, RULE_COUNT_GOLD, "0", "0"},
    {"blessed gold", ASK_BLESSED, WISH_IGNORED, RULE_GOLD_PLAIN, "0", "1"},
    {"wand of fire (0:7)", ASK_CHARGES, WISH_CAPPED, RULE_CHARGES_CAP, "2/5", "2/5"},
    {"wand of fire (9:4)", ASK_RECHARGES, WISH_CAPPED, RULE_RECHARGES, "0", "0"},
    {"blessed apple|luck=-1", ASK_BLESSED, WISH_REVERSED, RULE_BLESSED, "0", "0"},
    {"blessed cursed apple", ASK_BLESSED, WISH_IGNORED, RULE_LAST_WORD, "0", "0"},
    {"cursed blessed apple|rules=3.6", ASK_BLESSED, WISH_IGNORED, RULE_LAST_WORD, "0", "0"},
    {"fixed dart|luck=-1", ASK_ERODEPROOF, WISH_IGNORED, RULE_ERODEPROOF_LUCK, "0", "0"},
    {"fixed red dragon scales|rules=3.6", ASK_ERODEPROOF, WISH_IGNORED, RULE_ERODEPROOF, "0", "1"},
    {"fixed red dragon scales", ASK_ERODEPROOF, WISH_ALWAYS, RULE_ERODEPROOF, "1", "1"},
    {"very rusty silver saber", ASK_ERODED, WISH_IGNORED, RULE_ERODED, "0", "0"},
    {"trapped chest", ASK_TRAPPED, WISH_IGNORED, RULE_TRAPPED, "1/10", "1/10"},
    {"empty unlocked untrapped chest", ASK_UNLOCKED, WISH_ALWAYS, RULE_LOCK, "1", "1"},
    {"diluted potion of water", ASK_DILUTED, WISH_IGNORED, RULE_DILUTED, "0", "1"},
    {"blessed magic lamp", ASK_OBJECT, WISH_SWAPPED, RULE_SWAP_LAMP, "0", "0"},
    {"lamp", ASK_OBJECT, WISH_RANDOM, RULE_FAMILY_PICK, "1", "1"},
    {"Amulet of Yendor|rules=3.6", ASK_OBJECT, WISH_SWAPPED, RULE_SWAP_AMULET, "0", "0"},
    {"scroll", ASK_OBJECT, WISH_RANDOM, RULE_CLASS_ONLY, "1", "1"},
    {"amulet", ASK_OBJECT, WISH_RANDOM, RULE_CLASS_ONLY, "1", "1"},
    {"armor", ASK_OBJECT, WISH_RANDOM, RULE_CLASS_ONLY, "1", "1"},
    {"scroll of chraging", ASK_OBJECT, WISH_RANDOM, RULE_CLASS_ONLY, "0", "0"},
    {"pair of speed boots", ASK_OBJECT, WISH_ALWAYS, RULE_OBJECT_NAME, "1", "1"},
    {"Uruk-hai shield|rules=3.6", ASK_OBJECT, WISH_SOMETIMES, RULE_FAMILY_PICK, "1/13", "1/13"},
    {"Helmet", ASK_OBJECT, WISH_CRASH, RULE_NAME_LOOP, "0", "0"},
    {"statue of Male gnome", ASK_OBJECT, WISH_CRASH, RULE_GENDER_LOOP, "0", "0"},
    {"blessed Sting|artifacts=3", ASK_BLESSED, WISH_ALWAYS, RULE_BLESSED, "1", "1/2"},
    {"katana named Snickersnee|artifacts=3", ASK_ARTIFACT, WISH_SOMETIMES, RULE_ARTIFACT, "1/2",
     "1/2"},
    {"katana named Sting|artifacts=3", ASK_NAME, WISH_ALWAYS, RULE_NAMED, "1", "1"},
    {"Orb of Fate", ASK_ARTIFACT, WISH_NEVER, RULE_QUEST_ARTIFACT, "0", "0"},
    {"novel named Dune", ASK_NAME, WISH_IGNORED, RULE_NOVEL_NAMED, "0", "0"},
    {"figurine of an Archon", ASK_MONSTER, WISH_ALWAYS, RULE_FIGURINE_OF, "1", "1"},
    {"Medusa corpse", ASK_MONSTER, WISH_IGNORED, RULE_CORPSE_OF, "0", "0"},
    {"queen bee egg", ASK_MONSTER, WISH_SOMETIMES, RULE_EGG_OF, "1/77", "1/77"},
    {"statue of a female gnome", ASK_GENDER, WISH_ALWAYS, RULE_GENDER, "1", "1"},
    {"tin of pickled newt meat", ASK_TIN_STYLE, WISH_SOMETIMES, RULE_TIN_STYLE, "3/4", "3/4"},
    {"tin of nwet meat", ASK_MONSTER, WISH_IGNORED, RULE_TIN_OF, "0", "0"},
};

static void each_request_gets_its_verdict(void **state)
{
    (void)state;
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        struct error error;
        struct wish_audit audit;
        struct model *model = open_wish(cases[at].wish);
        assert_true(wish_audit(wish_plan(model), NULL, &audit, &error));
        const struct wish_finding *finding = &audit.findings[cases[at].ask];
        if (!finding->made || finding->verdict != cases[at].verdict ||
            finding->rule != cases[at].rule)
            fail_msg("%s: %s by %s", cases[at].wish, wish_verdict_name(finding->verdict),
                     wish_rules[finding->rule].name);
        assert_fraction(finding->probability, cases[at].probability);
        assert_fraction(audit.everything.probability, cases[at].everything);
        wish_audit_free(&audit);
        model_close(model);
    }
}

static struct better_number better_for(const char *wish, enum ask ask)
{
    struct error error;
    struct better_number better;
    struct model *model = open_wish(wish);
    assert_true(wish_find_better(wish_plan(model), ask, &better, &error));
    model_close(model);
    return better;
}

static void a_better_number_is_named(void **state)
{
    (void)state;
    const struct better_number better = better_for("+2 long sword", ASK_ENCHANTMENT);
    assert_int_equal(better.number, 3);
    assert_near(better.mean, 3 * 299.0 / 495, 1e-15);
    assert_near(better.mean_as_asked, 2 * 133.0 / 165, 1e-15);
    assert_int_equal(better.floor, 2);
    assert_near(better.reach, 299.0 / 495, 1e-15);
    assert_near(better.reach_as_asked, 133.0 / 165, 1e-15);
    assert_false(better_for("+3 long sword", ASK_ENCHANTMENT).found);
    assert_int_equal(better_for("+3 long sword|luck=-1", ASK_ENCHANTMENT).number, 2);
    assert_int_equal(better_for("5 potions of healing", ASK_COUNT).number, 3);
    assert_false(better_for("4 potions of healing", ASK_COUNT).found); /* 3 and 4 tie */
    assert_int_equal(better_for("50 arrows", ASK_COUNT).number, 20);
    assert_near(better_for("magic marker (0:50)", ASK_CHARGES).mean, 64.5, 1e-15);
    assert_false(better_for("magic marker (0:99)", ASK_CHARGES).found);
}

static struct request random_request(struct pcg32 *pcg)
{
    static const uint32_t groups[][4] = {
        {WANT_BLESSED, WANT_UNCURSED, WANT_CURSED},
        {WANT_LOCKED, WANT_UNLOCKED},
        {WANT_TRAPPED, WANT_UNTRAPPED},
        {WANT_ERODEPROOF},
        {WANT_GREASED},
        {WANT_POISONED},
        {WANT_DILUTED},
        {WANT_LIT},
        {WANT_PARTLY_EATEN},
        {WANT_HISTORIC},
        {WANT_EMPTY},
    };
    struct request request = {.count = 1 + (int32_t)pcg32_below(pcg, 4)};
    for (size_t at = 0; at < COUNT_OF(groups); at++)
        request.wants |= groups[at][pcg32_below(pcg, 4)];
    request.counted = request.count > 1;
    request.eroded = pcg32_below(pcg, 4);
    request.eroded2 = pcg32_below(pcg, 4);
    request.sign = (int32_t)pcg32_below(pcg, 3) - 1;
    request.typed = (int64_t)request.sign * (1 + pcg32_below(pcg, 9));
    request.as_charges = request.sign > 0 && pcg32_below(pcg, 2);
    request.with_recharges = request.as_charges && pcg32_below(pcg, 2);
    request.typed_recharges = request.with_recharges ? (int32_t)pcg32_below(pcg, 8) : 0;
    request.named = !pcg32_below(pcg, 4);
    words_put(request.name, request.named ? "Bob's best" : "");
    return request;
}

static void assert_same_request(const struct request *read, const struct request *asked)
{
    assert_int_equal(read->wants, asked->wants);
    assert_int_equal(read->spoken_count ? read->spoken_count : read->count, asked->count);
    assert_int_equal(read->typed, asked->typed);
    assert_int_equal(read->as_charges, asked->as_charges);
    assert_int_equal(read->recharges, asked->typed_recharges);
    assert_int_equal(read->eroded, asked->eroded);
    assert_int_equal(read->eroded2, asked->eroded2);
    assert_string_equal(read->name, asked->name);
}

static void check_round_trip(const struct world *world, int32_t object, struct pcg32 *pcg)
{
    const struct request asked = random_request(pcg);
    struct error error;
    struct buffer wish = {0};
    if (!wish_build(&asked, world_object_title(world, object).text, world->edition, &wish, &error))
        fail_msg("%s", error.message);
    const struct settings settings = {{[WISH_OPTION_WISH] = buffer_text(&wish),
                                       [WISH_OPTION_RULES] = is_5_0(world) ? "5.0" : "3.6"}};
    struct model *model = model_open(&nethack_wish, &settings, &error);
    REQUIRE(model);
    const struct plan *plan = wish_plan(model);
    const struct reading *reading = &plan->readings[0];
    assert_same_request(&reading->request, &asked);
    bool found = reading_example(reading) == object || reading->dragon_mail == object;
    for (size_t at = 0; at < reading->matches.count; at++)
        found = found || reading->matches.candidates[at].object == object;
    if (!found)
        fail_msg("'%s' is read as another object", buffer_text(&wish));
    model_close(model);
    buffer_free(&wish);
}

static void built_wishes_parse_back(void **state)
{
    (void)state;
    static struct world world;
    struct pcg32 pcg = pcg32_seeded(3, 4);
    for (world.edition = NETHACK_3_6; world.edition <= NETHACK_5_0; world.edition++) {
        world_build(&world);
        for (int32_t at = 0; at < world.object_count * 3; at++)
            if (world.objects[at / 3]->name)
                check_round_trip(&world, at / 3, &pcg);
    }
}

/* No name of an object or artifact is mistaken for a request that then fails. */
static void a_bare_name_asks_for_nothing_else(void **state)
{
    (void)state;
    static struct plan plan;
    struct world *world = &plan.world;
    struct buffer words = {0};
    for (world->edition = NETHACK_3_6; world->edition <= NETHACK_5_0; world->edition++) {
        world_build(world);
        for (int32_t at = -ARTIFACT_COUNT; at < world->object_count; at++) {
            if (at >= 0 && !world->objects[at]->name)
                continue;
            const struct phrase name =
                at < 0 ? phrase_of("%s", artifacts[-at - 1].name) : world_object_title(world, at);
            enum ask implied = at < 0 ? ASK_ARTIFACT : ASK_OBJECT;
            if (at >= 0 && world->objects[at]->kind == KIND_WISHING)
                implied = ASK_CHARGES;
            plan_read(&plan, name.text);
            for (enum ask ask = ASK_ARTIFACT; ask < ASK_KINDS; ask++)
                if (ask_is_made(&plan, ask, &words) != (ask == implied))
                    fail_msg("'%s' and %s", name.text, ask_name(ask));
        }
    }
    buffer_free(&words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_request_gets_its_verdict),
        cmocka_unit_test(a_better_number_is_named),
        cmocka_unit_test(built_wishes_parse_back),
        cmocka_unit_test(a_bare_name_asks_for_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
