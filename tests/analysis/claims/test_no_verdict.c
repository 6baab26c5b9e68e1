/* Claims that must not get a bare verdict, beside ones like them that must. */
#include "tests/support/support.h"

static void a_mean_may_hide_in_what_was_not_seen(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'local pot=2 while coinflip() do pot=pot*2 end return pot' --mean value "
         "--claimed 61 --expect undecided",
         0, "may be infinite"},
        {"claims --lua 'rnd(10000000)==1 and 10000000 or rnd(2)' --mean value -n 40000 --claimed "
         "2.5 --expect undecided",
         0, "no jackpot"},
        {"claims --lua 'rnd(10000000)==1 and 10000000 or rnd(2)' --mean value -n 40000 --claimed "
         "1.5 --expect undecided",
         0, "undecided"},
        {"claims --lua 'rnd(10000000) % 6' --mean value -n 40000 --claimed 9 --expect false", 0,
         "no jackpot"},
        {"exact --lua 'rnd(10000000)' --mean value -n 1000", 0, "no jackpot"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_claim_may_hold_to_the_digits_that_are_known(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --where value=1 "
         "--claimed 1/10 --expect holds",
         0, "digits that are known"},
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --mean 'value / 3.0' "
         "--claimed 10/3 --expect holds",
         0, "digits that are known"},
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --distribution value "
         "--claimed '1: 1/10; 2: 9/100' --expect holds",
         0, "holds"},
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --where value=1 "
         "--claimed 'over 1/10' --expect undecided",
         0, "undecided"},
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --where 'value>0' "
         "--claimed always --expect undecided",
         0, "undecided"},
        {"claims --lua 'local n=0 repeat n=n+1 until rn2(10)==0 return n' --where value=1 "
         "--claimed 100000001/1000000000 --expect close",
         0, "close"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void close_holds_for_a_miss_too(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'for i=1,100 do if chance(5,100) then return 1 end end return 0' --where "
         "value=1 --claimed 99.9999999% --expect false",
         0, "false"},
        {"claims --lua 'for i=1,100 do if chance(5,100) then return 1 end end return 0' --where "
         "value=1 --claimed 97% --expect false",
         0, "false"},
        {"claims --lua 'for i=1,100 do if chance(5,100) then return 1 end end return 0' --where "
         "value=1 --claimed 99.42% --expect close",
         0, "close"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void shares_of_a_hundred_are_no_fraction(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'rnd(2)' --where 'value = 1' --claimed 50/50 --expect holds", 0,
         "shares of 100"},
        {"claims --lua 'rnd(2)' --where 'value = 1' --claimed fifty-fifty --expect holds", 0,
         "holds"},
        {"claims --lua 'rnd(2)' --where 'value = 1' --claimed 70/30 --expect false", 0, "false"},
        {"claims --lua 'chance(2, 5)' --where value --claimed 40/60 --expect undecided", 0,
         "as a percentage"},
        {"claims --lua 'chance(2, 3)' --where value --claimed 40/60 --expect holds", 0, "holds"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_slip_in_the_condition_gets_no_verdict(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims nethack-wish --wish '+3 long sword' --where '+3' --claimed 60%", 2,
         "names no field"},
        {"claims --lua 'rnd(2)' --where 'value = 1' --given \"'blessed'\" --claimed 1/2", 2,
         "names no field"},
        {"exact --lua 'rnd(2)' --where 2", 0, "names no field"},
        {"claims --lua 'rnd(6)' --where 'value = 4 OR 5' --claimed 1/3 --expect undecided", 0,
         "IN (4, 5)"},
        {"claims --lua 'pick{4,9,\"miss\"}' --where 'value > 5' --claimed 1/3 --expect undecided",
         0, "typeof"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_mistyped_value_gets_no_verdict(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims nethack-object --of dagger --where \"beatitude = 'Cursed'\" --observed '5 of 6'",
         2, "did you mean 'cursed'?"},
        {"claims nethack-object --of dagger --where \"beatitude != 'blesed'\" --claimed 90%", 2,
         "did you mean 'blessed'?"},
        {"claims nethack-object --of dagger --where \"beatitude IN ('blessed', 'cursd')\" "
         "--claimed 20%",
         2, "did you mean 'cursed'?"},
        {"claims nethack-monster --where \"monster = 'master lch'\" --claimed never", 2,
         "'master lich'"},
        {"claims crawl-name --where \"name = 'plog'\" --claimed 1/259", 2, "'Plog'"},
        {"claims --lua 'pick{\"sword\", \"axe\"}' --where \"value = 'swords'\" --claimed 1/2", 2,
         "'sword'"},
        {"claims nethack-object --of dagger --where \"beatitude = 'holy'\" --claimed 10% --expect "
         "undecided",
         0, "it is one of"},
        {"claims nethack-monster --where \"monster = 'master lich'\" --claimed 1% --expect false",
         0, "false"},
        {"claims nethack-monster --where \"monster = 'red dragon'\" --claimed never --expect holds",
         0, "holds"},
        {"claims --lua 'rnd(2) > 2 and \"hits\" or \"hit\"' --where \"value = 'hits'\" --claimed "
         "1/2 --expect false",
         0, "false"},
        {"claims --lua '\"+\" .. rnd(3) .. \" axe\"' --where \"value = '+4 axe'\" --claimed 1/4 "
         "--expect false",
         0, "false"},
        {"claims nethack-wish --wish dagger --where \"object = 'diamond'\" --claimed 10% "
         "--expect false",
         0, "false"},
        {"claims nethack-wish --wish dagger --where \"object = 'strikng'\" --claimed 10%", 2,
         "'striking'"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_place_that_is_not_modelled_gets_no_verdict(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims nethack-object --rules 3.6 --where \"class='scroll'\" --depth 40 --claimed 1% "
         "--expect undecided",
         0, "Gehennom"},
        {"claims nethack-monster --depth 40 --where \"monster='newt'\" --claimed 1% --expect "
         "undecided",
         0, "Gehennom"},
        {"claims nethack-object --of corpse --depth 40 --where \"monster='newt'\" --observed '1 of "
         "9' --expect undecided",
         0, "undecided"},
        {"claims nethack-object --of dagger --depth 40 --where 'spe > 9' --claimed never --expect "
         "holds",
         0, "holds"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void a_verdict_on_a_count_says_first_what_one_try_is(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims nethack-excalibur --rules 3.6 --where 'excalibur = 1' --observed '0 of 20' "
         "--expect suspicious",
         0, "20. One try here is a whole fountain"},
        {"claims nethack-excalibur --where excalibur --observed '0 of 2'", 0, "--tries 1"},
        {"claims nethack-excalibur --rules 3.6 --tries 1 --where 'excalibur = 1' --observed '0 of "
         "20' --expect plausible",
         0, "p = 0.063"},
        {"claims nethack-throne --where wish --observed '0 of 9'", 0,
         "a whole throne; to count single sits"},
        {"claims nethack-fountain --where wish --observed '0 of 9' --fountains 2", 0,
         "2 whole fountains; to"},
        {"claims nethack-lamp --where wish --observed '0 of 9' --tries 3", 0, "up to 3 rubs; to"},
        {"claims --lua 'rnd(2)' --where 'value = 1' --given 'value < 9' --observed '1 of 2'", 0,
         "run of the model, and only those with value < 9"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void what_may_be_a_slip_can_hold_but_not_be_false(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'd(3,6)' --where 'floor((value-10)/2)<0' --claimed 3/8 --expect undecided",
         0, "remainder dropped"},
        {"claims --lua 'd(3,6)' --range 'floor((value-10)/2)' --claimed -4..4 --expect undecided",
         0, "undecided"},
        {"claims --lua 'd(3,6)' --where 'floor(value/2)<5' --claimed 1/2 --expect false", 0,
         "false"},
        {"claims --lua 'rnd(6)' --where 'value/2=1' --claimed 1/3 --expect holds", 0, "holds"},
        {"claims --lua 'return {a=rnd(6),b=rnd(6)}' --where 'a or b=6' --claimed 11/36 --expect "
         "undecided",
         0, "a != 0"},
        {"claims --lua 'rnd(6)-rnd(6)' --where 'value%2=1' --claimed 1/2 --expect undecided", 0,
         "abs(value)"},
        {"claims --lua 'pick{\"yes\",\"no\"}' --where 'value=1' --observed '48 of 100' --expect "
         "undecided",
         0, "single quotes"},
        {"claims --lua 'if rn2(2) then return 1 end return 0' --where value --claimed 1/2 --expect "
         "undecided",
         0, "undecided"},
        {"claims nethack-wish --wish '+2 dragon scale male' --where 'spe=2' --claimed 80% --expect "
         "undecided",
         0, "undecided"},
        {"claims --lua 'coinflip() and rnd(8) or nil' --where 'value<4' --claimed 11/16", 0,
         "OR value IS NULL"},
        {"claims --lua 'rnd(6)*500' --where 'value in (1,000, 1,500)' --claimed 1/3", 2,
         "no commas"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

static void long_odds_are_a_small_chance(void **state)
{
    (void)state;
    static const struct said cases[] = {
        {"claims --lua 'd(2,6)' --where value=12 --claimed 'more than 30 to 1' --expect holds", 0,
         "a chance of under 1 in 31"},
        {"claims --lua 'd(2,6)' --where value=12 --claimed 'at least 100 to 1' --expect false", 0,
         "false"},
        {"claims --lua 'chance(9,10)' --where value --claimed 'over 3 to 1 on' --expect holds", 0,
         "holds"},
        {"claims --lua 'coinflip()' --where value --observed '50 of 50'", 0,
         "about 1 time in 5.63×10¹⁴"},
        {"claims --lua 'coinflip()' --where value --observed '0 of 2000'", 0, "(p < 1e-300)"},
    };
    assert_all_said(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mean_may_hide_in_what_was_not_seen),
        cmocka_unit_test(a_claim_may_hold_to_the_digits_that_are_known),
        cmocka_unit_test(close_holds_for_a_miss_too),
        cmocka_unit_test(shares_of_a_hundred_are_no_fraction),
        cmocka_unit_test(a_slip_in_the_condition_gets_no_verdict),
        cmocka_unit_test(a_mistyped_value_gets_no_verdict),
        cmocka_unit_test(a_place_that_is_not_modelled_gets_no_verdict),
        cmocka_unit_test(a_verdict_on_a_count_says_first_what_one_try_is),
        cmocka_unit_test(what_may_be_a_slip_can_hold_but_not_be_false),
        cmocka_unit_test(long_odds_are_a_small_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
