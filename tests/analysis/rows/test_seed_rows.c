/* gen on several threads, and with random seeds. */
#include "tests/support/support.h"

static void threads_change_nothing(void **state)
{
    (void)state;
    static const char *const questions[] = {"crawl-name -n 6500 --draws", "dnd-character -n 4097",
                                            "nethack-wish --wish wand -n 4096"};
    for (size_t at = 0; at < COUNT_OF(questions); at++)
        shell_expecting(
            0,
            "for format in text tsv csv json markdown wiki; do\n"
            "for threads in 1 3; do rollcheck gen %s --format $format --threads $threads"
            " | grep -v 'Made with' > $threads; done; test -s 1 && cmp 1 3 || exit\n"
            "done",
            questions[at]);
}

static void batches_give_the_rows_of_single_seeds(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck gen crawl-name --seed 5 -n 100001 --format json > many && "
                       "python3 -c 'import json; rows = json.load(open(\"many\")); "
                       "assert [row[\"seed\"] for row in rows] == list(range(5, 100006))' && "
                       "rollcheck verify crawl-name many");
}

static void random_seeds_are_fresh_and_can_be_replayed(void **state)
{
    (void)state;
    shell_expecting(0,
                    "for name in a b; do rollcheck gen dnd-character --seed random > $name; done;"
                    "! cmp a b && test $(grep -c '^Seed [0-9]*: ' a) = 10");
    shell_expecting(0,
                    "rollcheck gen dnd-character --seed $(sed 's/Seed //; s/:.*//; q' a) | sed q "
                    "> again && sed 's/^[^:]*: //; q' a | cmp - again");
    shell_expecting(0, "rollcheck gen crawl-name --seed random -n 3000 --format tsv | "
                       "rollcheck verify crawl-name -");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(batches_give_the_rows_of_single_seeds),
        cmocka_unit_test(random_seeds_are_fresh_and_can_be_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
