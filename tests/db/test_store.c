/* The store's guarantees, seen from outside. */
#include <stdlib.h>

#include "tests/support/support.h"

#define FIRST_RUN "rm -f rollcheck.db*; rollcheck sample crawl-name -n 3000 --seed 5"
#define DIGEST(run) "sqlite3 rollcheck.db 'SELECT name FROM crawl_name WHERE run = " run "' | cksum"

static void assert_first_run_is_whole(void)
{
    shell_expecting(0, "test \"$(" DIGEST("1") ")\" = \"$(rollcheck gen crawl-name -n 3000 --seed "
                                               "5 --format tsv | tail -n +2 | cut -f2 | cksum)\"");
    shell_expecting(0, "rollcheck analyze --run 1");
    assert_string_equal(shell("sqlite3 rollcheck.db 'PRAGMA integrity_check'").out, "ok\n");
}

static void the_views_show_what_gen_prints_on_any_number_of_threads(void **state)
{
    (void)state;
    static const char *const runs[][2] = {
        {"crawl_name", "crawl-name --kind scroll"},
        {"crawl_name", "crawl-name --rules 0.19"},
        {"nethack_dice", "nethack-dice --roll 'rnz(350)' --seed 18446744073709540000"},
        {"nethack_wish", "nethack-wish --wish 'very rusty corroded poisoned weapon'"},
        {"nethack_wish", "nethack-wish --wish Excalibur --artifacts 4"},
        {"nethack_wish", "nethack-wish --wish 'partly eaten glob'"},
        {"dnd_character", "dnd-character --rules original --seed -2000"}};
    for (size_t at = 0; at < COUNT_OF(runs); at++)
        shell_expecting(0,
                        "rm -f v.db; rollcheck gen %s -n 5000 --format tsv | cut -f2- > due && for "
                        "threads in 1 3; do "
                        "rollcheck sample %s -n 5000 --threads $threads --db v.db && "
                        "sqlite3 -header -tabs v.db \"SELECT * FROM %s WHERE run = (SELECT max(id) "
                        "FROM runs)\" | "
                        "sed 's/^[^\t]*\t//; s/\t[^\t]*$//' | cmp - due || exit 1; done; rollcheck "
                        "analyze --db v.db",
                        runs[at][1], runs[at][1], runs[at][0]);
}

static void a_biased_generator_fails_analyze(void **state)
{
    (void)state;
    /* An rne whose cap is too high, and then one that favours 1 a little. */
    shell_expecting(0, "rm -f b.db; rollcheck sample nethack-dice --xl 30 -n 100000 --db b.db && "
                       "rollcheck analyze --db b.db");
    shell_expecting(0, "sqlite3 b.db \"UPDATE run_options SET value = '1' WHERE name = 'xl'\"");
    assert_contains(shell_expecting(1, "rollcheck analyze --db b.db").out, "impossible");
    shell_expecting(0, "rollcheck sample nethack-dice -n 100000 --db b.db && rollcheck sample "
                       "nethack-dice -n 100000 --seed 100000 --db b.db");
    shell_expecting(0, "rollcheck analyze --db b.db --run 2 --against 3");
    shell_expecting(0, "sqlite3 b.db 'UPDATE nethack_dice_rows SET value = 1 WHERE id >> 40 = 2 "
                       "AND id %% 25 = 0'");
    assert_contains(shell_expecting(1, "rollcheck analyze --db b.db --run 2").out,
                    "FAIL: value does not fit the exact odds");
    shell_expecting(1, "rollcheck analyze --db b.db --run 2 --against 3");
    shell_expecting(3,
                    "rollcheck sample crawl-name -n 20 --db b.db && rollcheck analyze --db b.db");
}

static void a_kill_loses_no_finished_run_and_the_rest_resumes(void **state)
{
    (void)state;
    shell_expecting(0, FIRST_RUN);
    shell_expecting(0, "rollcheck sample crawl-name -n 4e9 & "
                       "until [ \"$(sqlite3 -cmd '.timeout 50' rollcheck.db 'SELECT stored > 0 "
                       "FROM runs WHERE id = 2')\" = 1 ] || "
                       "[ $(wc -c < rollcheck.db) -gt 30000000 ]; do kill -0 $! || exit 1; done; "
                       "kill -9 $!; wait; true");
    assert_contains(shell_expecting(0, "rollcheck runs").out, "unfinished");
    assert_first_run_is_whole();
    assert_contains(shell_expecting(2, "rollcheck analyze --run 2").err, "run 2 is unfinished");
    assert_contains(shell_expecting(0, "rollcheck analyze").out, "Run 1:");
    assert_string_equal(shell("sqlite3 rollcheck.db 'SELECT count(*) FROM crawl_name'").out,
                        "3000\n");

    /* Its goal is lowered to keep the test short, and a later run lies in the way of its rows. */
    const long stored = strtol(shell("sqlite3 rollcheck.db 'UPDATE runs SET n = stored + 5000 "
                                     "WHERE id = 2; SELECT stored FROM runs WHERE id = 2'")
                                   .out,
                               NULL, 10);
    assert_true(stored > 0);
    shell_expecting(0, "rollcheck sample crawl-name -n %ld && rollcheck runs --resume 2",
                    stored + 5000);
    shell_expecting(
        0, "test \"$(" DIGEST("2") ")\" = \"$(" DIGEST("3") ")\" && rollcheck analyze --run 2");
}

static void a_full_disk_loses_no_finished_run(void **state)
{
    (void)state;
    shell_expecting(0, FIRST_RUN);
    /* A limit on file size refuses writes as a full disk does, and needs no privileges. */
    assert_contains(shell_expecting(2, "ulimit -f 1000; rollcheck sample crawl-name -n 200000").err,
                    "--resume 2");
    assert_first_run_is_whole();
    shell_expecting(0, "rollcheck runs --resume 2 && rollcheck analyze --run 2");
    assert_contains(shell_expecting(2, "rollcheck gen crawl-name > /dev/full").err,
                    "cannot write the output");
}

static void writers_at_once_all_finish(void **state)
{
    (void)state;
    shell_expecting(0, "rm -f rollcheck.db; for i in 1 2 3; do (rollcheck sample crawl-name -n "
                       "100000 || touch failed) & done; wait; test ! -e failed");
    shell_expecting(0, "test \"$(" DIGEST("1") ")\" = \"$(" DIGEST("2") ")\" && test \"$(" DIGEST(
                           "1") ")\" = \"$(" DIGEST("3") ")\"");
    assert_string_equal(shell("sqlite3 rollcheck.db 'SELECT sum(complete) FROM runs; SELECT "
                              "count(*) FROM crawl_name'")
                            .out,
                        "3\n300000\n");
}

static void deleting_a_run_leaves_the_others(void **state)
{
    (void)state;
    shell_expecting(0, FIRST_RUN
                    " && rollcheck sample crawl-name -n 1000 && rollcheck runs --delete 2");
    assert_first_run_is_whole();
    assert_string_equal(shell("sqlite3 rollcheck.db 'SELECT count(*) FROM crawl_name_rows'").out,
                        "3000\n");
    assert_contains(shell_expecting(2, "rollcheck runs --delete 2").err, "has no run 2");
}

static void a_foreign_damaged_or_newer_file_is_left_as_it_was(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"sqlite3 x.db 'CREATE TABLE runs(a)'", "another program's database"},
        {"echo 'my notes' > x.db", "not an SQLite database"},
        {"cp rollcheck.db x.db; sqlite3 x.db 'PRAGMA user_version = 99'", "newer rollcheck"},
        {"head -c 70000 rollcheck.db > x.db", "damaged"},
        {"cp rollcheck.db x.db; dd if=/dev/zero of=x.db bs=8192 seek=12 count=1 conv=notrunc",
         "damaged"},
    };
    static const char *const commands[] = {"sample crawl-name -n 10", "analyze", "runs",
                                           "runs --delete 1"};
    shell_expecting(0, FIRST_RUN);
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        shell_expecting(0, "rm -f x.db; %s; cp x.db before", cases[at][0]);
        for (size_t command = 0; command < COUNT_OF(commands); command++)
            assert_contains(shell_expecting(2, "rollcheck %s --db x.db", commands[command]).err,
                            cases[at][1]);
        shell_expecting(0, "cmp x.db before");
    }
    shell_expecting(0, "! rollcheck analyze --db none.db && test ! -e none.db");
}

static void a_store_of_each_format_opens_whole(void **state)
{
    (void)state;
    shell_expecting(0, "cp $PROJECT/tests/formats/store-1.db old.db && for run in 1 2 3 4 5; do "
                       "rollcheck analyze --db old.db --run $run || exit 1; done");
    shell_expecting(0, "rollcheck runs --db old.db --resume 6 && rollcheck analyze --db old.db "
                       "--run 6 && rollcheck sample crawl-name -n 10 --db old.db");
    assert_string_equal(shell("sqlite3 old.db 'SELECT run, name, length, words, plog, first, "
                              "sample FROM crawl_name LIMIT 1 OFFSET 3'")
                            .out,
                        "1|Wit Fogo|8|2|0|W|3\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_views_show_what_gen_prints_on_any_number_of_threads),
        cmocka_unit_test(a_biased_generator_fails_analyze),
        cmocka_unit_test(a_kill_loses_no_finished_run_and_the_rest_resumes),
        cmocka_unit_test(a_full_disk_loses_no_finished_run),
        cmocka_unit_test(writers_at_once_all_finish),
        cmocka_unit_test(deleting_a_run_leaves_the_others),
        cmocka_unit_test(a_foreign_damaged_or_newer_file_is_left_as_it_was),
        cmocka_unit_test(a_store_of_each_format_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
