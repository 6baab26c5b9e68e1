/* The two-sample tests keep their promise, and stand in where exact odds are out of reach. */
#include "tests/support/sample_pairs.h"
#include "tests/support/support.h"

static void fair_pairs_seldom_fail(void **state)
{
    (void)state;
    enum { PAIRS = 100, MOST_ALARMS = 12 }; /* 5 are due at most, and 13 come once in 700 */
    unsigned alarms = 0;
    for (uint64_t trial = 0; trial < PAIRS; trial++)
        if (fair_pair_least_p(trial, 4000) < 0.05)
            alarms++;
    assert_in_range(alarms, 0, MOST_ALARMS);
}

#define WIZARD "nethack-attributes --role wizard"

static void a_model_too_big_for_exact_odds_still_gives_a_verdict(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck gen " WIZARD " --race elf -n 4000 --format tsv | cut -f2- > elf;"
                       "rollcheck gen " WIZARD " --race orc -n 4000 --format tsv | cut -f2- > orc");
    assert_contains(shell_expecting(0, "rollcheck verify " WIZARD " --race elf elf").out,
                    "compared with 12,000 samples of the model");
    assert_contains(shell_expecting(1, "rollcheck verify " WIZARD " --race elf orc").out,
                    "0% of the port");
    shell_expecting(3, "head elf | rollcheck verify " WIZARD " --race elf -");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fair_pairs_seldom_fail),
        cmocka_unit_test(a_model_too_big_for_exact_odds_still_gives_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
