/* rollcheck verify --log: summaries, logs that cannot be judged, and options that would fit. */
#include <string.h>

#include "tests/support/support.h"

#define DICE "nethack-dice --roll "
#define WISH "nethack-wish --wish "
#define WAND WISH "'wand of digging'"
#define WAND_CALLS "rn2(41)=3|rnd(2)=2|rn2(5)=4|rn2(17)=1"
#define CLOSING "rn2(100)=7 @ makewish(zap.c:1)"
#define RNZ_DRAWS "rn2(1000)=500|rn2(4)=1|rne(4)=1|rn2(2)=0|"
#define SWORD "rn2(51)=0|rn2(11)=0|rn2(3)=0|rn2(3)=2|"

struct log_case {
    const char *model, *log;
    int status;
    const char *said;
};

static void check_cases(const struct log_case *cases, size_t count)
{
    for (const struct log_case *one = cases; one < cases + count; one++) {
        scratch_write("log", one->log);
        const struct ran ran =
            shell_expecting(one->status, "rollcheck verify %s --log log", one->model);
        assert_contains(one->status == 2 ? ran.err : ran.out, one->said);
    }
}

static void every_summary_is_checked(void **state)
{
    (void)state;
    static const struct log_case cases[] = {
        {DICE "'rnz(350)'", RNZ_DRAWS "rnz(350)=233", 0, "value 233"},
        {DICE "'rnz(350)'", RNZ_DRAWS "rnz(350)=525", 1, "its draws give 233"},
        {DICE "'rnz(350)'", RNZ_DRAWS "rnz(300)=200", 1, "not a call that the original makes"},
        {DICE "'rnz(350)'", "rn2(1000)=500|rn2(4)=0|rn2(4)=1|rn2(2)=1|rnz(350)=1050", 0, "1050"},
        {DICE "'rnz(350)'", "rn2(1000)=0|rn2(4)=1|rnz(350)=350|rn2(2)=1", 1, "rn2(2) is missing"},
        {DICE "'rne(3)'", "rn2(3)=0|rn2(3)=1|rne(3)=2", 0, "value 2"},
        {DICE "'rne(3)'", "rn2(3)=0|rn2(3)=1|rne(3)=1", 1, "its draws give 2"},
        {DICE "'rne(3)'", "rn2(3)=1|rne(3)=2", 1, "an rn2(3) is missing"},
        {DICE "'rne(3)'", "rn2(3)=1|rne(3)=0", 1, "its draws give 1"},
        {DICE "'rne(3)'", "rne(3)=1|rn2(3)=1", 1, "an rn2(3) is missing"},
        {DICE "'rne(2)'", "rn2(2)=0|rn2(2)=0|rn2(2)=0|rn2(2)=0|rne(2)=5", 0, "value 5"},
        {DICE "'rnl(20)'", "rnl(20)=19", 0, "value 19"},
        {DICE "'rnl(20)'", "rnl(20)=20", 1, "cannot give"},
        {DICE "'rnl(20)' --luck 1", "rn2(38)=20 @ rnl(rnd.c:143)\nrnl(20)=5 @ door(lock.c:9)", 0,
         "value 5"},
        {DICE "'rnl(20)' --luck 1", "rn2(38)=0|rnl(20)=19", 0, "value 19"},
        {DICE "'rnl(20)' --luck 1", "rn2(38)=1|rnl(20)=19", 1, "once Luck has moved it"},
        {DICE "'rnl(20)' --luck -3", "rn2(40)=1|rnl(20)=2", 1, "once Luck has moved it"},
        {DICE "'rnl(20)' --luck 1", "rnl(20)=5", 1, "the original calls rn2(38)"},
        {DICE "'rnl(20)' --luck 1", "rn2(20)=6|rn2(38)=2|rnl(20)=5", 0, "value 5"},
        {DICE "'rnl(20)' --luck 1", "rn2(20)=6|rn2(38)=2|rnl(20)=7", 1, "its draws give 5"},
        {DICE "'rnl(2)' --luck 13", "rn2(41)=2|rnl(2)=0", 0, "value 0"},
        {DICE "'rnl(40)' --luck 3", "rn2(40)=2|rnl(40)=9", 0, "value 9"},
        {DICE "2d6+3", "d(2,6)=12", 0, "value 15"},
        {DICE "2d6", "d(2,6)=13", 1, "its dice cannot give"},
        {DICE "2d6", "d(2,6)=1", 1, "its dice cannot give"},
        {DICE "2d6", "rnd(6)=1|rnd(6)=3|d(2,6)=4", 0, "value 4"},
        {DICE "2d6", "rnd(6)=1|rnd(6)=3|d(2,6)=5", 1, "its dice give 4"},
        {WISH "'long sword' --rules 3.6", SWORD "rne(3)=2|rn2(2)=0", 0, "spe 2"},
        {WISH "'long sword' --rules 3.6", SWORD "rne(3)=1|rn2(2)=0", 1, "its draws give 2"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void a_log_of_no_one_sample_gets_no_verdict(void **state)
{
    (void)state;
    static const struct log_case cases[] = {
        {WAND, "", 2, "has no calls"},
        {WAND, "# nothing yet\n\n", 2, "has no calls"},
        {WAND, "{\n\"version\": 5}", 2, "whole game"},
        {WAND, WAND_CALLS "|" CLOSING "|" WAND_CALLS "|" CLOSING, 2, "more than one wish"},
        {WAND, "rn2(0)=0", 2, "cannot take"},
        {WAND, "rn3(5)=0", 2, "is none of rn2(x), rnd(x), d(n,x), rnl(x), rne(x) and rnz(x)"},
        {WAND, WAND_CALLS "|" CLOSING "|rn2(7)=0", 1, "is extra"},
        {WAND, CLOSING, 1, "a call is missing"},
        {WISH "nothing", "", 0, "all 0 draws"},
    };
    check_cases(cases, COUNT_OF(cases));

    static const struct {
        const char *start, *model, *said;
    } games[] = {
        {"rn2(2)=1|rn2(2)=0|rn2(4)=3", WISH "chest", "is a whole game's log"},
        {WAND_CALLS "|" CLOSING, WAND, "goes on for 500 calls after the wish ends on line 1"},
        {WAND_CALLS, WAND, "has 504 draws"},
        {"rn2(9)=1", DICE "'rne(3)'", "give the calls of one roll"},
    };
    for (size_t at = 0; at < COUNT_OF(games); at++)
        assert_contains(shell_expecting(2,
                                        "{ echo '%s'; yes 'rn2(12)=3' | head -n 500; } | "
                                        "rollcheck verify %s --log -",
                                        games[at].start, games[at].model)
                            .err,
                        games[at].said);
}

#define STING "rn2(11)=0|rnd(2)=1|rn2(11)=1|rn2(10)=1|rn2(10)=1|"
#define NO_EROSION "rn2(100)=1|rn2(80)=1|rn2(80)=1|rn2(1000)=1|"

static void the_options_that_would_fit_are_named(void **state)
{
    (void)state;
    static const struct log_case cases[] = {
        {DICE "'rnl(10)'", "rn2(39)=0|rnl(10)=9", 1, "with --luck -7 to -5 or --luck 5 to 7."},
        {DICE "'rne(2)'", "rn2(2)=0|rn2(2)=0|rn2(2)=0|rn2(2)=0|rn2(2)=0", 1, "with --xl 18 to 20."},
        {WISH "'elven dagger' --wizard", STING, 1, "with --turn 1."},
        {WISH "'elven dagger' --turn 1", STING, 1, "with --wizard."},
        {WISH "'elven dagger'", STING, 1, "with --turn 1 --wizard."},
        {WISH "'elven dagger named Sting' --wizard", STING NO_EROSION "rn2(4)=1", 1,
         "with --artifacts 3."},
        {WISH "'elven dagger named Sting'", STING "rn2(6)=1", 1,
         "--turn 1 --wizard --artifacts 5."},
        {WAND, "rn2(56)=3|rn2(5)=4|rn2(17)=1", 1, "with --rules 3.6."},
        {WAND " --wizard --rules 3.7", "rn2(56)=11|rnd(2)=1|rn2(5)=4|rn2(17)=13", 1,
         "Earlier 3.7 builds have other object tables"},
    };
    check_cases(cases, COUNT_OF(cases));
    scratch_write("log", "rn2(41)=3|rnd(2)=2|rn2(6)=4|rn2(17)=1");
    assert_null(strstr(shell_expecting(1, "rollcheck verify " WAND " --log log").out, "note"));
}

static void logs_are_read_as_people_keep_them(void **state)
{
    (void)state;
    static const char *const logs[] = {
        "[\"rn2(41)=3 @ a(b.c:1)\", \"rnd(2)=2\",\n \"rn2(5)=4\", \"rn2(17)=1\"]\n",
        "# the \"wand\"\r\n#1 rn2(41)=3\r\n#2 rnd(2)=2\r\n#3 rn2(5)=4\r\n#4 rn2(17)=1\r\n",
        ">mksobj @ wish(a.c:1)\nRN2(41)=3;\nrnd (2) = "
        "2,\n^place[1,2]\nrn2(5)=4\nrn2(17)=1\n<mksobj",
    };
    for (size_t at = 0; at < COUNT_OF(logs); at++)
        check_cases(&(struct log_case){WAND, logs[at], 0, "all 4 draws"}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_summary_is_checked),
        cmocka_unit_test(a_log_of_no_one_sample_gets_no_verdict),
        cmocka_unit_test(the_options_that_would_fit_are_named),
        cmocka_unit_test(logs_are_read_as_people_keep_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
