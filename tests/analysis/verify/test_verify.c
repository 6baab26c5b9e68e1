#include <unistd.h>

#include "analysis/verify/verification.h"
#include "gen/engine/log_format.h"
#include "gen/games.h"
#include "tests/support/support.h"

#define SHARED "$PROJECT/../shared"

static bool has_shared(void)
{
    return access("../shared/ports/README.md", R_OK) == 0;
}

static void recordings_pass(void **state)
{
    (void)state;
    static const char *const files[][2] = {{"crawl-name", "crawl-names.tsv"},
                                           {"nethack-wish", "nethack-wishes-3.6.tsv"},
                                           {"nethack-wish", "nethack-wishes-5.0.tsv"},
                                           {"nethack-wish", "nethack-odds-3.6.tsv"},
                                           {"nethack-wish", "nethack-odds-5.0.tsv"}};
    for (size_t at = 0; at < COUNT_OF(files); at++)
        assert_contains(shell_expecting(0, "cd $PROJECT; rollcheck verify %s %s", files[at][0],
                                        recording_path(files[at][1]).text)
                            .out,
                        "PASS");
}

static void third_party_ports_get_their_verdicts(void **state)
{
    (void)state;
    static const struct {
        const char *file, *as;
        int status;
        const char *said[4];
    } ports[] = {
        {"names-lua.txt", "crawl-name --rules 0.30", 0, {"smallest bias"}},
        {"scrolls-typescript.txt",
         "crawl-name --rules 0.30 --kind scroll",
         0,
         {"a later release's word filter"}},
        {"scrolls-typescript.txt", "crawl-name --kind scroll", 0, {"PASS"}},
        {"names-off-by-one.txt",
         "crawl-name --rules 0.30",
         1,
         {"fail    capitals", "fail    fallback", "fail    consonant", "fail    vowel"}},
        {"names-weak-lcg.txt",
         "crawl-name --rules 0.30",
         1,
         {"fail    initial: odd draws", "fail    plog", "fail    repeats"}},
        {"wish-long-sword.tsv", "nethack-wish --rules 3.7 --wish 'long sword'", 0, {"PASS"}},
        {"wish-plus3-long-sword.tsv",
         "nethack-wish --rules 3.7 --wish 'blessed +3 long sword'",
         1,
         {"fail    enchantment: 'too high' 0", "objnam.c:5102"}},
    };
    if (!has_shared())
        skip();
    for (size_t at = 0; at < COUNT_OF(ports); at++) {
        const struct ran ran =
            shell_expecting(ports[at].status, "rollcheck verify %s " SHARED "/ports/%s.gz",
                            ports[at].as, ports[at].file);
        for (size_t part = 0; part < COUNT_OF(ports[at].said) && ports[at].said[part]; part++)
            assert_contains(ran.out, ports[at].said[part]);
    }
}

/* What `verify --log` makes of the file "log". The search for options that would fit takes most of
 * a failure's time and changes no verdict, so it is left out. */
static enum standing standing_of_log(const struct tsv *row)
{
    struct generator generator = nethack_wish;
    struct log_format format = *generator.log_format;
    format.unseen_option_count = 0;
    generator.log_format = &format;
    const struct phrase path = scratch_path("log");
    struct port_request request = {.generator = &generator,
                                   .logs = (const char *[]){path.text, NULL}};
    for (size_t at = 0; at < generator.option_count; at++)
        request.settings.values[at] = tsv_cell(row, generator.options[at].name);
    request.settings.values[generator_option(&generator, "wizard")] = "1";
    struct findings findings = {0};
    REQUIRE(verify_port(&request, &findings, &(struct error){0}));
    const enum standing standing = findings_standing(&findings);
    findings_free(&findings);
    return standing;
}

static void public_call_logs_pass_and_fail_without_any_one_call(void **state)
{
    (void)state;
    if (!has_shared())
        skip();
    struct buffer rest = {0};
    for (struct tsv tsv = tsv_open("../shared/recordings/nethack-call-logs.tsv"); tsv_next(&tsv);) {
        const char *log = tsv_cell(&tsv, "log");
        scratch_write("log", log);
        assert_int_equal(standing_of_log(&tsv), PASSED);
        for (const char *next = log; *next; next += strspn(next, "| ")) {
            const struct phrase call = phrase_of("%.*s", (int)strcspn(next, "|"), next);
            buffer_clear(&rest);
            buffer_add(&rest, log, (size_t)(next - log));
            next += strcspn(next, "|");
            buffer_add_text(&rest, next);
            const bool is_summary =
                strncmp(call.text, "rne", 3) == 0 || strncmp(call.text, "rnz", 3) == 0;
            if (is_summary || strstr(call.text, "makewish") || strstr(call.text, "touch_art"))
                continue;
            scratch_write("log", buffer_text(&rest));
            if (standing_of_log(&tsv) != FAILED)
                fail_msg("'%s' does not fail without %s", tsv_cell(&tsv, "wish"), call.text);
        }
    }
    buffer_free(&rest);
}

#define WAND "rollcheck verify nethack-wish --wish 'wand of digging' --log -"

static void a_call_log_s_first_fault_is_named(void **state)
{
    (void)state;
    scratch_write("log", "1 rn2(41) = 3 @ pick(a.c:1)\n2 rnd(2) = 2\n3 rn2(5) = 4\n4 rn2(17) = "
                         "0\n5 rn2(2) = 1\n6 rn2(100) = 7 @ makewish(b.c:2)\n");
    assert_contains(shell_expecting(0, WAND " < log").out, "beatitude 'blessed', spe 8");
    shell_expecting(0, "sed 's/ @.*//' log | " WAND);
    assert_contains(shell_expecting(1, "sed '4d; 3s/$/\\nrn2(17) = 3/' log | " WAND).out,
                    "is extra: the original has stopped");
    assert_contains(shell_expecting(1, "sed 3d log | " WAND).out,
                    "wand-charges: call 3 (line 3), 4 rn2(17) = 0, has a call missing");
    assert_contains(shell_expecting(1, "sed 5d log | " WAND).out,
                    "beatitude-side: a call is missing");
    assert_contains(shell_expecting(1, "sed 3p log | " WAND).out,
                    "call 4 (line 4), 3 rn2(5) = 4, is extra");
    assert_contains(shell_expecting(1, "sed 's/(17)/(16)/' log | " WAND).out,
                    "has the wrong bound: here the original calls rn2(17)");
    assert_contains(shell_expecting(2, "sed 's/= 4/= 5/' log | " WAND).err,
                    "line 3: '3 rn2(5) = 5'");
}

static void an_error_marks_its_line_or_flag(void **state)
{
    (void)state;
    scratch_write("range.log", "rn2(3)=1\nrn2(3)=3\n");
    scratch_write("word.log", "rn2(3)=1\n\nhello\n");
    scratch_write("game.json",
                  "{\"steps\": [\n{\"rng\": [\"rn2(3)=1\"]},\n\n{\"rng\": [\"x\"]}]}\n");
    scratch_write("rows.tsv", "seed\tvalue\n1\t1\n");
    static const struct said cases[] = {
        {"verify nethack-dice --log range.log --format answer", 2, "\"line\":2"},
        {"verify nethack-dice --log word.log --format answer", 2, "\"line\":3"},
        {"verify nethack-wish --log game.json --format answer", 2, "\"line\":4"},
        {"verify nethack-wish --wish x --log game.json --format answer", 2, "\"flag\":\"--wish\""},
        {"verify nethack-dice rows.tsv --timeout x --format answer", 2, "\"flag\":\"--timeout\""},
        {"verify nethack-dice rows.tsv --ignore x --format answer", 2, "\"flag\":\"--ignore\""},
        {"verify nethack-dice rows.tsv --forced --format answer", 2, "\"flag\":\"--forced\""},
        {"compare rows.tsv rows.tsv --by x --format answer", 2, "\"flag\":\"--by\""},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_replay_names_the_first_draw_that_differs(void **state)
{
    (void)state;
    const struct ran ran =
        shell_expecting(1, "rollcheck gen crawl-name --rules forum -n 200 --draws --format tsv | "
                           "rollcheck verify crawl-name -");
    assert_contains(ran.out, "mismatches in 200 rows");
    assert_contains(ran.out, "fail    consonant: line ");
    assert_contains(ran.out, "should be 37:");
    assert_contains(ran.out, "The row is right for --rules forum");
    assert_contains(ran.out, "item-name.cc:2612");
}

static void a_sample_of_another_rule_set_is_recognised(void **state)
{
    (void)state;
    assert_contains(shell_expecting(1, "rollcheck gen crawl-name --rules forum -n 20000 --format "
                                       "tsv | cut -f2 | rollcheck verify crawl-name -")
                        .out,
                    "fits --rules forum better");
    assert_contains(shell_expecting(1, "rollcheck gen nethack-wish --wish 'plate mail' --rules 3.6 "
                                       "-n 9000 --format tsv | cut -f2- | "
                                       "rollcheck verify nethack-wish --wish 'plate mail' -")
                        .out,
                    "fits --rules 3.6 better");
}

static void a_wrong_cap_is_laid_to_its_rule(void **state)
{
    (void)state;
    assert_contains(shell_expecting(1, "rollcheck gen nethack-dice -n 20000 --format tsv | cut -f2 "
                                       "| rollcheck verify nethack-dice --xl 30 -")
                        .out,
                    "look at the rule rne; rnd.c:198");
}

static void a_cosmetic_fault_hides_no_other(void **state)
{
    (void)state;
    const struct ran ran = shell_expecting(
        1, "rollcheck gen nethack-wish --wish '+4 long sword' -n 5000 --format tsv | cut -f4,7 | "
           "sed 's/long sword/longsword/; s/\t4/\t3/' | rollcheck verify nethack-wish --wish '+3 "
           "long sword' -");
    assert_contains(ran.out, "5,000 of 5,000 outputs are impossible");
    assert_contains(ran.out, "fail    enchantment");
}

static void sorting_and_consecutive_seeds_raise_no_alarm(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck gen crawl-name -n 30000 --format tsv | tail -n +2 | cut -f2 | "
                       "sort | rollcheck verify crawl-name -");
    shell_expecting(0, "rollcheck gen nethack-dice --roll 'rn2(5000)' -n 9000 --format tsv | tail "
                       "-n +2 | cut -f2 | sort -n | "
                       "rollcheck verify nethack-dice --roll 'rn2(5000)' -");
    assert_contains(shell_expecting(0, "rollcheck gen dnd-character -n 20000 --format tsv | "
                                       "rollcheck verify dnd-character - --ignore seed")
                        .out,
                    "consecutive seeds");
    assert_contains(
        shell_expecting(1, "yes '0\n1' | rollcheck verify nethack-dice --roll 'rn2(2)' -n 2000 -")
            .out,
        "FAIL");
}

static void a_short_period_shows_as_repeats(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(
            1, "rollcheck gen crawl-name --kind scroll -n 5000 --format tsv | tail -n +2 | cut -f2 "
               "> once; "
               "head -n 20 once | cat once - | rollcheck verify crawl-name --kind scroll -")
            .out,
        "fail    repeats");
}

static void a_program_s_ending_is_reported(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(2, "rollcheck verify nethack-dice -- sh -c 'echo 1; kill -SEGV $$'").err,
        "crashed with signal 11");
    assert_contains(
        shell_expecting(2, "rollcheck verify nethack-dice -- sh -c 'echo 1; exit 4'").err,
        "failed with exit status 4, after 1 rows");
    assert_contains(
        shell_expecting(2,
                        "rollcheck verify nethack-dice --timeout 0.2 -- sh -c 'echo 1; sleep 60'")
            .err,
        "hung");
    assert_contains(
        shell_expecting(2, "rollcheck verify nethack-dice --timeout 0.2 -- yes '# busy'").err,
        "hung");
    assert_contains(shell_expecting(2, "rollcheck verify nethack-dice -- 'echo 1; echo 2'").err,
                    "cannot start");
    assert_contains(
        shell_expecting(
            3, "rollcheck verify nethack-dice -n 99 -- rollcheck gen nethack-dice --format tsv")
            .out,
        "ended early, after 10 of 99 rows");
    assert_contains(shell_expecting(0, "rollcheck verify nethack-dice -n 999 -- rollcheck gen "
                                       "nethack-dice -n 1e18 --format tsv")
                        .out,
                    "in 999 rows");
    shell_expecting(3, "rollcheck verify nethack-dice -- true");
}

static void results_go_to_tap_junit_and_the_store(void **state)
{
    (void)state;
    const struct ran ran =
        shell_expecting(1, "printf 'name\\nBabe\\nA<&\"#b\\n' | rollcheck verify crawl-name - "
                           "--tap - --junit out.xml --db port.db");
    assert_contains(ran.out, "\nnot ok 1 - initial: 1 of 2 outputs are impossible");
    assert_contains(
        shell_expecting(0, "python3 -c 'import xml.etree.ElementTree as t; "
                           "print(t.parse(\"out.xml\").find(\".//failure\").get(\"message\"))'")
            .out,
        "with name 'A<&\"#b'");
    assert_string_equal(
        shell("sqlite3 port.db 'SELECT port, n, complete FROM runs; SELECT length FROM crawl_name'")
            .out,
        "standard input|2|1\n4\n6\n");
    shell_expecting(0, "rollcheck sample crawl-name -n 1000 --db port.db && rollcheck plot --db "
                       "port.db --run 1 --run 2 --by length -o both.svg");
}

static void vectors_reach_every_rule_that_can_be_reached(void **state)
{
    (void)state;
    const struct ran ran = shell_expecting(
        0, "rollcheck vectors crawl-name -n 100000 > v.tsv && rollcheck verify crawl-name v.tsv");
    assert_contains(ran.err, "space-roll, second-vowel-roll, vowel, double-vowel-roll, "
                             "cluster-roll, middle-cluster, end-cluster");
    assert_contains(ran.err, "fallback, word-filter");
}

static void the_number_of_threads_changes_no_output(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck gen crawl-name -n 150000 --format tsv | cut -f2 | sed "
                       "'5s/.*/Zzzz/; 140000s/.*/plog/' > many.txt; "
                       "for threads in 1 3; do rollcheck verify crawl-name many.txt --format tsv "
                       "--threads $threads > on$threads.tsv; done; cmp on1.tsv on3.tsv && "
                       "grep -q 'line 5,' on3.tsv && grep -q 'line 140000,' on3.tsv");
}

static void a_long_replay_finds_each_wrong_row_in_order(void **state)
{
    (void)state;
    /* Seeds are dropped, the kind changes midway, and faults lie at the edges of batches. */
    shell_expecting(0, "for kind in default scroll; do rollcheck gen crawl-name --kind $kind -n "
                       "150000 --format tsv | awk -v kind=$kind 'NR > 1 && NR %% 1000 != 7 "
                       "{ print kind \"\\t\" $0 }' | cut -f1-3; done | "
                       "sed '1i kind\\tseed\\tname' > long.tsv");
    static const char lines[] = "3 2001 2002 2513 2514 149851 149852 299701";
    shell_expecting(0, "sed -i \"$(printf '%%ss/$/x/;' %s)\" long.tsv", lines);
    for (int threads = 1; threads <= 3; threads += 2) {
        shell_expecting(1, "rollcheck verify crawl-name long.tsv --format tsv --threads %d > found",
                        threads);
        assert_contains(shell("cat found").out, "8 mismatches in 299,700 rows");
        assert_string_equal(shell("grep -o 'line [0-9]*' found | cut -c6- | sort -nu | xargs").out,
                            phrase_of("%s\n", lines).text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recordings_pass),
        cmocka_unit_test(the_number_of_threads_changes_no_output),
        cmocka_unit_test(a_long_replay_finds_each_wrong_row_in_order),
        cmocka_unit_test(third_party_ports_get_their_verdicts),
        cmocka_unit_test(public_call_logs_pass_and_fail_without_any_one_call),
        cmocka_unit_test(a_call_log_s_first_fault_is_named),
        cmocka_unit_test(an_error_marks_its_line_or_flag),
        cmocka_unit_test(a_replay_names_the_first_draw_that_differs),
        cmocka_unit_test(a_sample_of_another_rule_set_is_recognised),
        cmocka_unit_test(a_cosmetic_fault_hides_no_other),
        cmocka_unit_test(a_wrong_cap_is_laid_to_its_rule),
        cmocka_unit_test(sorting_and_consecutive_seeds_raise_no_alarm),
        cmocka_unit_test(a_short_period_shows_as_repeats),
        cmocka_unit_test(a_program_s_ending_is_reported),
        cmocka_unit_test(results_go_to_tap_junit_and_the_store),
        cmocka_unit_test(vectors_reach_every_rule_that_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
