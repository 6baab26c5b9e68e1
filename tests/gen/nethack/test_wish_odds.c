/* Exact odds of wishes, against closed forms that share no code with the model. */
#include <math.h>
#include <string.h>

#include <gsl/gsl_cdf.h>

#include "gen/games.h"
#include "gen/nethack/wish_row.h"
#include "tests/support/support.h"

static const char *const versions[] = {"3.6", "5.0"};

static struct model *open_wish(const char *version, const char *rest)
{
    struct buffer specification = {0};
    buffer_printf(&specification, "nethack-wish|rules=%s|wish=%s", version, rest);
    struct model *model = open_model(buffer_text(&specification));
    buffer_free(&specification);
    return model;
}

static void check_exactly(const char *version, const char *wish, const char *field,
                          struct value value, mpq_srcptr expected)
{
    struct model *model = open_wish(version, wish);
    struct distribution odds = exact_odds(model, field);
    struct cell *cell = distribution_cell(&odds, &value);
    REQUIRE(cell);
    if (!mpq_equal(cell->probability, expected))
        fail_msg("%s, %s: %s is %s, not %s", version, wish, field,
                 fraction_phrase(cell->probability).text, fraction_phrase(expected).text);
    distribution_free(&odds);
    model_close(model);
}

static void check_in(const char *version, const char *wish, const char *field, struct value value,
                     long numerator, unsigned long denominator)
{
    mpq_t expected;
    mpq_init(expected);
    fraction_set_ratio(expected, (uint64_t)numerator, (uint64_t)denominator);
    check_exactly(version, wish, field, value, expected);
    mpq_clear(expected);
}

static void check(const char *wish, const char *field, struct value value, long numerator,
                  unsigned long denominator)
{
    for (size_t at = 0; at < COUNT_OF(versions); at++)
        check_in(versions[at], wish, field, value, numerator, denominator);
}

static long clamp(long value, long least, long most)
{
    return value < least ? least : value > most ? most : value;
}

/* +n is granted on 6 - n of five rolls, and otherwise if the object's own bonus is n or more. A
 * bonus arises with odds `plus` in `all`, and each further point is three times rarer. A ring also
 * has one chance in ten of a 0..3 roll less a 0..2 roll. */
static void check_enchantment(const char *object, long plus, long all, bool is_ring, int xl)
{
    const long cap = xl < 18 ? 5 : xl / 3;
    for (long n = 1, thirds = 1; n <= 11; n++, thirds *= 3) {
        const long ring_pairs = !is_ring ? 0 : n == 1 ? 6 : n == 2 ? 3 : n == 3;
        const long scale = all * thirds * 120;
        const long own = (n <= cap ? plus * 120 : 0) + ring_pairs * all * thirds;
        const long sure = clamp(6 - n, 0, 5);
        check(phrase_of("+%ld %s|xl=%d", n, object, xl).text, "spe", NUMBER_VALUE(n),
              sure * scale + (5 - sure) * own, (unsigned long)(5 * scale));
    }
}

static void enchantment_has_its_closed_form(void **state)
{
    (void)state;
    static const int levels[] = {1, 17, 18, 21, 30};
    for (size_t at = 0; at < COUNT_OF(levels); at++) {
        check_enchantment("long sword", 1, 11, false, levels[at]);
        check_enchantment("plate mail", 101, 1100, false, levels[at]);
        check_enchantment("levitation boots", 1, 100, false, levels[at]);
        check_enchantment("ring of increase damage", 9, 20, true, levels[at]);
        check_enchantment("unicorn horn", 0, 1, false, levels[at]);
    }
}

static void count_has_its_closed_form(void **state)
{
    (void)state;
    for (long n = 2; n <= 22; n++) {
        const struct value count = NUMBER_VALUE(n);
        const long sixths = clamp(6 - n, 0, 6);
        check(phrase_of("%ld scrolls of charging", n).text, "quantity", count, sixths, 6);
        check(phrase_of("%ld potions of healing", n).text, "quantity", count, sixths, 6);
        check(phrase_of("%ld apples", n).text, "quantity", count, 6 * sixths + (n == 2 ? 2 : 0),
              36);
        check(phrase_of("%ld darts", n).text, "quantity", count, n <= 20, 1);
        check(phrase_of("%ld wax candles", n).text, "quantity", count, n <= 7, 1);
        check(phrase_of("%ld wands of fire", n).text, "quantity", count, 0, 1);
        check(phrase_of("%ld apples|wizard=1", n).text, "quantity", count, 1, 1);
        check_in("3.6", phrase_of("%ld flint stones", n + 1).text, "quantity", NUMBER_VALUE(n + 1),
                 clamp(5 - n, 0, 6), 6);
        check_in("5.0", phrase_of("%ld flint stones", n).text, "quantity", count, n <= 20, 1);
    }
    check("5001 gold pieces", "quantity", NUMBER_VALUE(5000), 1, 1);
}

static void charges_have_their_closed_form(void **state)
{
    (void)state;
    static const struct {
        const char *object;
        long least[2], most[2];
    } tools[] = {
        {"wand of fire", {4, 4}, {8, 8}},     {"wand of light", {11, 11}, {15, 15}},
        {"magic marker", {30, 30}, {99, 99}}, {"can of grease", {1, 5}, {25, 25}},
        {"crystal ball", {1, 3}, {5, 7}},     {"bag of tricks", {1, 3}, {20, 20}},
        {"frost horn", {4, 4}, {8, 8}},
    };
    for (size_t at = 0; at < COUNT_OF(tools) * 2; at++) {
        const long most = tools[at / 2].most[at % 2];
        const long span = most - tools[at / 2].least[at % 2] + 1;
        for (long n = 0; n <= most + 1; n++)
            check_in(versions[at % 2], phrase_of("%s (0:%ld)", tools[at / 2].object, n).text, "spe",
                     NUMBER_VALUE(n), clamp(most - n + 1, 0, span), (unsigned long)span);
    }
}

static void artifacts_have_their_closed_form(void **state)
{
    (void)state;
    const struct value granted = TEXT_VALUE("granted");
    for (unsigned long n = 0; n <= 32; n++) {
        check(phrase_of("Grayswandir|artifacts=%lu", n).text, "result", granted, n ? 2 : 1, n + 1);
        check(phrase_of("Grayswandir|artifacts=%lu|wizard=1", n).text, "result", granted, 1, 1);
    }
    check("the Orb of Fate", "result", granted, 0, 1);
    check("the Orb of Fate|role=wizard", "result", granted, 1, 1);
    check("the Eye of the Aethiopica|role=Wiz", "result", granted, 0, 1);
}

static void published_values_hold(void **state)
{
    (void)state;
    check("+2 long sword", "spe", NUMBER_VALUE(2), 133, 165);
    check("+3 long sword", "spe", NUMBER_VALUE(3), 299, 495);
    check("+4 long sword", "spe", NUMBER_VALUE(4), 199, 495);
    check("+5 long sword", "spe", NUMBER_VALUE(5), 179, 891);
    check("+6 long sword|xl=17", "spe", NUMBER_VALUE(6), 0, 1);
    check("+6 long sword|xl=18", "spe", NUMBER_VALUE(6), 1, 2673);
    check("+7 long sword|xl=21", "spe", NUMBER_VALUE(7), 1, 8019);
    check("+2 gray dragon scale mail", "spe", NUMBER_VALUE(2), 13301, 16500);
    check("wand of wishing", "spe", NUMBER_VALUE(-1), 9, 10);
    check("wand of wishing", "spe", NUMBER_VALUE(0), 1, 10);
    check("plate mail", "beatitude", TEXT_VALUE("cursed"), 2709, 22000);
    check("long sword", "beatitude", TEXT_VALUE("cursed"), 29, 220);
    check("ring of increase damage", "beatitude", TEXT_VALUE("cursed"), 161, 375);
    check("ring of increase damage", "beatitude", TEXT_VALUE("blessed"), 59, 375);
    for (int64_t stack = 6; stack <= 11; stack++)
        check("21 arrows", "quantity", NUMBER_VALUE(stack), 1, 6);
}

static void bad_luck_discards_adjectives(void **state)
{
    (void)state;
    check("blessed dart|luck=-1", "beatitude", TEXT_VALUE("cursed"), 1, 1);
    check("uncursed dart|luck=-1", "beatitude", TEXT_VALUE("cursed"), 1, 1);
    check("rustproof dart|luck=-1", "erodeproof", NUMBER_VALUE(0), 1, 1);
    check("poisoned dart|luck=-1", "poisoned", NUMBER_VALUE(0), 1, 1);
    check("+3 dart|luck=-1", "spe", NUMBER_VALUE(-3), 299, 495);
    check("+2 dart|luck=-1", "spe", NUMBER_VALUE(2), 133, 165);
}

static void some_objects_are_swapped(void **state)
{
    (void)state;
    check("magic lamp", "object", TEXT_VALUE("oil lamp"), 1, 1);
    check("Bell of Opening", "object", TEXT_VALUE("bell"), 1, 1);
    check("Book of the Dead", "object", TEXT_VALUE("blank paper"), 1, 1);
    check("Candelabrum of Invocation", "object", TEXT_VALUE("wax candle"), 1, 5);
    check("Amulet of Yendor", "object",
          TEXT_VALUE("cheap plastic imitation of the Amulet of Yendor"), 1, 1);
    check("tool", "object", TEXT_VALUE("magic lamp"), 15, 1000);
}

static void contradictions_go_by_version(void **state)
{
    (void)state;
    check_in("3.6", "cursed blessed dart", "beatitude", TEXT_VALUE("cursed"), 1, 1);
    check_in("5.0", "cursed blessed dart", "beatitude", TEXT_VALUE("blessed"), 1, 1);
    check("+5 +1 dart", "spe", NUMBER_VALUE(1), 1, 1);
}

static void odds_are_over_all_shuffles(void **state)
{
    (void)state;
    check("ruby potion", "object", TEXT_VALUE("booze"), 1, 25);
    check("combat boots", "object", TEXT_VALUE("speed boots"), 1, 7);
    check("wand of nothing", "spe", NUMBER_VALUE(15), 1, 10);
    /* Three of 27 appearances are spare, and then the wand is random. */
    check_in("3.6", "oak wand", "object", TEXT_VALUE("wishing"), 1000 + 3 * 5, 27000);
    /* Fluorite weighs 14 against 14 and 78, and is violet in one game of four. */
    check("violet gem", "object", TEXT_VALUE("fluorite"), 14, 4UL * 106);
}

static const char *const varied_wishes[] = {
    "+3 arrows|luck=-1",
    "-2 ring of protection",
    "blessed +4 helm|xl=18",
    "3 partly eaten corpses|depth=20|xl=9",
    "2 tins|depth=3",
    "tin of pickled lichen meat",
    "queen bee egg|depth=12|xl=12",
    "eggs|depth=28|xl=30",
    "figurine of dwarf",
    "historic statue|depth=9",
    "3 large globs",
    "2 glob-of-gray-ooze",
    "poisoned dagger named Grimtooth|artifacts=4",
    "wet moist towel",
    "broken chest",
    "lit 9 candles",
    "wand (1:6)",
    "empty tool (20)",
    "novel",
    "white gem|depth=15",
    "scroll labeled KIRJE called identify",
    "2 food",
    "splint mail|role=samurai|turn=1",
};

static struct distribution all_field_odds(const struct model *model)
{
    struct buffer names = {0};
    for (size_t field = 0; field < WISH_FIELD_COUNT; field++)
        buffer_add_item(&names, ",", wish_fields[field].name);
    const struct distribution odds = exact_odds(model, buffer_text(&names));
    buffer_free(&names);
    return odds;
}

static void check_marginal(const struct model *model, const struct distribution *all, size_t field)
{
    struct distribution rest = exact_odds(model, wish_fields[field].name);
    for (size_t at = 0; at < distribution_size(all); at++) {
        const struct cell *joint = distribution_at(all, at);
        struct cell *cell = distribution_cell(&rest, &joint->values[field]);
        REQUIRE(cell);
        mpq_sub(cell->probability, cell->probability, joint->probability);
    }
    struct error error;
    REQUIRE(distribution_sort(&rest, &error));
    for (size_t at = 0; at < distribution_size(&rest); at++)
        if (mpq_sgn(distribution_at(&rest, at)->probability))
            fail_msg("%s, %s: %s alone has other odds", model->version,
                     model_setting(model, "wish"), wish_fields[field].name);
    distribution_free(&rest);
}

static void one_field_is_the_marginal_of_all(void **state)
{
    (void)state;
    for (size_t at = 0; at < COUNT_OF(varied_wishes) * 2; at++) {
        struct model *model = open_wish(versions[at % 2], varied_wishes[at / 2]);
        struct distribution all = all_field_odds(model);
        for (size_t field = 0; field < WISH_FIELD_COUNT; field++)
            check_marginal(model, &all, field);
        distribution_free(&all);
        model_close(model);
    }
}

/* Exploring dice skip and merge draws, so real ones must still agree with them. */
static void samples_fit_the_exact_odds(void **state)
{
    (void)state;
    enum { SAMPLES = 4000 };
    for (size_t at = 0; at < COUNT_OF(varied_wishes) * 2; at++) {
        struct model *model = open_wish(versions[at % 2], varied_wishes[at / 2]);
        struct distribution odds = all_field_odds(model);
        struct seeded_dice seeded;
        struct dice *dice = model_seed(model, &seeded, at);
        struct error error;
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            struct row row;
            REQUIRE(model_roll(model, dice, &row, &(struct error){0}));
            assert_true(distribution_index(&odds, row.values) != MAP_ABSENT);
            REQUIRE(distribution_add_count(&odds, row.values, 1, &error));
        }
        double chi_square = 0, bins = 0, expected = 0, seen = 0, left = SAMPLES;
        for (size_t index = 0; index < distribution_size(&odds); index++) {
            const struct cell *cell = distribution_at(&odds, index);
            expected += SAMPLES * fraction_value(cell->probability);
            seen += (double)cell->count;
            if (index + 1 < distribution_size(&odds) && (expected < 20 || left - expected < 20))
                continue;
            chi_square += pow(seen - expected, 2) / expected;
            left -= expected;
            expected = seen = 0;
            bins++;
        }
        if (bins > 1 && gsl_cdf_chisq_Q(chi_square, bins - 1) < 1e-5)
            fail_msg("%s: chi-square %g in %g bins", varied_wishes[at / 2], chi_square, bins);
        distribution_free(&odds);
        model_close(model);
    }
}

static bool add_under(void *sum, const struct decision *decision, mpq_srcptr times,
                      struct error *error)
{
    (void)error;
    if (decision->option == 0)
        mpq_add(sum, sum, times);
    return true;
}

static void a_draw_that_no_field_shows_has_odds_too(void **state)
{
    (void)state;
    struct error error;
    struct model *model = open_wish("5.0", "long sword");
    mpq_t times;
    mpq_init(times);
    assert_true(model_usage(model, RULE(MADE_RUSTY), add_under, times, &error));
    assert_fraction(times, "99/8000");
    mpq_clear(times);
    model_close(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enchantment_has_its_closed_form),
        cmocka_unit_test(count_has_its_closed_form),
        cmocka_unit_test(charges_have_their_closed_form),
        cmocka_unit_test(artifacts_have_their_closed_form),
        cmocka_unit_test(published_values_hold),
        cmocka_unit_test(bad_luck_discards_adjectives),
        cmocka_unit_test(some_objects_are_swapped),
        cmocka_unit_test(contradictions_go_by_version),
        cmocka_unit_test(odds_are_over_all_shuffles),
        cmocka_unit_test(one_field_is_the_marginal_of_all),
        cmocka_unit_test(samples_fit_the_exact_odds),
        cmocka_unit_test(a_draw_that_no_field_shows_has_odds_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
