/* --format answer: the whole answer as one JSON object. */
#include "tests/support/support.h"

/* Runs a command, and returns the value of a Python expression over its answer `a`. */
static const char *answer_of(int status, const char *arguments, const char *expression)
{
    const struct ran ran =
        shell_expecting(status, "rollcheck %s --format answer > answer.json", arguments);
    assert_string_equal(ran.err, "");
    return shell_expecting(0,
                           "python3 -c \"import json; a = json.load(open('answer.json')); "
                           "assert a['status'] == %d and ('error' in a) == (a['status'] == 2); "
                           "print(%s, end='')\"",
                           status, expression)
        .out;
}

#define TABLE_NAMES "*(t['name'] for t in a['tables'])"
#define KINDS "*sorted({r['kind'] for r in a['remarks']})"
#define FAULT "a['error']['kind'], a['error'].get('flag'), a['error'].get('line')"

static void the_first_table_is_that_of_json(void **state)
{
    (void)state;
    static const char *const questions[] = {
        "exact nethack-dice --roll 'rne(3)' --series xl=1,30 --wide",
        "exact --lua 'return {probability = rnd(2)}' --by probability --decimals 2",
        "gen nethack-wish --wish wand -n 5000 --seed 18446744073709540000",
        "claims crawl-name --where plog --claimed '1 in 250'",
        "wish '+3 long sword'",
        "name Plog",
        "rules nethack-lamp",
        "models",
        "tables",
        "census crawl-name --by length -n 1000",
        "vectors nethack-dice --forced",
    };
    for (size_t at = 0; at < COUNT_OF(questions); at++) {
        shell_expecting(0, "rollcheck %s --format json > table.json", questions[at]);
        assert_string_equal(answer_of(0, questions[at],
                                      "[dict(zip(t['columns'], row)) for t in a['tables'][:1] for "
                                      "row in t['rows']] == json.load(open('table.json'))"),
                            "True");
    }
}

static void it_holds_every_table_and_the_verdict(void **state)
{
    (void)state;
    assert_string_equal(answer_of(0, "wish dagger", TABLE_NAMES), "requests outcomes");
    assert_string_equal(answer_of(0, "name Fogo --find -n 9", TABLE_NAMES), "odds steps seeds");
    assert_string_equal(answer_of(0, "sample nethack-dice -n 9000", TABLE_NAMES), "runs");
    assert_string_equal(answer_of(0, "analyze", TABLE_NAMES ", a['verdict']"), "counts tests pass");
    scratch_write("port.tsv", "seed\tvalue\n1\t99\n");
    assert_string_equal(answer_of(1, "verify nethack-dice port.tsv", TABLE_NAMES ", a['verdict']"),
                        "findings fail");
    assert_string_equal(answer_of(1, "verify nethack-dice port.tsv --tap -", "a['verdict']"),
                        "fail");
    scratch_write("few.tsv", "value\n1\n");
    assert_string_equal(answer_of(3, "verify nethack-dice few.tsv", "a['verdict']"), "too few");
}

static void every_warning_is_a_remark(void **state)
{
    (void)state;
    scratch_write("claims.csv", "generator,where,claimed,colour\ncrawl-name,plog,1%,red\n");
    scratch_write("a.template.md", "{{rollcheck exact nethack-dice | value = 99 | rows}}\n");
    static const char *const questions[] = {
        "exact --lua 'rnd(6)' --where '2 < value < 5'",
        "plot nethack-wish --wish dagger --by spe --given \"class != 'wepon'\" -o a.svg",
        "claims claims.csv",
        "claims nethack-wish --wish 'scale male' --where spe=2 --claimed never",
        "census --lua 'rn2(2) and 1 or 2' --by value -n 9",
        "gen --lua 'rn2(2) and 1 or 2'",
        "wish 'lnog sword'",
        "render a.template.md",
    };
    for (size_t at = 0; at < COUNT_OF(questions); at++)
        assert_contains(answer_of(0, questions[at], KINDS), "warning");
    assert_string_equal(answer_of(0, "exact nethack-dice", KINDS), "note");
    assert_string_equal(answer_of(0, "wish Excalibur", KINDS), "advice code headline note");
}

static void a_file_that_would_be_printed_is_a_remark(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck models nethack-lamp > lamp.lua");
    assert_string_equal(
        answer_of(0, "models nethack-lamp", "a['remarks'][0]['text'] == open('lamp.lua').read()"),
        "True");
    scratch_write("b.md", "It is {{rollcheck exact --lua 'rnd(4)' --where 'value = 1'}}.\n");
    assert_string_equal(answer_of(0, "render b.md", "a['remarks'][0]['text']"),
                        "It is 1/4 (25%).\n");
}

static void trouble_names_its_flag_or_line(void **state)
{
    (void)state;
    scratch_write("c.md", "\n\n{{rollcheck exact nothing}}\n");
    static const char *const pairs[][2] = {
        {"nothing", "input None None"},
        {"exact nothing", "input None None"},
        {"exact crawl-name --bye length", "input --bye None"},
        {"gen crawl-name -n many", "input -n None"},
        {"wish --object dagger --count 0", "input --count None"},
        {"exact nethack-dice --luck 99", "input --luck None"},
        {"exact nethack-dice --sweep luck=1,99", "input --sweep None"},
        {"claims nethack-dice --mean 'value +' --given value --claimed 2", "input --mean None"},
        {"exact --lua 'local x = 1\nreturn x +* 2'", "model --lua 2"},
        {"exact nethack-dice --format csv", "input --format None"},
        {"runs --db c.md", "input --db None"},
        {"render c.md", "input None 3"},
        {"serve", "input --format None"},
    };
    for (size_t at = 0; at < COUNT_OF(pairs); at++)
        assert_string_equal(answer_of(2, pairs[at][0], FAULT), pairs[at][1]);
    scratch_write("slow.md",
                  "{{rollcheck gen --lua 'for _ = 1, 1e6 do end return 1' -n 1e7 | rows}}");
    assert_string_equal(answer_of(2, "render slow.md --time-limit 1", "a['error']['kind']"),
                        "timeout");
}

static void rows_before_trouble_are_kept_and_any_bytes_are_json(void **state)
{
    (void)state;
    assert_string_equal(answer_of(2, "gen --lua 'assert(rn2(500) > 0) return 1' -n 90000",
                                  "len(a['tables'][0]['rows']) > 0, a['error']['kind']"),
                        "True model");
    assert_string_equal(answer_of(2, "exact \"$(printf 'a\\377\\001\"')\"", "a['error']['kind']"),
                        "input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_table_is_that_of_json),
        cmocka_unit_test(it_holds_every_table_and_the_verdict),
        cmocka_unit_test(every_warning_is_a_remark),
        cmocka_unit_test(a_file_that_would_be_printed_is_a_remark),
        cmocka_unit_test(trouble_names_its_flag_or_line),
        cmocka_unit_test(rows_before_trouble_are_kept_and_any_bytes_are_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
