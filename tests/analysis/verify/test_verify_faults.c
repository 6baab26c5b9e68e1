/* Ports and files that once got a wrong verdict, a misleading one, or none in reasonable memory. */
#include <string.h>

#include "tests/support/support.h"

#define INPUTS "$PROJECT/tests/analysis/verify/inputs/"
#define DICE "rollcheck verify nethack-dice "
#define WISH "rollcheck verify nethack-wish --wish "

static void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_msg("'%s' is in: %s", part, text);
}

static void rare_values_are_not_lost_in_a_pool(void **state)
{
    (void)state;
    const struct ran spike =
        shell_expecting(1, DICE "--roll 'rnz(350)' --xl 30 " INPUTS "spike.tsv");
    assert_contains(spike.out, "4095 occurs 69 times in 1,000,000 rows, where 0.37 are expected");
    assert_contains(spike.out, "4096 or more never occurs");
    assert_contains(shell_expecting(1, DICE "--xl 30 " INPUTS "missing-value.tsv").out,
                    "10 never occurs in 500,000 rows, where 25 are expected; look at the rule rne");
}

static void analyze_finds_them_too(void **state)
{
    (void)state;
    shell_expecting(1, DICE "--xl 30 " INPUTS "missing-value.tsv --db rare.db");
    assert_contains(shell_expecting(1, "rollcheck analyze --db rare.db").out, "10 never occurs");
    shell_expecting(0, "rollcheck sample nethack-dice --xl 30 -n 1000000 --db rare.db");
    assert_contains(shell_expecting(0, "rollcheck analyze --db rare.db").out, "Compared: value.");
    assert_contains(shell_expecting(1, "rollcheck analyze --db rare.db --run 1 --against 2").out,
                    "10 never occurs in 500,000 rows, against ");
}

static void a_combination_that_never_occurs_is_named(void **state)
{
    (void)state;
    const struct ran ran = shell_expecting(1, WISH "'long sword' --xl 30 " INPUTS "never-both.tsv");
    assert_contains(ran.out, "erodeproof together with greased never occurs");
    assert_lacks(ran.out, "weak RNG");
}

static void a_verdict_says_what_was_compared(void **state)
{
    (void)state;
    const struct ran ran = shell_expecting(
        0, "rollcheck gen nethack-wish --wish katana -n 999 --draws --format tsv | cut -f6,7,25 | "
           "sed '1s/spe/spee/' | " WISH "katana -");
    assert_contains(ran.out, "'spee' is not known");
    assert_contains(ran.out,
                    "Compared: beatitude. Ignored: draws (they need seeds, or --forced), spee.");
    assert_contains(
        shell_expecting(0,
                        "rollcheck gen nethack-dice --draws --format tsv | cut -f1,3 | " DICE "-")
            .out,
        "Compared: the draws alone, and no output.");
    assert_contains(shell_expecting(1, WISH "'ring of protection' " INPUTS "draws-only.jsonl").out,
                    "no field to compare");
    assert_contains(shell_expecting(1, DICE "--roll 'rnd(6)' " INPUTS "tiny-gap.csv").out,
                    "16.6672% (16.6671-16.6672), should be 1/6 (16.66667%)");
}

static void a_count_must_be_given(void **state)
{
    (void)state;
    assert_contains(shell_expecting(2, DICE "--roll 'rnd(6)' " INPUTS "blank-count.csv").err,
                    "line 8: the row's count is empty");
    shell_expecting(2, "printf '{\"value\":1,\"count\":900}\\n{\"value\":2}\\n' | " DICE "-");
}

static void spellings_of_one_option_are_one_sample(void **state)
{
    (void)state;
    scratch_write("luck.tsv",
                  "luck\troll\trules\tvalue\tcount\n"
                  "0\trnl(2)\t5.0\t0\t250\n0.0\tRNL(2)\t5.0\t1\t500\n+0\trnl( 2 )\t5\t0\t250\n");
    shell_expecting(0, DICE "luck.tsv --db luck.db");
    shell_expecting(1, "sed 's/^+0/1/' luck.tsv | " DICE "-");
}

static void few_rows_under_large_rolls_are_still_searched(void **state)
{
    (void)state;
    assert_contains(shell_expecting(3, DICE INPUTS "four-rolls.tsv").out,
                    "3 sets of options were only searched for impossible outputs");
    assert_contains(
        shell_expecting(1, "sed '$s/1$/999997/' " INPUTS "four-rolls.tsv | " DICE "-").out,
        "impossible, first line 5");
    assert_contains(
        shell_expecting(2,
                        "(echo roll,value; seq 999000 1000000 | sed 's/.*/rn2(&),1/') | " DICE "-")
            .err,
        "line 1002: the rows have over 1000 sets of options");
}

static void huge_counts_are_refused_before_anything_is_stored(void **state)
{
    (void)state;
    assert_contains(shell_expecting(2, "printf 'value,count\\n1,9000000\\n2,900000000\\n' | " DICE
                                       "--roll 'rnd(2)' - --db huge.db")
                        .err,
                    "10,000,000 at most");
    assert_string_equal(shell("sqlite3 huge.db 'SELECT count(*) FROM runs'").out, "0\n");
}

static void no_older_pass_outlives_a_check_that_had_trouble(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck gen nethack-dice --format tsv > ok.tsv; " DICE
                       "ok.tsv --junit x.xml --tap x.tap");
    shell_expecting(2, "echo '11\tmany' | cat ok.tsv - | " DICE "- --junit x.xml --tap x.tap");
    assert_contains(shell("cat x.xml").out, "<error message=\"no verdict: standard input, line 12");
    assert_contains(shell("cat x.tap").out, "not ok 1 - no verdict");
    shell_expecting(0, DICE "ok.tsv --junit x.xml");
    assert_contains(shell(DICE "--junit x.xml -- sh -c 'kill -KILL $PPID'; cat x.xml").out,
                    "did not finish");
}

static void results_overwrite_neither_an_input_nor_each_other(void **state)
{
    (void)state;
    static const char *const flags[] = {
        "--tap in.tsv",      "--junit ./in.tsv",       "--db in.tsv",
        "--tap a --junit a", "--db a.db --junit a.db", "--tap - --junit -"};
    shell_expecting(0, "rollcheck gen nethack-dice --format tsv | tee in.tsv > copy.tsv");
    for (size_t at = 0; at < COUNT_OF(flags); at++) {
        shell_expecting(2, DICE "in.tsv %s", flags[at]);
        shell_expecting(0, "cmp in.tsv copy.tsv");
    }
    shell_expecting(2, DICE "--tap in.tsv swapped.tap");
    shell_expecting(0, "cmp in.tsv copy.tsv");
}

static void every_log_is_checked(void **state)
{
    (void)state;
    scratch_write("good.log", "rn2(6)=1\n");
    scratch_write("bad.log", "rn2(7)=1\n");
    assert_contains(shell_expecting(1, DICE "--roll 'rn2(6)' --log bad.log --log good.log").out,
                    "[bad.log]");
    shell_expecting(1, DICE "--roll 'rn2(6)' --log good.log --log bad.log");
}

#define IGNORING_CHILDREN                                                                          \
    "python3 -c 'import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); "          \
    "os.execvp(sys.argv[1], sys.argv[1:])' "

static void a_program_s_exit_status_is_never_lost(void **state)
{
    (void)state;
    assert_contains(shell_expecting(2, IGNORING_CHILDREN DICE
                                    "-- sh -c 'rollcheck gen nethack-dice --format tsv; exit 7'")
                        .err,
                    "exit status 7");
    shell_expecting(2, DICE "-n 10 -- sh -c 'rollcheck gen nethack-dice --format tsv; exit 7'");
    shell_expecting(0, IGNORING_CHILDREN "rollcheck plot nethack-dice --by value -o rne.svg");
}

/* The port's child holds the pipe to cat, so cat ends only when it has gone. */
static void a_signal_that_ends_the_check_ends_the_port(void **state)
{
    (void)state;
    static const char *const signals[] = {"HUP", "INT", "QUIT", "TERM"};
    for (size_t at = 0; at < COUNT_OF(signals); at++)
        assert_lacks(shell("ulimit -c 0; " DICE "--timeout 1 -- sh -c '(sleep 3; echo survived "
                           ">&2) & kill -%s $PPID; wait' 2>&1 | cat",
                           signals[at])
                         .out,
                     "survived");
}

static void mismatches_are_grouped_by_cause(void **state)
{
    (void)state;
    shell_expecting(
        0,
        "rollcheck gen nethack-wish --wish katana -n 100 --format tsv | cut -f1,3,7 | "
        "awk -v OFS='\t' 'NR > 1 && NR < 52 { $2 = \"Weapon\" } NR == 90 { $3 = 9 } 1' > port.tsv");
    const struct ran ran = shell_expecting(1, WISH "katana port.tsv");
    assert_contains(ran.out, "51 mismatches in 100 rows, of 2 kinds");
    assert_contains(ran.out, "line 2, seed 0, one of 50 such rows [nethack-wish --wish katana");
    assert_contains(ran.out, "line 90, seed 88 [");
    assert_lacks(ran.out, "line 3,");
    assert_string_equal(
        shell(WISH "katana port.tsv --format tsv | cut -f12 | grep -c '^[12]$'").out, "51\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rare_values_are_not_lost_in_a_pool),
        cmocka_unit_test(analyze_finds_them_too),
        cmocka_unit_test(a_combination_that_never_occurs_is_named),
        cmocka_unit_test(a_verdict_says_what_was_compared),
        cmocka_unit_test(a_count_must_be_given),
        cmocka_unit_test(spellings_of_one_option_are_one_sample),
        cmocka_unit_test(few_rows_under_large_rolls_are_still_searched),
        cmocka_unit_test(huge_counts_are_refused_before_anything_is_stored),
        cmocka_unit_test(no_older_pass_outlives_a_check_that_had_trouble),
        cmocka_unit_test(results_overwrite_neither_an_input_nor_each_other),
        cmocka_unit_test(every_log_is_checked),
        cmocka_unit_test(a_program_s_exit_status_is_never_lost),
        cmocka_unit_test(a_signal_that_ends_the_check_ends_the_port),
        cmocka_unit_test(mismatches_are_grouped_by_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
