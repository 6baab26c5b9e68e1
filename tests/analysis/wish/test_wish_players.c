/* rollcheck wish as a player meets it: stock wishes, in a terminal. */
#include <string.h>

#include "tests/support/support.h"

#define UNWRAPPED "COLUMNS=9999 rollcheck wish "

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
        cmocka_unit_test(stock_wishes_get_their_notes),
        cmocka_unit_test(a_wish_needs_no_quotes),
        cmocka_unit_test(plain_text_fits_the_width_and_loses_no_word),
        cmocka_unit_test(objects_are_listed_and_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
