/* Questions whose figures are easy to get wrong without a word. */
#include "tests/support/support.h"

static void a_negative_sweep_value_stays_one_number(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'rnd(20)-{N}' --where 'value>=15' --sweep N=-2..0 --columns fraction "
         "--format tsv",
         0, "\n2/5\n7/20\n3/10\n"},
        {"exact --lua '{N}^2' --mean value --sweep N=-3,2 --columns fraction --format tsv", 0,
         "\n9\n4\n"},
        {"exact --lua '1+{N} ^ 2' --mean value --sweep N=-3,2 --columns fraction --format tsv", 0,
         "\n10\n5\n"},
        {"exact --lua '10+{N}//2' --mean value --sweep N=-7,7 --columns fraction --format tsv", 0,
         "\n6\n13\n"},
        {"exact --lua 'rnd(2){N}' --mean value --sweep N=-1,+1 --columns fraction --format tsv", 0,
         "\n1/2\n5/2\n"},
        {"exact --lua 'rnd(6)' --where 'value-{N} > 6' --sweep N=-2,0 --columns fraction --format "
         "tsv",
         0, "\n1/3\n0\n"},
        {"exact --lua '\"+{N} sword\"' --sweep N=-1,1 --columns value --format tsv", 0,
         "-1 sword\n+1 sword\n"},
        {"exact nethack-wish --wish '+{N} long sword' --mean spe --sweep N=-1,-2 --columns "
         "fraction --format tsv",
         0, "\n-1\n"},
        {"exact --lua 'rnd(20)--2'", 0, "-- starts a comment"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void text_is_not_taken_for_a_number(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'tostring(d(2,6))' --where 'value>=10'", 2, "value is text"},
        {"exact --lua 'tostring(d(2,6))' --where '10 <= value'", 2, "value is text"},
        {"exact --lua 'tostring(d(2,6))' --where 'value between 3 and 10'", 2, "value is text"},
        {"exact --lua 'tostring(d(2,6))' --where \"value >= '10'\"", 2, "value is text"},
        {"exact --lua 'tostring(d(2,6))' --mean 'max(value, 5)'", 2, "value is text"},
        {"exact --lua '\"d\" .. rnd(6)' --where 'substr(value, 2) = 6'", 2, "is text"},
        {"exact --lua 'tostring(d(2,6))' --where '(value) + 0 >= 10' --columns fraction --format "
         "tsv",
         0, "\n1/6\n"},
        {"exact --lua 'tostring(d(2,6))' --where 'value = 10' --columns fraction --format tsv", 0,
         "\n1/12\n"},
        {"exact --lua 'pick{4,9,\"miss\"}' --mean 'sqrt(value)' --columns fraction --format tsv", 0,
         "\n5/2\n"},
        {"exact --lua 'pick{4,9,\"miss\"}' --mean 'mod(value, 5)' --columns fraction --format tsv",
         0, "\n4\n"},
        {"exact --lua 'pick{4,9,\"miss\"}' --mean 'abs(value)'", 0,
         "value is text in some outcomes"},
        {"exact --lua 'rnd(20)>{N} and rnd(8) or \"miss\"' --where 'value<5' --sweep N=19..20 "
         "--columns fraction --format tsv",
         0, "\n1/40\n0\n"},
        {"claims --lua 'pick{\"hit\",\"miss\"}' --where 'value>5' --claimed 1/2 --expect undecided",
         0, "typeof"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void large_numbers_keep_every_digit(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua '(1<<60)+rnd(6)' --where 'value = 1152921504606846977' --columns fraction "
         "--format tsv",
         0, "\n1/6\n"},
        {"exact --lua '-(1<<60)-rnd(6)' --where 'value - 1 < -1152921504606846982' --columns "
         "fraction --format tsv",
         0, "\n1/6\n"},
        {"exact --lua '(1<<32)+d(1,6)' --mean value --columns fraction --format tsv", 0,
         "\n8589934599/2\n"},
        {"exact --lua '(1<<53)+d(2,6)' --summary --columns sd,skewness --digits 4 --format tsv", 0,
         "\n2.415\t0\n"},
        {"exact --lua 'math.random(3000000000,3000000002)' --rule lua:1 --columns outcome --format "
         "tsv",
         0, "\n3000000000\n3000000001\n3000000002\n"},
        {"claims --lua '(1<<60)+rnd(2)' --range value --claimed 1..2", 0, "to 1152921504606846978"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void sql_means_the_same_however_it_is_spelt(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'rnd(2000)' --where 'value > 1_000.5' --columns fraction --format tsv", 0,
         "\n1/2\n"},
        {"exact --lua 'rnd(6)' --where '\"ln\"(value) > 1'", 0, "This is not exact"},
        {"exact --lua 'rnd(6)' --where '[exp] (value) > 3'", 0, "This is not exact"},
        {"exact --lua 'return {drop=rn2(2)}' --where 'drop = 1' --columns fraction --format tsv", 0,
         "\n1/2\n"},
        {"exact --lua 'return {values=rn2(2), group=1}' --where 'values = Group' --columns "
         "fraction --format tsv",
         0, "\n1/2\n"},
        {"exact --lua 'return {case=rn2(2)}' --where 'case = 1'", 2, "write the field as [case]"},
        {"exact --lua 'rnd(6)' --where '\"valeu\" = 1'", 2, "did you mean 'value'?"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void nothing_is_lost_on_the_way_out(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'return \"hit\", rnd(6)'", 2, "return { kind = "},
        {"exact --lua 'return (\"ab\"):gsub(\"a\", rnd(1))' --columns value --format tsv", 0,
         "\n1b\n"},
        {"exact --lua 'return {probability = rnd(2)}' --format json", 0,
         "{\"field_probability\": 1, \"probability\": 0.5,"},
        {"exact --lua 'return {fraction = rnd(2)}' --format csv", 0,
         "field_fraction,probability,fraction,"},
        {"exact --lua 'return {low = rnd(2)}' --format csv", 0, "low,probability,"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void no_digit_is_shown_that_the_remainder_could_change(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --summary --given "
         "'value>=42' --columns mean,sd --digits 4 --format tsv",
         0, "\n43\t1.414\n"},
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --summary --given "
         "'value>=100' --columns mean,sd --format tsv",
         0, "\n\t\n"},
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --where 'value=100' "
         "--given 'value>=100' --columns probability --decimals 6 --format tsv",
         0, "\n0.50\n"},
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --where 'value=3' "
         "--columns probability,one_in --format tsv",
         0, "\n0.125\t8\n"},
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --where 'value>0'", 0,
         ">99.999%"},
        {"exact --lua 'local n=1 while coinflip() do n=n+1 end return n' --where 'value>200'", 0,
         "<1×10"},
        {"exact --lua 'local pot=2 while coinflip() do pot=pot*2 end return pot' ", 0,
         "Mean not known, SD not known"},
        {"exact --lua 'local n=1 while not chance(1,1000) do n=n+1 end return n' --mean value "
         "--columns "
         "mean --format tsv",
         0, "\n1000\n"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_number_that_wraps_round_is_reported(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"exact --lua 'local x=1 for _=1,20 do x=x*(9+rnd(2)) end return x>0'", 0, "wraps round"},
        {"exact --lua 'math.maxinteger+rnd(2)'", 0, "wraps round"},
        {"claims --lua 'rnd(2)<<63' --where 'value>0' --claimed always --expect undecided", 0,
         "wraps round"},
        {"claims --lua '(rnd(2)<<63)&-1' --where 'value=0' --claimed 1/2 --expect holds", 0,
         "exact"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_negative_sweep_value_stays_one_number),
        cmocka_unit_test(text_is_not_taken_for_a_number),
        cmocka_unit_test(large_numbers_keep_every_digit),
        cmocka_unit_test(sql_means_the_same_however_it_is_spelt),
        cmocka_unit_test(nothing_is_lost_on_the_way_out),
        cmocka_unit_test(no_digit_is_shown_that_the_remainder_could_change),
        cmocka_unit_test(a_number_that_wraps_round_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
