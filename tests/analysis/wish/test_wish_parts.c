/* `wish --parts`: which of the builder's flags an object can take. */
#include "tests/support/support.h"

static void each_object_has_the_parts_that_the_game_gives_it(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"long sword", "beatitude enchantment erodeproof eroded eroded2 greased named"},
        {"Grayswandir", "beatitude enchantment greased"},
        {"wand of digging", "beatitude charges recharges greased named"},
        {"magic marker", "beatitude charges greased named"},
        {"ring of conflict", "beatitude greased named"},
        {"potion of oil", "count beatitude greased diluted lit named"},
        {"chest", "beatitude greased empty lock trap named"},
        {"gold piece", "count"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        assert_string_equal(
            shell_expecting(0,
                            "rollcheck wish --object '%s' --parts --format tsv | cut -f1 | xargs",
                            cases[at][0])
                .out,
            phrase_of("part %s\n", cases[at][1]).text);
    assert_contains(shell_expecting(0, "rollcheck wish --object chest --parts --format tsv").out,
                    "lock\tlocked, unlocked, broken\n");
    assert_contains(shell_expecting(2, "rollcheck wish --object 'lnog sword' --parts").err,
                    "unknown object");
    assert_contains(shell_expecting(2, "rollcheck wish dagger --parts").err, "needs --object");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_object_has_the_parts_that_the_game_gives_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
