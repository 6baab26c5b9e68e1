#include "tests/support/support.h"

static void every_recorded_character_is_reproduced(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(0, "cd $PROJECT; rollcheck verify dnd-character --rules original %s",
                        recording_path("dnd-characters.tsv").text)
            .out,
        "0 mismatches in 3,000 rows");
}

static void the_tables_are_the_recorded_ones(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck tables | awk -F'\\t' -v OFS='\\t' '$1 == \"name\" { n[$2]++; "
                       "next } $1 !~ /^borrow/ { print } "
                       "END { for (k in n) print \"name_list_size\", k, n[k] }' | sort > ours; "
                       "sort $PROJECT/tests/recordings/dnd-tables.tsv | diff - ours");
}

static void assert_chance(const char *arguments, const char *fraction)
{
    assert_contains(
        shell_expecting(0, "rollcheck exact dnd-character --format tsv %s", arguments).out,
        phrase_of("\t%s\t", fraction).text);
}

static void odds_are_those_worked_by_hand(void **state)
{
    (void)state;
    assert_chance("--where \"result = 'crash'\" --rules original", "1/36");
    assert_chance("--where \"result = 'crash'\"", "0");
    assert_chance("--where \"archetype = 'Scout'\"", "1/78");
    assert_chance("--where \"name_list LIKE 'human/%'\" --given \"race = 'genasi'\"", "1/8");
    assert_chance("--where \"name_list = 'vedalken/female'\" --given \"race = 'simic hybrid'\"",
                  "1/4");
    assert_chance("--where \"race = 'elf' AND class = 'monk' AND background = 'sage'\"", "1/17316");
    /* 1/36 * 1/13 * 1/20 * 1/37, and a female list (1/2) of 30 names. */
    assert_chance("--where \"race = 'elf' AND archetype = 'Evocation' AND background = 'sage' AND "
                  "name = 'Caerwen'\"",
                  "1/20779200");
    /* Two of the races have three letters, and two of the classes four. */
    assert_chance("--where \"length(race) = 3 AND length(class) = 4\"", "1/117");
}

#define SMALL_TABLES                                                                               \
    "table,key,value\ngender,,one\nrace,,a\nrace,,b\nclass,,c\nbackground,,d\narchetype,c,e\n"

static void own_tables_are_drawn_from_and_stored(void **state)
{
    (void)state;
    scratch_write("own.csv", SMALL_TABLES "name,a,X\nname,a,X\nname,a,Y\nborrow,b,a\n");
    assert_chance("--tables own.csv --where \"name = 'X'\"", "2/3");
    assert_contains(shell_expecting(0, "rollcheck gen dnd-character --tables own.csv -n 1").out,
                    " c (e) with the d background.");
    shell_expecting(0, "cp own.csv gone.csv && rollcheck sample dnd-character --tables gone.csv -n "
                       "5000 && rm gone.csv && rollcheck analyze --by name");
    shell_expecting(
        0, "rollcheck tables --format csv > ours.csv && rollcheck gen dnd-character -n 500 > a && "
           "rollcheck gen dnd-character -n 500 --tables ours.csv | cmp - a");
}

static void faults_in_own_tables_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {SMALL_TABLES "borrow,a,b\nborrow,b,a\n",
         "a borrowing loop: a borrows from b borrows from a"},
        {SMALL_TABLES "name,a,X\n", "the name list b/one is missing"},
        {SMALL_TABLES "name,a,X\nname,b,\n", "line 9: the name list b has an empty entry"},
        {SMALL_TABLES "nmae,a,X\n", "line 8: unknown table 'nmae'; did you mean 'name'?"},
        {SMALL_TABLES "class,,f\n", "the archetype list of the class f is missing"},
        {SMALL_TABLES "name,a,X\nname,b,X\nborrow,b,a\n",
         "b has both names of its own and a borrow row"},
        {"table,key,value\ngender,,one\n", "the race list is missing"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        scratch_write("bad.csv", cases[at][0]);
        assert_contains(shell_expecting(2, "rollcheck gen dnd-character --tables bad.csv").err,
                        cases[at][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recorded_character_is_reproduced),
        cmocka_unit_test(the_tables_are_the_recorded_ones),
        cmocka_unit_test(odds_are_those_worked_by_hand),
        cmocka_unit_test(own_tables_are_drawn_from_and_stored),
        cmocka_unit_test(faults_in_own_tables_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
