/* Lua models through every command. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/support.h"

#define MODELS "$PROJECT/tests/models/"

static const char loot[] = "return {\n"
                           "  fields = { 'item', 'count' }, options = { drops = 4, n = 3 },\n"
                           "  draw = function(o)\n"
                           "    if not chance(o.drops, 15) then return { item = 'nothing' } end\n"
                           "    local kind = weighted { 5, 3, 2 } -- rule: kind\n"
                           "    local count = rnd(o.n)\n"
                           "    while chance(1, 4) and count < 6 do count = count + 1 end\n"
                           "    return { item = ({ 'coin', 'gem', 'key' })[kind], count = count }\n"
                           "  end,\n"
                           "}\n";

static void the_examples_have_their_published_fractions(void **state)
{
    (void)state;
    struct buffer asked = {0};
    struct buffer table = {0};
    struct buffer text = {0};
    size_t rows = 0;
    for (struct tsv tsv = tsv_open("tests/models/answers.tsv"); tsv_next(&tsv); rows++) {
        const char *model = tsv_cell(&tsv, "model");
        buffer_clear(&text);
        buffer_printf(&text, "%s %s --by %s", model, tsv_cell(&tsv, "flags"), tsv_cell(&tsv, "by"));
        if (strcmp(buffer_text(&text), buffer_text(&asked)) != 0) {
            buffer_clear(&asked);
            buffer_add_text(&asked, buffer_text(&text));
            buffer_clear(&table);
            buffer_add_text(&table, shell_expecting(0, "rollcheck exact " MODELS "%s --format tsv",
                                                    buffer_text(&asked))
                                        .out);
        }
        const char *row =
            strstr(buffer_text(&table), phrase_of("\n%s\t", tsv_cell(&tsv, "value")).text);
        REQUIRE(row);
        char *fraction;
        const double probability = strtod(strchr(row, '\t'), &fraction);
        mpq_t expected;
        mpq_init(expected);
        REQUIRE(mpq_set_str(expected, tsv_cell(&tsv, "fraction"), 10) == 0);
        assert_near(probability, mpq_get_d(expected), 1e-12);
        mpq_clear(expected);
        buffer_clear(&text);
        buffer_printf(&text, "\t%s\t",
                      strcmp(model, "exploding.lua") == 0 ? "" : tsv_cell(&tsv, "fraction"));
        assert_memory_equal(fraction, text.bytes, text.length);
    }
    assert_int_equal(rows, 655);
    buffer_free(&asked);
    buffer_free(&table);
    buffer_free(&text);
}

static void options_are_flags_sweeps_and_columns(void **state)
{
    (void)state;
    scratch_write("loot.lua", loot);
    assert_contains(
        shell_expecting(0, "rollcheck exact --drops 8 loot.lua --where \"item != 'nothing'\"").out,
        "8/15");
    assert_string_equal(shell_expecting(0, "rollcheck exact loot.lua --where 'count IS NULL' "
                                           "--sweep drops=1,2 --format tsv | cut -f1,3")
                            .out,
                        "drops\tfraction\n1\t14/15\n2\t13/15\n");
    assert_string_equal(
        shell_expecting(
            0,
            "rollcheck gen loot.lua --drops 15 --n 1 -n 2 --draws --format tsv | grep -c ' 1:0 '")
            .out,
        "2\n");
    assert_string_equal(shell_expecting(0, "rollcheck exact --lua 'd({N}, 2)' --where 'value = 2' "
                                           "--sweep N=1..2 --format tsv | cut -f3")
                            .out,
                        "fraction\n1/2\n1/4\n");
    scratch_write("claims.csv", "drops,where,claimed,expect\n8,item = 'nothing',7/15,holds\n,item "
                                "= 'nothing',7/15,false\n");
    shell_expecting(0, "rollcheck claims loot.lua claims.csv");
    shell_expecting(0,
                    "rollcheck vectors loot.lua --drops 9 -n 5000 | rollcheck verify loot.lua -");
    scratch_write("clash.lua", "return { options = { by = 1 }, draw = function() return 1 end }");
    assert_contains(shell_expecting(2, "rollcheck exact clash.lua --by value").err,
                    "could mean the option");
    assert_contains(shell_expecting(2, "rollcheck exact loot.lua --n 0 --by item").err,
                    "not 0 (with drops = 4, n = 0)");
    assert_contains(
        shell_expecting(2, "rollcheck exact loot.lua --n 0 --by item --format answer").out,
        "\"line\":6");
    assert_contains(shell_expecting(2, "rollcheck gen loot.lua --n x --format answer").out,
                    "\"flag\":\"--n\"");
    assert_contains(shell_expecting(2, "rollcheck claims missing.lua").err,
                    "cannot open missing.lua");
    assert_contains(shell_expecting(2, "rollcheck exact loot.lua --lua 1").err, "one or the other");
    assert_contains(
        shell_expecting(
            2, "rollcheck gen loot.lua --format tsv | rollcheck verify loot.lua - --tap loot.lua")
            .err,
        "the model");
}

static void a_claims_file_holds_lua_but_names_no_file(void **state)
{
    (void)state;
    scratch_write("loot.lua", loot);
    scratch_write("claims.csv",
                  "lua,where,claimed,expect\n-rnd(2),value = -1,1/2,holds\n\"local x = rnd(6) -- a "
                  "die\nreturn { twice = 2 * x }\",twice = 12,1/6,holds\n");
    shell_expecting(0, "rollcheck claims claims.csv");
    scratch_write("claims.csv", "generator,where,claimed\nloot.lua,count = 1,1/2\n");
    assert_contains(shell_expecting(2, "rollcheck claims claims.csv").err, "cannot name a file");
    shell_expecting(0, "rollcheck claims loot.lua claims.csv");
    scratch_write("claims.csv",
                  "generator,lua,where,claimed,expect\nnethack-dice,a note,value = 1,2/3,holds\n");
    assert_contains(shell_expecting(0, "rollcheck claims claims.csv").err, "'lua' was ignored");
}

static void a_remainder_is_stated_and_judged(void **state)
{
    (void)state;
    const struct ran odds = shell_expecting(
        0, "rollcheck exact " MODELS "exploding.lua --where 'value = 1' --format tsv | cut -f2");
    assert_string_equal(odds.out, "fraction\n\n");
    assert_contains(odds.err, "remainder of");
    assert_null(strstr(odds.err, "Exact odds"));
    static const char *const claims[] = {
        "--where 'value > 6' --claimed 16.7% --expect holds",
        "--where 'value > 6' --claimed 1/6 --expect holds",
        "--where 'value > 1000' --claimed never --expect undecided",
        "--where 'value > 6' --claimed 1/3 --expect false",
        "--mean value --claimed 4.2 --expect holds",
        "--range value --claimed 1..6 --expect false",
        "--distinct value --claimed 1000 --expect undecided",
        "--where 'value = 6000' --observed '1 of 10' --expect suspicious"};
    for (size_t at = 0; at < COUNT_OF(claims); at++)
        shell_expecting(0, "rollcheck claims " MODELS "exploding.lua %s", claims[at]);
    /* The St Petersburg game, whose mean is infinite. */
    shell_expecting(0, "rollcheck claims " MODELS
                       "exploding.lua --mean 'pow(2, value)' --claimed 50 --expect undecided");
}

static void what_is_too_big_is_refused_or_sampled(void **state)
{
    (void)state;
#define WIDE_ROLL "--lua 'rn2(2000000000) %% 4' "
    assert_contains(shell_expecting(2, "rollcheck exact " WIDE_ROLL).err,
                    "lua:1: this roll has too many results for exact odds. Add -n");
    const struct ran sampled = shell_expecting(0, "rollcheck exact " WIDE_ROLL
                                                  "--where 'value = 0' -n 10000 --format tsv");
    assert_contains(sampled.err, "sampled: 10,000 samples");
    assert_contains(sampled.out, "probability\tfraction\tone_in\tlow\thigh\tsamples\n0.2");
    assert_contains(shell_expecting(0, "rollcheck claims " WIDE_ROLL
                                       "--where 'value = 0' --claimed 50%% --expect false")
                        .out,
                    "sampled");
    assert_contains(shell_expecting(0, "rollcheck exact --lua 'rnd(4)' -n 10 --format tsv").out,
                    "\t1/4\t");
}

static void a_field_holds_numbers_or_text(void **state)
{
    (void)state;
#define MIXED "--lua \"pick{'miss', 'None', '007', 7, 10, '12', true, 'true'}\" "
    assert_contains(
        shell_expecting(0, "rollcheck exact " MIXED "--where \"value IN (12, '7', '007')\"").out,
        "3/8");
    assert_contains(shell_expecting(0, "rollcheck exact " MIXED "--where 'value > 8'").out,
                    "value is text in some outcomes");
    static const char *const formats[] = {"tsv", "csv", "json"};
    for (size_t at = 0; at < COUNT_OF(formats); at++)
        shell_expecting(0,
                        "rollcheck gen " MIXED "-n 100 --format %s | rollcheck verify " MIXED "-",
                        formats[at]);
    assert_contains(
        shell_expecting(0, "rollcheck gen --lua \"rn2(2) .. rn2(2)\" -n 20 --format json").out,
        "\"value\": \"10\"");
    assert_contains(shell_expecting(2, "rollcheck exact " MODELS "craps.lua --summary").err,
                    "numeric field");
    assert_contains(
        shell_expecting(2, "printf 'value\\n3\\nthree\\n' | rollcheck verify --lua 'rnd(6)' -").err,
        "line 3");
}

static void verify_names_the_line_whose_rate_is_off(void **state)
{
    (void)state;
    static const char *const faults[][2] = {{"s/o.drops, 15/8, 15/", "loot.lua:4"},
                                            {"s/5, 3, 2/10, 7, 3/", "kind"},
                                            {"s/1, 4/1, 5/", "loot.lua:7"},
                                            {"s/< 6/< 7/", "loot.lua:7"}};
    scratch_write("loot.lua", loot);
    for (size_t at = 0; at < COUNT_OF(faults); at++) {
        shell_expecting(0,
                        "sed '%s' loot.lua > port.lua && rollcheck gen port.lua -n 60000 --format "
                        "tsv | cut -f2,3 > port.tsv",
                        faults[at][0]);
        assert_string_equal(
            shell_expecting(
                0, "rollcheck verify loot.lua port.tsv --format tsv | sed -n 2p | cut -f1,3")
                .out,
            phrase_of("fail\t%s\n", faults[at][1]).text);
    }
    shell_expecting(
        0,
        "rollcheck gen loot.lua -n 60000 --format tsv | cut -f2,3 | rollcheck verify loot.lua -");
    shell_expecting(0, "rollcheck gen " MODELS
                       "exploding.lua -n 20000 --format tsv | cut -f2 | rollcheck verify " MODELS
                       "exploding.lua -");
    assert_contains(
        shell_expecting(
            1, "rollcheck gen port.lua --drops 5 -n 200 --format tsv | rollcheck verify loot.lua -")
            .out,
        "names no rng");
}

static void rng_replays_the_games_own_draws(void **state)
{
    (void)state;
    static const char *const rolls[][2] = {{"rnz(350, 30)", "'rnz(350)' --xl 30"},
                                           {"rnl(20, -7)", "'rnl(20)' --luck -7"},
                                           {"d(3, 1)", "'d(3,1)'"},
                                           {"rne(3)", "'rne(3)'"}};
    for (size_t at = 0; at < COUNT_OF(rolls); at++)
        shell_expecting(
            0,
            "rollcheck gen nethack-dice --roll %s -n 500 --draws --format tsv | rollcheck verify "
            "--lua 'return { rng = \"nethack\", draw = function() return %s end }' -",
            rolls[at][1], rolls[at][0]);
    /* Each recorded row's bounds, drawn again, give its values. */
    static const char *const games[][3] = {{"java", "dnd-character --seed -5", "rn2"},
                                           {"crawl", "crawl-name --seed 77", "random2"}};
    for (size_t at = 0; at < COUNT_OF(games); at++)
        shell_expecting(
            0,
            "rollcheck gen %s --draws --format tsv | awk -F'\\t' '{ print $1 \"\\t\" $NF }' > "
            "row.tsv\n"
            "calls=$(sed -n '2s/.*\\t//p' row.tsv | sed 's/\\([0-9]*\\):[0-9]*/%s(\\1)/g')\n"
            "rollcheck verify --lua \"return { rng = '%s', draw = function() $calls return 1 end "
            "}\" row.tsv",
            games[at][1], games[at][2], games[at][0]);
}

static void rules_are_lines_or_their_names(void **state)
{
    (void)state;
    scratch_write("loot.lua", loot);
    assert_string_equal(shell_expecting(0, "rollcheck rules loot.lua --format tsv | cut -f1,3").out,
                        "rule\tsource\nloot.lua:4\tloot.lua:4\nkind\tloot.lua:5\nloot.lua:6\tloot."
                        "lua:6\nloot.lua:7\tloot.lua:7\n");
    assert_string_equal(
        shell_expecting(0, "rollcheck exact loot.lua --rule kind --format tsv | cut -f1,3").out,
        "outcome\tfraction\n1\t1/2\n2\t3/10\n3\t1/5\n");
    /* The inner roll is made once for a first roll of 1, and twice for one of 2. */
    assert_contains(shell_expecting(0, "rollcheck exact --lua 'local die = rnd\nlocal function "
                                       "f(n) return die(n * 2) end\nlocal n = rnd(2) for _ = 1, n "
                                       "do f(n) end return n' --rule lua:2 --where 'bound = 4'")
                        .out,
                    "2/3");
}

static void a_snippets_syntax_error_names_its_own_line(void **state)
{
    (void)state;
    assert_contains(shell_expecting(2, "rollcheck gen --lua 'local x = 1\ny = = 2'").err, "lua:2:");
    assert_contains(shell_expecting(2, "rollcheck gen --lua 'rnd(6) +\nrnd(4) * * 2'").err,
                    "lua:2:");
}

static void a_file_is_read_however_it_was_saved(void **state)
{
    (void)state;
    shell_expecting(0, "(printf '\\357\\273\\277#!/usr/bin/lua\\r\\n'; sed 's/$/\\r/' " MODELS
                       "craps.lua) > windows.LUA\n"
                       "iconv -t UTF-16 " MODELS "craps.lua > wide.lua\n"
                       "for file in windows.LUA wide.lua; do rollcheck exact $file | grep -q "
                       "244/495 || exit 1; done");
    assert_contains(
        shell_expecting(2, "printf '\\033LuaT' > compiled.lua; rollcheck exact compiled.lua").err,
        "not text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_have_their_published_fractions),
        cmocka_unit_test(options_are_flags_sweeps_and_columns),
        cmocka_unit_test(a_claims_file_holds_lua_but_names_no_file),
        cmocka_unit_test(a_remainder_is_stated_and_judged),
        cmocka_unit_test(what_is_too_big_is_refused_or_sampled),
        cmocka_unit_test(a_field_holds_numbers_or_text),
        cmocka_unit_test(verify_names_the_line_whose_rate_is_off),
        cmocka_unit_test(rng_replays_the_games_own_draws),
        cmocka_unit_test(rules_are_lines_or_their_names),
        cmocka_unit_test(a_snippets_syntax_error_names_its_own_line),
        cmocka_unit_test(a_file_is_read_however_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
