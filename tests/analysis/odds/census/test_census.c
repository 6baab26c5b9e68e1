/* Adding up the parts of a census. */
#include "tests/support/support.h"

#define CENSUS "rollcheck census crawl-name --by length "
#define TSV " --format tsv "

static void parts_add_up_to_the_whole_in_every_format_and_order(void **state)
{
    (void)state;
    shell_expecting(0, CENSUS "-n 3000" TSV ">whole && " CENSUS "-n 1000" TSV ">a && " CENSUS
                              "--seed 1000 -n 500 --format csv >b && " CENSUS
                              "--seed 1500 -n 1500 --format json >c");
    assert_contains(shell_expecting(0, "cat whole").out, "\tcrawl-name (Crawl 0.34.1)\t0..2999\n");
    shell_expecting(0, CENSUS "--sum c --sum a --sum b" TSV "| cmp - whole");
    /* A sum is a part too, and so is a census by more fields. */
    assert_contains(shell_expecting(0, CENSUS "--sum a --sum c" TSV ">ac").err,
                    "2,500 seeds of Crawl 0.34.1: 0..999 1500..2999.");
    shell_expecting(0, "rollcheck census crawl-name --by words,length --seed 1000 -n 500" TSV
                       ">b2 && " CENSUS "--sum b2 --sum ac" TSV "| cmp - whole");
    shell_expecting(0, CENSUS "--seed 1000 -n 2000" TSV "| cat a - >joined && " CENSUS
                              "--sum joined" TSV "| cmp - whole");
    shell_expecting(0, "rollcheck census dnd-character --by race --seed -9 -n 5 --format csv >d && "
                       "rollcheck census dnd-character --by race --sum d --format csv | cmp - d");
}

static void an_overlap_is_refused(void **state)
{
    (void)state;
    shell_expecting(0, CENSUS "-n 1000" TSV
                              ">a && cp a copy && cat a a >twice && sed 3d a >short && " CENSUS
                              "--seed 999 -n 10" TSV ">b");
    assert_contains(shell_expecting(2, CENSUS "--sum a --sum b").err, "seeds 999 to 999");
    assert_contains(shell_expecting(2, CENSUS "--sum b --sum a").err, "seeds 999 to 999");
    assert_contains(shell_expecting(2, CENSUS "--sum a --sum copy").err, "seeds 0 to 999");
    assert_contains(shell_expecting(2, CENSUS "--sum a --sum ./a").err, "given twice");
    assert_contains(shell_expecting(2, CENSUS "--sum twice").err, "2,000");
    assert_contains(shell_expecting(2, CENSUS "--sum short").err, "missing");
    shell_expecting(0, CENSUS "--scroll-labels" TSV ">labels && " CENSUS
                              "--kind scroll --seed 327830 -n 2" TSV ">near");
    shell_expecting(0, CENSUS "--kind scroll --sum labels" TSV "| cmp - labels");
    assert_contains(shell_expecting(2, CENSUS "--kind scroll --sum labels --sum near").err,
                    "seeds 327830 to 327830");
}

static void other_options_are_refused_and_other_spellings_are_not(void **state)
{
    (void)state;
    static const char *const others[] = {"--rules 0.23", "--rules forum", "--kind jiyva",
                                         "--game-seed 1"};
    for (size_t at = 0; at < COUNT_OF(others); at++) {
        shell_expecting(0, CENSUS "-n 100 %s" TSV ">a && " CENSUS "%s --sum a", others[at],
                        others[at]);
        assert_contains(shell_expecting(2, CENSUS "--sum a").err, "the options that made");
    }
    shell_expecting(0, CENSUS "-n 100 --rules 0.34.1 --game-seed 1e3" TSV ">a && " CENSUS
                              "--game-seed 1000 --sum a");
    shell_expecting(0, "rollcheck tables dnd-character >lists && sed '$d' lists >fewer && "
                       "rollcheck census dnd-character --by gender -n 9 --tables lists" TSV ">d && "
                       "rollcheck census dnd-character --by gender --tables lists --sum d");
    assert_contains(
        shell_expecting(2, "rollcheck census dnd-character --by gender --tables fewer --sum d").err,
        "the options that made");
}

static void a_part_that_does_not_say_what_it_counted_gets_a_warning(void **state)
{
    (void)state;
    scratch_write("old.tsv", "length\tcount\n8\t30\n9\t12\n");
    const struct ran ran = shell_expecting(0, CENSUS "--sum old.tsv" TSV);
    assert_contains(ran.err, "old.tsv does not say");
    assert_contains(ran.err, "42 in all");
    assert_contains(ran.out, "8\t30\t\t\n");
    assert_contains(shell_expecting(2, CENSUS "--sum old.tsv --sum old.tsv").err, "overlap");
}

static void a_released_part_of_a_ready_made_model_still_adds_up(void **state)
{
    (void)state;
    scratch_write("released.tsv", "wait\tcount\tcensus_of\tcensus_seeds\n470\t1\tmodel "
                                  "crc:812cfcbc (NetHack 3.7/5.0.0)\t0..0\n");
    shell_expecting(0,
                    "rollcheck census nethack-prayer --by wait --sum released.tsv --format tsv | "
                    "cmp - released.tsv && rollcheck models nethack-prayer > own.lua && "
                    "rollcheck census own.lua --by wait --sum released.tsv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_add_up_to_the_whole_in_every_format_and_order),
        cmocka_unit_test(an_overlap_is_refused),
        cmocka_unit_test(other_options_are_refused_and_other_spellings_are_not),
        cmocka_unit_test(a_part_that_does_not_say_what_it_counted_gets_a_warning),
        cmocka_unit_test(a_released_part_of_a_ready_made_model_still_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
