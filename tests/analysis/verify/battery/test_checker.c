/* The port checker's power, at sizes that are quick. `make power` measures it in full. */
#include "tests/support/faults.h"
#include "tests/support/support.h"

static void every_planted_fault_is_caught_and_nearly_all_are_named(void **state)
{
    (void)state;
    enum { MOST_ROWS = 1000000 };
    size_t named = 0;
    size_t nameable = 0;
    for (const struct fault *fault = faults; fault < faults + fault_count; fault++) {
        if (fault->rows > MOST_ROWS || fault->needs_forcing)
            continue;
        struct trial_port port = trial_port_open(fault);
        const struct trial_result result =
            trial_port_check(&port, fault->rows ? fault->rows : 30000, 1);
        if (!result.failed)
            fail_msg("missed: %s", fault->about);
        nameable += fault->rule != NULL;
        named += result.right_rule_first;
    }
    assert_true(named * 10 >= nameable * 9);
}

static void faithful_ports_pass(void **state)
{
    (void)state;
    static const struct fault faithful[] = {
        {.model = "crawl-name", .columns = "name,length"},
        {.model = "crawl-name|kind=jiyva", .columns = "name"},
        {.model = "crawl-name|kind=scroll", .columns = "length,first"},
        {.model = "nethack-wish|wish=+5 ring of protection", .columns = "beatitude,spe"},
        {.model = "nethack-wish|wish=egg", .columns = "monster"},
        {.model = "nethack-wish|wish=nothing", .columns = "result"},
        {.model = "nethack-dice|roll=d(40,6)", .columns = "value"},
        {.model = "dnd-character|rules=original", .columns = "result,race,archetype,name"},
    };
    for (size_t at = 0; at < COUNT_OF(faithful); at++) {
        struct trial_port port = trial_port_open(&faithful[at]);
        for (uint64_t rows = 1; rows < 50000; rows *= 8)
            assert_false(trial_port_check(&port, rows, rows).failed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_planted_fault_is_caught_and_nearly_all_are_named),
        cmocka_unit_test(faithful_ports_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
