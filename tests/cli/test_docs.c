/* Runs the commands that the docs and the help show. */
#include <glob.h>

#include "cli/command.h"
#include "tests/support/support.h"

static void every_sh_block_of_the_docs_runs(void **state)
{
    (void)state;
    glob_t pages;
    REQUIRE(glob("docs/*.md", 0, NULL, &pages) == 0 &&
            glob("README.md", GLOB_APPEND, NULL, &pages) == 0);
    for (size_t at = 0; at < pages.gl_pathc; at++)
        shell_expecting(0,
                        "page=%s; rm -rf page; mkdir -p page/build page/docs && cd page && ln -s "
                        "\"$(command -v rollcheck)\" build && "
                        "cp -R $PROJECT/docs/examples docs && sed -n '/^```sh$/,/^```$/p' "
                        "$PROJECT/$page | grep -v '^```' | sh -e >/dev/null",
                        pages.gl_pathv[at]);
    assert_true(pages.gl_pathc > 5);
    globfree(&pages);
}

static void every_link_of_the_docs_leads_somewhere(void **state)
{
    (void)state;
    assert_string_equal(shell_expecting(0, "cd $PROJECT; for page in *.md docs/*.md; do grep -o "
                                           "'](\\([^)#:]*\\)[)#]' $page | tr -d ']()#' | "
                                           "while read -r link; do [ -e \"$(dirname $page)/$link\" "
                                           "] || echo \"$page: $link\"; done; done")
                            .out,
                        "");
}

static void every_example_of_the_help_runs(void **state)
{
    (void)state;
    for (const struct command *const *command = commands; *command; command++) {
        assert_contains(shell_expecting(0, "rollcheck %s --help", (*command)->name).out,
                        "Examples:\n  rollcheck ");
        shell_expecting(0, "set -e\n%s", (*command)->examples);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sh_block_of_the_docs_runs),
        cmocka_unit_test(every_link_of_the_docs_leads_somewhere),
        cmocka_unit_test(every_example_of_the_help_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
