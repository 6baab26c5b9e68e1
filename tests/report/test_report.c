/* The report, and the runs that it stores. */
#include "cli/page_questions.h"
#include "report/report.h"
#include "tests/support/support.h"

#define REPORT "rollcheck report -n 100000 "

static int write_first_report(void **state)
{
    (void)state;
    shell_expecting(0, REPORT "-o a --threads 1");
    return 0;
}

static void it_has_the_known_figures_and_states_its_method(void **state)
{
    (void)state;
    assert_contains(shell("cat a/REPORT.md").out,
                    "One name in 259.2 is Plog: exactly 7396723/1917115200");
    const char *prose = shell("tr '\\n' ' ' <a/REPORT.md").out;
    assert_contains(prose, phrase_of("pooled until %.0f are expected", LEAST_EXPECTED).text);
    assert_contains(prose, phrase_of("adjusted p is under %g.", DEFAULT_ALPHA).text);
    assert_contains(prose, phrase_of("catch %.0f times in 10", 10 * STATED_POWER).text);
    assert_contains(shell("cat a/docs/pictures/name-length.svg").out, "How long a Crawl name is");
}

static void the_same_seed_gives_the_same_report_whatever_the_store_holds(void **state)
{
    (void)state;
    shell_expecting(0, "cp a/rollcheck.db other.db && sqlite3 other.db \""
                       "UPDATE crawl_name_rows SET name = name || 'x' WHERE id = "
                       "(SELECT min(id) FROM crawl_name_rows); "
                       "DELETE FROM nethack_dice_rows WHERE id = "
                       "(SELECT max(id) FROM nethack_dice_rows); "
                       "UPDATE run_options SET value = '-1' WHERE name = 'luck' AND run = "
                       "(SELECT min(id) FROM runs WHERE generator = 'nethack-wish')\"");
    shell_expecting(0, "rollcheck runs --db other.db >runs");
    assert_string_equal(shell_expecting(0, REPORT "-o b --db other.db").err, "");
    shell_expecting(0, "diff -r -x '*.db' a b && rollcheck runs --db other.db | diff runs -");
}

static bool fail_the_claims(const struct page_question *question, struct page_reply *reply,
                            struct error *error)
{
    /* One claim stands in for the built-in ones, which are slow. */
    static const char *const one_claim[] = {"claims", "crawl-name", "--where", "plog", "--claimed",
                                            "1%",     "--expect",   "holds",   NULL};
    struct page_question asked = *question;
    if (strcmp(question->words[0], "claims") == 0)
        asked.words = one_claim;
    return page_question_answer(&asked, reply, error);
}

static void the_wiki_report_has_no_markdown_and_a_failure_shows(void **state)
{
    (void)state;
    const struct phrase folder = scratch_path("wiki");
    const struct phrase store = scratch_path("a/rollcheck.db");
    const struct report_request request = {.folder = folder.text,
                                           .store_path = store.text,
                                           .wiki = true,
                                           .size = 100000,
                                           .threads = 2,
                                           .ask = fail_the_claims,
                                           .messages = &(struct output){0}};
    struct report_result result;
    struct error error;
    REQUIRE(report_write(&request, &result, &error));
    assert_int_equal(result.failures, 1);
    const char *page = shell("cat wiki/REPORT.wiki").out;
    assert_contains(page, "FAILED");
    assert_contains(page, "\n== Crawl names ==\n");
    assert_contains(page, "[[File:name-length.svg|");
    assert_contains(page, "\n rollcheck report -n 100000 --seed 0 --format wiki\n");
    assert_string_equal(
        shell("grep -E '^#|^- |^  |`|\\]\\(|details>|summary>|--- ' wiki/REPORT.wiki").out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_known_figures_and_states_its_method),
        cmocka_unit_test(the_same_seed_gives_the_same_report_whatever_the_store_holds),
        cmocka_unit_test(the_wiki_report_has_no_markdown_and_a_failure_shows),
    };
    return cmocka_run_group_tests(tests, write_first_report, NULL);
}
