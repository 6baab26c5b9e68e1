/* rollcheck wish as a player meets it: stock wishes, in a terminal. */
#include <string.h>

#include "tests/support/support.h"

#define UNWRAPPED "COLUMNS=9999 rollcheck wish "

static void the_first_sentence_says_what_you_get(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"blessed +3 ring of increase damage",
         "You get a blessed +3 ring of increase damage 62.3% of the time, and otherwise a blessed "
         "+0 ring of increase damage.\n"},
        {"blessed magic marker", "You get a blessed magic marker with 30 to 99 charges, evenly.\n"},
        {"21 darts", "You get 6 to 11 darts, evenly, which is not all that you asked for.\n"},
        {"+1 speed boots", "You get +1 speed boots.\n"},
        {"fixed gray dragon scale mail", "In 3.6 you get a gray dragon scale mail; in 5.0 you get "
                                         "a rotproof gray dragon scale mail.\n"},
        {"uncursed magic lamp",
         "You get an uncursed oil lamp, which is not all that you asked for.\n"},
        {"wand of wishing", "You get a cancelled wand of wishing 90% of the time, and otherwise an "
                            "empty wand of wishing, but never all that you asked for.\n"},
        {"the Orb of Fate", "You get nothing, as the artifact vanishes.\n"},
        {"scroll", "The game picks the object at random: any scroll.\n"},
        {"altar --wizard", "The wish changes the map: altar.\n"},
        {"Helmet",
         "In 3.6 you get a helmet; in 5.0 you get nothing, as the game crashes or hangs.\n"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(shell_expecting(0, UNWRAPPED "%s | sed -n 1p", pairs[at][0]).out,
                            pairs[at][1]);
}

static void the_first_sentence_names_all_that_is_granted(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"rustproof long sword", "a rustproof long sword"},
        {"rustproof elven dagger", "a fireproof elven dagger"},
        {"fixed greased speed boots", "greased fireproof speed boots"},
        {"fixed kicking boots", "rustproof kicking boots"},
        {"fixed bronze plate mail", "a corrodeproof bronze plate mail"},
        {"rustproof crysknife", "a fixed crysknife"},
        {"fixed helm of brilliance --rules 3.6", "a rustproof helm of brilliance"},
        {"fixed helm of brilliance --rules 5.0", "a tempered helm of brilliance"},
        {"rustproof silver saber", "a silver saber"},
        {"very rusty corroded robe", "a very burnt rotted robe"},
        {"empty unlocked untrapped chest --rules 5.0", "an empty untrapped unlocked chest"},
        {"empty tin --wizard", "an empty tin"},
        {"empty horn of plenty --rules 5.0", "an empty horn of plenty"},
        {"historic statue of a female newt --rules 5.0", "a historic statue of female newt"},
        {"figurine of a gnome lord", "a figurine of gnome lord"},
        {"zombifying elf corpse --rules 5.0", "a zombifying elf corpse"},
        {"tin of pickled newt meat --wizard", "a tin of pickled newt meat"},
        {"large glob of gray ooze", "a large glob of gray ooze, weight 320"},
        {"very heavy iron ball", "a very heavy iron ball, weight 640"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(shell_expecting(0, UNWRAPPED "%s | sed -n 1p", pairs[at][0]).out,
                            phrase_of("You get %s.\n", pairs[at][1]).text);
}

static void stock_wishes_get_their_notes(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"blessed rustproof +2 Grayswandir", "silver does not erode"},
        {"fixed silver dragon scale mail --rules 3.6", "dragon hide does not erode"},
        {"wand of wishing", "Warning: a wand of wishing is cancelled 9 times in 10"},
        {"blessed +2 magic marker", "+2 is no enchantment but its number of charges"},
        {"Grayswandir", "(--artifacts 0) is a guess"},
        {"Grayswandir", "66.7% with 2, 50% with 3, 40% with 4"},
        {"the Orb of Fate", "give your role with --role"},
        {"Eye of the Aethiopica", "the wizard's quest artifact"},
        {"2 blessed scrolls of charging", "the chance of 2 or more falls from 67% to 50%"},
        {"+7 long sword", "The chance of +3 or more rises from 0% to 60%"},
        {"'+2 long sword (weapon in hand)'", "reads the brackets as an enchantment of +0"},
        {"1 scrolls of charging", "reads a plural as a count of 2"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_contains(shell_expecting(0, UNWRAPPED "%s", pairs[at][0]).out, pairs[at][1]);
    assert_null(strstr(shell_expecting(0, UNWRAPPED "Grayswandir --wizard").out, "guess"));
}

static void a_wish_needs_no_quotes(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck wish blessed -2 speed --luck 1 boots > bare && "
                       "rollcheck wish 'blessed -2 speed boots' --luck 1 | cmp - bare");
}

static void plain_text_fits_the_width_and_loses_no_word(void **state)
{
    (void)state;
    static const char *const questions[] = {"blessed greased fixed +2 Eye of the Aethiopica",
                                            "wand of wishng", "--list", "--rule-table"};
    for (size_t at = 0; at < COUNT_OF(questions); at++)
        for (int width = 60; width <= 80; width += 20)
            shell_expecting(
                0,
                "words() { tr -s ' \\n' '\\n'; }; COLUMNS=%d rollcheck wish %s > narrow "
                "&& ! grep '.\\{%d\\}' narrow && " UNWRAPPED
                "%s | words > wide && words < narrow | cmp - wide",
                width, questions[at], width + 1, questions[at]);
}

static void objects_are_listed_and_searched(void **state)
{
    (void)state;
    assert_string_equal(shell_expecting(0, "rollcheck wish --search GOLD dragon --format tsv").out,
                        "object\tclass\trules\tnote\n"
                        "gold dragon scale mail\tarmor\t5.0\t\n"
                        "gold dragon scales\tarmor\t5.0\t\n");
    assert_contains(shell_expecting(0, "rollcheck wish --search lamps").out, "becomes an oil lamp");
    assert_contains(shell_expecting(0, "rollcheck wish --search Grayswander").out,
                    "Did you mean 'Grayswandir'?");
    assert_string_equal(
        shell_expecting(
            0, "rollcheck wish --list --rules 3.6 --format tsv | cut -f2 | grep -c artifact")
            .out,
        "33\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_sentence_says_what_you_get),
        cmocka_unit_test(the_first_sentence_names_all_that_is_granted),
        cmocka_unit_test(stock_wishes_get_their_notes),
        cmocka_unit_test(a_wish_needs_no_quotes),
        cmocka_unit_test(plain_text_fits_the_width_and_loses_no_word),
        cmocka_unit_test(objects_are_listed_and_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
