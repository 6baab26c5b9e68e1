/* Runs the commands that the help shows. */
#include "cli/command.h"
#include "tests/support/support.h"

static void every_example_of_the_help_runs(void **state)
{
    (void)state;
    for (const struct command *const *command = commands; *command; command++) {
        assert_contains(shell_expecting(0, "rollcheck %s --help", (*command)->name).out,
                        "Examples:\n  rollcheck ");
        scratch_write("examples.sh", (*command)->examples);
        shell_expecting(0, "bash -eo pipefail examples.sh");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_of_the_help_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
