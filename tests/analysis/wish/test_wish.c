/* rollcheck wish, end to end. */
#include <string.h>

#include "tests/support/support.h"

static void programs_get_one_table(void **state)
{
    (void)state;
    const struct ran ran =
        shell_expecting(0, "rollcheck wish '+2 dagger' --format tsv | cut -f1-9");
    assert_string_equal(
        ran.out,
        "rules\twish\trequest\tasked\tverdict\tprobability\tfraction\trule\tsource\n"
        "3.6\t+2 dagger\tobject\tdagger\talways\t1\t1\tobject-name\tobjnam.c:3571\n"
        "3.6\t+2 dagger\tenchantment\t+2\tsometimes\t0.806060606060606\t133/165\tenchantment\t"
        "objnam.c:3881\n"
        "3.6\t+2 dagger\teverything\t\tsometimes\t0.806060606060606\t133/165\t\t\n"
        "5.0\t+2 dagger\tobject\tdagger\talways\t1\t1\tobject-name\tobjnam.c:4749\n"
        "5.0\t+2 dagger\tenchantment\t+2\tsometimes\t0.806060606060606\t133/165\tenchantment\t"
        "objnam.c:5102\n"
        "5.0\t+2 dagger\teverything\t\tsometimes\t0.806060606060606\t133/165\t\t\n");
    assert_contains(ran.err, "Asking for +3 does better");
    assert_contains(ran.err, "cursed 29/220");
}

static void every_format_works(void **state)
{
    (void)state;
    static const char *const formats[][2] = {
        {"text", "sometimes  80.606%"},
        {"csv", ",0.806060606060606,"},
        {"json", "\"probability\": 0.8060606"},
        {"markdown", "| sometimes | 80.606% |"},
        {"wiki", "wikitable"},
    };
    for (size_t at = 0; at < COUNT_OF(formats); at++) {
        const char *format = formats[at][0];
        assert_contains(shell_expecting(0, "rollcheck wish '+2 dagger' --format %s", format).out,
                        formats[at][1]);
        assert_contains(shell_expecting(0, "rollcheck wish --rule-table --format %s", format).out,
                        "objnam.c:5374");
    }
}

static void versions_part_only_where_they_differ(void **state)
{
    (void)state;
    const char *out =
        shell_expecting(
            0, "COLUMNS=200 rollcheck wish 'blessed fixed +0 gray dragon scales' | tr -s ' '")
            .out;
    assert_contains(out, "always 100% both blessed (objnam.c:4003/5264)");
    assert_contains(out, "ignored 0% 3.6 erodeproof");
    assert_contains(out, "always 100% 5.0 erodeproof");
    assert_contains(out, "0% 99.9% blessed rotproof +0 gray dragon scales");
    out = shell_expecting(0, "rollcheck wish --wish '-3 dagger' --rules 3.7 --format tsv").out;
    assert_contains(out, "5.0\t-3 dagger\tenchantment\t-3\tsometimes");
    assert_null(strstr(out, "3.6"));
}

static void mistakes_get_a_warning(void **state)
{
    (void)state;
    assert_contains(shell_expecting(0, "COLUMNS=200 rollcheck wish 'wand of wishng'").out,
                    "spent on a random one. Did you mean 'wand of wishing'?");
    assert_contains(shell_expecting(0, "COLUMNS=200 rollcheck wish gold dragon scale mail").out,
                    "asks again. 'gold dragon scale mail' is 5.0 only.\n");
    assert_contains(
        shell_expecting(0, "COLUMNS=200 rollcheck wish huge chunk of meat").out,
        "(5.0) Warning: 'huge chunk of meat' is 3.6 only; 5.0 has 'enormous meatball'.");
    assert_contains(shell_expecting(0, "rollcheck wish 'Gloves of Power'").out,
                    "(5.0) Warning: this spelling crashes 5.0.0");
    assert_contains(shell_expecting(0, "COLUMNS=200 rollcheck wish 'Uruk-hai shield'").out,
                    "Write 'white-handed shield'");
    assert_contains(shell_expecting(0, "COLUMNS=200 rollcheck wish 'tin wand'").out,
                    "over all shuffles");
    assert_contains(shell_expecting(0, "rollcheck wish altar --wizard --format tsv").out,
                    "\tobject\taltar\tterrain\t\t\t");
}

static void flags_build_a_wish(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"--object 'silver dragon scale mail' --enchantment +2 --erodeproof --greased "
         "--beatitude blessed",
         "blessed greased erodeproof +2 silver dragon scale mail\n"},
        {"--object knife --count 3 --enchantment -1 --eroded 2 --named Bob",
         "3 very rusty -1 knives named Bob\n"},
        {"--object 'wand of fire' --charges 6 --recharges 1", "wand of fire (1:6)\n"},
        {"--object 'potion of oil' --count 2 --diluted --lit", "2 diluted potions of oil (lit)\n"},
        {"--object chest --lock broken --trap untrapped --empty", "empty untrapped broken chest\n"},
        {"--object 'tin of pickled newt meat' --count 2", "2 tin of pickled newt meat\n"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(
            shell_expecting(0, "rollcheck wish %s --format tsv | cut -f2 | tail -n 1", pairs[at][0])
                .out,
            pairs[at][1]);
}

static void bad_usage_is_refused(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"", "give one wish"},
        {"''", "empty"},
        {"dagger --wish dart", "give one wish"},
        {"dagger --greased", "give one wish"},
        {"--object speed boots", "needs quotes"},
        {"--list --object dagger", "no wish"},
        {"--greased", "needs --object"},
        {"dagger --luck -14", "Luck"},
        {"dagger --rule-table", "takes no wish"},
        {"--object 'wand of wishng'", "did you mean 'wand of wishing'"},
        {"--object 'silver mace' --rules 3.6", "'silver mace' is 5.0 only"},
        {"--object dagger --beatitude blesed", "did you mean 'blessed'"},
        {"--object dagger --count 0", "--count"},
        {"--object dagger --charges 1 --enchantment 1", "one number"},
        {"--object dagger --recharges 1", "needs --charges"},
        {"--object dagger --named 'Bob (2)'", "would not read"},
        {"--object 'holy water' --beatitude cursed", "would not read"},
        {"--object Helmet --rules 5.0", "crash"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++) {
        const struct ran ran = shell_expecting(2, "rollcheck wish %s", pairs[at][0]);
        assert_contains(ran.err, pairs[at][1]);
        assert_string_equal(ran.out, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_get_one_table),
        cmocka_unit_test(every_format_works),
        cmocka_unit_test(versions_part_only_where_they_differ),
        cmocka_unit_test(mistakes_get_a_warning),
        cmocka_unit_test(flags_build_a_wish),
        cmocka_unit_test(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
