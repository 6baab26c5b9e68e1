/* vectors --forced and verify --forced, as a porter uses them. */
#include "tests/support/support.h"

#define RNE "nethack-dice --roll 'rne(3)' --xl 30"

static void the_stubs_pass_and_show_every_kind_of_fault(void **state)
{
    (void)state;
    static const char *const stubs[][2] = {
        {"forced.py", "python3 forced.py"},
        {"forced.mjs", "node forced.mjs"},
        {"forced.c", "{ cc -w -o forced forced.c && ./forced 30; }"},
    };
    static const char *const faults[][2] = {
        {"s/count < cap/count < cap - 1/", "draw 9 is missing"},
        {"s/count < cap/count <= cap/", "but the original has stopped"},
        {"s/rne(3, /rne(2, /", "should have the bound 3"},
        {"s/==* 0/<= 1/", "would be right if draw"},
        {"s/return count/return count % 10/", "the original has value '10'"},
    };
    shell_expecting(0, "rollcheck vectors " RNE " --forced > given.tsv");
    for (size_t stub = 0; stub < COUNT_OF(stubs); stub++) {
        static const char command[] =
            "sed '%s' $PROJECT/docs/examples/%s > %s && %s < given.tsv | rollcheck verify "
            "nethack-dice --forced -";
        const char *file = stubs[stub][0];
        assert_contains(shell_expecting(0, command, "", file, file, stubs[stub][1]).out, "PASS");
        for (size_t at = 0; at < COUNT_OF(faults); at++)
            assert_contains(
                shell_expecting(1, command, faults[at][0], file, file, stubs[stub][1]).out,
                faults[at][1]);
    }
}

static void the_manual_quotes_the_stubs_as_they_are(void **state)
{
    (void)state;
    shell_expecting(0, "sed -En '/^```(python|js|c)$/,/^```$/p' $PROJECT/docs/ports.md | "
                       "grep -v '^```' > quoted; cat $PROJECT/docs/examples/forced.* > stubs; "
                       "test $(wc -l < quoted) -gt 25 && ! grep -vxFf stubs quoted");
}

/* A model's rows are the answers of a faithful port of it, and those of another are not. */
static void thresholds_that_a_lua_model_does_not_announce_are_found(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"rn2(100) < 30", "rn2(100) <= 30"},
        {"rn2(100) < 30", "rn2(100) < 29"},
        {"rn2(1000000000) < 7 * 11 * 13 * 17 * 19", "rn2(1000000000) <= 7 * 11 * 13 * 17 * 19"},
        {"rnd(1000000000) == 123456789", "rnd(1000000000) == 0"},
        {"d(200, 6) >= 1100", "d(200, 6) > 1100"},
        {"math.min(rn2(1000000), 9 * 9 * 9 * 9)", "math.min(rn2(1000000), 9 * 9 * 9 * 9 + 1)"},
        {"rn2(1000) == 5 and rn2(1000) == 6 and rn2(1000) == 7",
         "rn2(1000) == 5 and rn2(1000) == 6 and rn2(1000) == 8"},
        {"local n = 0 while n < 5000 and rn2(9) == 4 do n = n + 1 end return n > 3",
         "local n = 0 while n < 5001 and rn2(9) == 4 do n = n + 1 end return n > 3"},
        {"local n = 0 while d(2, 6) == 12 do n = n + 1 end return n > 3",
         "local n = 0 while n < 100 and d(2, 6) == 12 do n = n + 1 end return n > 3"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++) {
        const char *model = pairs[at][0];
        if (!at || strcmp(model, pairs[at - 1][0]) != 0) {
            shell_expecting(0, "rollcheck vectors --lua '%s' --forced > rows.tsv", model);
            shell_expecting(0, "rollcheck verify --lua '%s' --forced rows.tsv", model);
        }
        shell_expecting(1, "rollcheck verify --lua '%s' --forced rows.tsv", pairs[at][1]);
    }
}

static void vectors_say_what_they_could_not_reach(void **state)
{
    (void)state;
    struct ran ran = shell_expecting(0, "rollcheck vectors crawl-name --forced > names.tsv");
    assert_contains(ran.err, "step-cap, fallback, word-filter");
    assert_contains(ran.err, "Not reached: start-cluster, jiyva-retry");
    assert_contains(
        shell_expecting(0, "rollcheck vectors $PROJECT/tests/models/craps.lua --forced").err,
        "No cap was found");
    ran = shell_expecting(0, "rollcheck vectors --lua 'rn2(rn2(1000000))' --forced");
    assert_contains(ran.err, "draws 1000000:0");
    assert_contains(shell_expecting(2, "rollcheck vectors --lua 'rn2(rn2(2))' --forced").err,
                    "at least 1");
}

static void too_few_rows_are_never_a_pass(void **state)
{
    (void)state;
    static const char *const wish = "nethack-wish --wish '+3 long sword'";
    shell_expecting(0, "rollcheck vectors %s --forced > all.tsv", wish);
    shell_expecting(0, "rollcheck verify nethack-wish --forced all.tsv");
    assert_contains(
        shell_expecting(3, "sed '$d' all.tsv | rollcheck verify nethack-wish --forced -").out,
        "did the port stop early?");
    assert_contains(
        shell_expecting(3, "head -2 all.tsv | rollcheck verify nethack-wish --forced -").out,
        "rules untouched");
    shell_expecting(3, "head -1 all.tsv | rollcheck verify nethack-wish --forced -");
    shell_expecting(3, "rollcheck verify nethack-wish --forced - < /dev/null");
    shell_expecting(3,
                    "{ head -1 all.tsv; yes \"$(sed -n 2p all.tsv)\" | head -5000; } | rollcheck "
                    "verify nethack-wish --forced -");
    static const char own[] =
        "rollcheck gen %s -n %d --draws --format tsv | rollcheck verify %s --forced -";
    shell_expecting(3, own, wish, 20, wish);
    assert_contains(shell_expecting(0, own, wish, 2000, wish).out, "edges may be untried");
}

static void each_row_has_its_own_options(void **state)
{
    (void)state;
    shell_expecting(0, "for xl in 1 18 30; do rollcheck vectors nethack-dice --xl $xl --forced; "
                       "done > levels.tsv && rollcheck verify nethack-dice --forced levels.tsv");
    shell_expecting(3, "sed '$d' levels.tsv | rollcheck verify nethack-dice --forced -");
    shell_expecting(1, "cut -f5,6 levels.tsv | rollcheck verify nethack-dice --forced -");
    static const char *const formats[] = {"csv", "json"};
    for (size_t at = 0; at < COUNT_OF(formats); at++)
        shell_expecting(0,
                        "rollcheck vectors nethack-wish --wish 'wand of nothing' --forced --format "
                        "%s | rollcheck verify nethack-wish --forced -",
                        formats[at]);
    shell_expecting(0, "rollcheck vectors nethack-wish --wish nothing --forced | rollcheck verify "
                       "nethack-wish --forced -");
}

static void trouble_with_the_input_is_no_verdict(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"value\\n1\\n", "needs the column draws"},
        {"value\\tdraws\\n1\\t3:3\\n", "line 2: draw 1 is 3:3"},
        {"value\\tdraws\\n1\\t2\\n", "bound:value"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        assert_contains(shell_expecting(2, "printf '%s' | rollcheck verify nethack-dice --forced -",
                                        cases[at][0])
                            .err,
                        cases[at][1]);
    shell_expecting(2, "rollcheck vectors nethack-dice --forced -n 5");
    shell_expecting(2, "rollcheck verify nethack-dice --forced --db forced.db - < /dev/null");
    assert_contains(
        shell("rollcheck vectors " RNE " --forced | rollcheck verify nethack-dice -").out,
        "need verify --forced");
}

static void seeded_vectors_reach_the_tails(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck vectors nethack-dice --roll 'rnz(350)' --xl 30 -n 50000 > z.tsv");
    shell_expecting(1, "cut -f1,5,6 z.tsv | rollcheck verify nethack-dice --xl 1 -");
    shell_expecting(
        0, "test $(cut -f6 z.tsv | sort -n | tail -1) = $(rollcheck gen nethack-dice --roll "
           "'rnz(350)' --xl 30 -n 50000 --format tsv | cut -f2 | sort -n | tail -1)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stubs_pass_and_show_every_kind_of_fault),
        cmocka_unit_test(the_manual_quotes_the_stubs_as_they_are),
        cmocka_unit_test(thresholds_that_a_lua_model_does_not_announce_are_found),
        cmocka_unit_test(vectors_say_what_they_could_not_reach),
        cmocka_unit_test(too_few_rows_are_never_a_pass),
        cmocka_unit_test(each_row_has_its_own_options),
        cmocka_unit_test(trouble_with_the_input_is_no_verdict),
        cmocka_unit_test(seeded_vectors_reach_the_tails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
