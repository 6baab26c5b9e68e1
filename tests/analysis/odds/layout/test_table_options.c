/* The flags that lay out a table of odds. The fractions are worked out by hand. */
#include <string.h>

#include "tests/support/support.h"

#define TWO_DICE "nethack-dice --roll 2d6 "
#define ENDLESS "$PROJECT/tests/models/exploding.lua "

static struct ran exact(const char *flags)
{
    return shell_expecting(0, "rollcheck exact %s", flags);
}

/* Returns the remarks. */
static const char *assert_csv(const char *flags, const char *table)
{
    const struct ran ran = shell_expecting(0, "rollcheck exact %s --format csv", flags);
    assert_string_equal(ran.out, table);
    return ran.err;
}

static void columns_are_chosen_sorted_rounded_and_headed(void **state)
{
    (void)state;
    assert_csv("nethack-dice --roll 2d2 --columns one_in,value --sort -probability,-value",
               "one_in,value\n2,3\n4,4\n4,2\n");
    assert_csv(
        "nethack-dice --roll d3 --columns value,at_most --digits 2 --headers 'at_most=Up to'",
        "value,Up to\n1,0.33\n2,0.67\n3,1\n");
    assert_contains(
        exact("nethack-dice --roll d3 --at-least --decimals 1 --headers 'A|b,c_d,e' "
              "--caption 'A *die*' --format markdown")
            .out,
        "A \\*die\\*\n\n| A\\|b | c_d | e |\n| ---: | ---: | --- |\n| 1 | 100.0% | 1 |");
}

static void series_and_questions_stand_side_by_side(void **state)
{
    (void)state;
    assert_csv("--lua 'rnd({N})' --series N=2,4 --wide",
               "value,2,4\n1,0.5,0.25\n2,0.5,0.25\n3,0,0.25\n4,0,0.25\n");
    assert_csv("--lua 'rnd({N})+{K}' --series N=1,2 --sweep K=0..15:10 --wide --at-most",
               "K,value,1,2\n0,1,1,0.5\n0,2,1,1\n10,11,1,0.5\n10,12,1,1\n");
    assert_csv(TWO_DICE "--sweep N=2,7 --ask 'Is: value = {N}' --ask 'Odd: value % 2' --mean value "
                        "--wide --columns N,fraction",
               "N,Is,Odd,value\n2,1/36,1/2,7\n7,1/6,1/2,7\n");
    assert_csv("--lua 'local x = rnd(2) return {a = x, b = x * x}' --by-each a,b --wide",
               "value,a,b\n1,0.5,0.5\n2,0.5,0\n4,0,0.5\n");
    assert_csv(TWO_DICE "--ask 'value = 2' --ask \"value = ':'\" --columns question,fraction",
               "question,fraction\nvalue = 2,1/36\nvalue = ':',0\n");
}

static void a_case_does_not_keep_the_options_of_the_last(void **state)
{
    (void)state;
    assert_csv("nethack-dice --case 'High: xl=30' --case Plain --case 'Dice: roll=d(2,6);' "
               "--quantiles 100 --wide",
               "quantile,High,Plain,Dice\n100,10,5,12\n");
}

static void quantiles_and_means_are_exact(void **state)
{
    (void)state;
    assert_csv("nethack-dice --roll 'rnz(350)' --quantiles 95", "quantile,value\n95,1229\n");
    /* In doubles, eight tenths add up to less than 0.8. */
    assert_csv("nethack-dice --roll d10 --quantiles 0,80,80.001%,100 --digits 1",
               "quantile,value\n0,1\n80,8\n80.001,9\n100,10\n");
    assert_contains(exact(TWO_DICE "--quantiles 0.5,0.95").out, "the median is 50, not 0.5");
    assert_csv(TWO_DICE "--mean '1.0 * value / 3' --columns fraction", "fraction\n7/3\n");
    assert_contains(exact(TWO_DICE "--mean 'value / 3'").out, "remainder dropped");
    assert_csv("--lua 'local x = rnd(4) return {x = x, odd = x % 2}' --mean x --by odd",
               "odd,mean,fraction\n0,3,3\n1,2,2\n");
    assert_contains(
        assert_csv("--lua 'pick {1, 2, \"miss\"}' --mean value", "mean,fraction\n1.5,3/2\n"),
        "left out of its mean");
}

static void ranges_and_the_top_say_what_they_leave_out(void **state)
{
    (void)state;
    assert_contains(assert_csv(TWO_DICE "--bins 4,10 --columns value,from,to,fraction",
                               "value,from,to,fraction\n2 to 3,2,3,1/12\n4 to 9,4,9,3/4\n"
                               "10 to 12,10,12,1/6\n"),
                    "Single values are not listed");
    assert_csv("nethack-dice --roll d20 --bins 2 --columns value,at_least,at_most",
               "value,at_least,at_most\n1 to 10,1,0.5\n11 to 20,0.5,1\n");
    assert_csv("--lua 'rnd(4) - 4' --bin-width 2 --columns from,to,fraction",
               "from,to,fraction\n-3,-3,1/4\n-2,-1,1/2\n0,0,1/4\n");
    assert_csv("--lua 'pick {math.mininteger, math.maxinteger}' --bins 9 --columns fraction",
               "fraction\n1/2\n1/2\n");
    const char *remarks = assert_csv(TWO_DICE "--top 2 --columns value,fraction",
                                     "value,fraction\n7,1/6\n6,5/36\n(any other),25/36\n");
    assert_contains(remarks, "the other 9.");
    assert_contains(remarks, "as likely as the last");
    assert_csv(TWO_DICE "--top 2 --columns value --sort value", "value\n6\n7\n(any other)\n");
}

static void a_page_is_short_unless_all_is_asked_for(void **state)
{
    (void)state;
    const struct ran ran = exact("nethack-dice --roll 'rnz(350)' --format wiki");
    assert_true(strlen(ran.out) < 12000);
    assert_contains(ran.out, "| 100 to 199 ||");
    assert_contains(ran.out, "<!-- This table was shortened. --all lists");
    assert_contains(exact("nethack-dice --roll 'rnz(350)' --format wiki --all").out, "\n| 1229 ||");
}

static void what_is_not_known_is_left_blank(void **state)
{
    (void)state;
    assert_contains(assert_csv(ENDLESS "--quantiles 0,50,100", "quantile,value\n0,\n50,3\n100,\n"),
                    "A blank quantile is not known");
    assert_csv(ENDLESS "--mean value --digits 6", "mean,fraction\n4.2,\n");
    assert_contains(exact(ENDLESS "--bins '6;' --at-least").out, "5 or less  >99.999%");

    /* A name's letters are beyond exact odds. Its length has the quartiles 5 and 8. */
    const struct ran ran = exact("crawl-name --by length --given \"name NOT LIKE '%qqq%'\" -n 4000 "
                                 "--quantiles 75,100 --format csv");
    assert_string_equal(ran.out, "quantile,value,low,high,samples\n75,8,8,8,4000\n100,,,,4000\n");
}

static void people_get_words_and_no_placeholder(void **state)
{
    (void)state;
    struct ran ran = exact("crawl-name --by length --format markdown");
    assert_contains(ran.out, "| One in | At least | At most |");
    assert_null(strstr(ran.out, "| long |"));
    assert_null(strstr(ran.out, "e-0"));
    ran = exact("nethack-dice --roll 50d6 --where 'value = 50' --format markdown");
    assert_contains(ran.out,
                    "| Probability | One in |\n| ---: | ---: |\n| 1.2372×10⁻³⁷% | 8.0828×10³⁸ |");
    assert_contains(exact("nethack-dice --roll 50d6 --where 'value = 50' --columns fraction").out,
                    "1/808281277464764060643139600456536293376");
}

static void the_command_in_a_wiki_comment_stays_there_and_runs(void **state)
{
    (void)state;
    scratch_write("ask.sh", "rollcheck exact --lua 'local x = rnd(2) --> {{a}}\nreturn x' "
                            "--where \"value <> '--><b>~~~~'\" --format wiki\n");
    const struct ran ran = shell_expecting(
        0, "sh ask.sh > first; sed -n 's/^<!-- Made with: \\(.*\\) -->$/\\1/p' first > again.sh; "
           "bash again.sh | cmp - first && cat again.sh");
    static const char *const markup[] = {"-->", "<b", "~~~", "{{"};
    for (size_t at = 0; at < COUNT_OF(markup); at++)
        assert_null(strstr(ran.out, markup[at]));
}

static void a_table_that_cannot_be_made_blames_its_flag(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {TWO_DICE "--columns valeu", "columns", "columns are value, probability"},
        {TWO_DICE "--columns value,value", "columns", "twice"},
        {TWO_DICE "--sort -odds", "sort", "--sort names 'odds'"},
        {TWO_DICE "--headers a,b", "headers", "each of the 6 columns"},
        {TWO_DICE "--wide", "wide", "--series"},
        {TWO_DICE "--wide --series xl=1,1", "headers", "two columns would be called '1'"},
        {TWO_DICE "--quantiles 101", "quantiles", "from 0 to 100"},
        {TWO_DICE "--quantiles 5,,6", "quantiles", "empty item"},
        {TWO_DICE "--mean value --where 'value > 3'", "where", "--given"},
        {TWO_DICE "--digits 0", "digits", "--digits"},
        {TWO_DICE "--bins 5,3", "bins", "must rise"},
        {TWO_DICE "--top 3 --where 'value > 3' --at-most", "where", "does not go with"},
        {TWO_DICE "--sweep xl=1..9:0", "sweep", "step"},
        {TWO_DICE "--case 'A: lcuk=1'", "case", "did you mean 'luck'"},
        {TWO_DICE "--case A --case B", "case", "set nothing"},
        {"dnd-character --by class --quantiles 50", "quantiles", "holds numbers"},
        {"dnd-character --by class --bins 5", "bins", "holds numbers"},
        {"dnd-character --mean class", "mean", "never a number"},
        {TWO_DICE "--by valeu", "by", "valeu"},
        {TWO_DICE "--by-each valeu", "by-each", "valeu"},
        {TWO_DICE "--where 'value >'", "where", "value >"},
        {TWO_DICE "--ask 'value >'", "ask", "value >"},
        {TWO_DICE "--mean 'value +'", "mean", "value +"},
        {TWO_DICE "--given 'value = 1'", "given", "never happens"},
        {TWO_DICE "--rule dei", "rule", "dei"},
        {TWO_DICE "--series N=1,2", "series", "nothing holds"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const char *answer =
            shell_expecting(2, "rollcheck exact %s --format answer", cases[at][0]).out;
        assert_contains(answer, "\"tables\":[]");
        assert_contains(answer, phrase_of("\"flag\":\"--%s\"", cases[at][1]).text);
        assert_contains(answer, cases[at][2]);
    }
}

static void a_wide_page_names_the_option_over_each_number(void **state)
{
    (void)state;
    static const char command[] = "rollcheck exact nethack-prayer --by wait --quantiles 95 --wide "
                                  "--series %s --format %s";
    assert_contains(shell_expecting(0, command, "xl=1,30", "markdown").out, "| XL 1 | XL 30 |");
    assert_contains(shell_expecting(0, command, "xl=1,30", "tsv").out, "quantile\t1\t30\n");
    assert_contains(shell_expecting(0, command, "crowned=0,1", "markdown").out,
                    "| Not crowned | Crowned |");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_page_names_the_option_over_each_number),
        cmocka_unit_test(columns_are_chosen_sorted_rounded_and_headed),
        cmocka_unit_test(series_and_questions_stand_side_by_side),
        cmocka_unit_test(a_case_does_not_keep_the_options_of_the_last),
        cmocka_unit_test(quantiles_and_means_are_exact),
        cmocka_unit_test(ranges_and_the_top_say_what_they_leave_out),
        cmocka_unit_test(a_page_is_short_unless_all_is_asked_for),
        cmocka_unit_test(what_is_not_known_is_left_blank),
        cmocka_unit_test(people_get_words_and_no_placeholder),
        cmocka_unit_test(the_command_in_a_wiki_comment_stays_there_and_runs),
        cmocka_unit_test(a_table_that_cannot_be_made_blames_its_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
