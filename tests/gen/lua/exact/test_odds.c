/* Exact odds of Lua models: the ways in which merging states could go wrong, and chains with no
 * end. */
#include <stdlib.h>
#include <string.h>

#include "gen/lua/exact/self_check.h"
#include "gen/markov/effort.h"
#include "gen/registry.h"
#include "tests/support/lua_models.h"

struct known_odds {
    const char *text, *odds;
};

static void assert_all(const struct known_odds *cases, size_t count)
{
    struct buffer text = {0};
    mpq_t remainder;
    mpq_init(remainder);
    for (const struct known_odds *known = cases; known < cases + count; known++) {
        struct error error;
        struct distribution odds;
        struct model *model = open_lua(known->text);
        if (!merged_odds(model, &odds, remainder, &error))
            fail_msg("%s\n%s", known->text, error.message);
        odds_text(&odds, &text);
        if (strcmp(buffer_text(&text), known->odds) != 0)
            fail_msg("%s\ngives %.300s\nand not %s", known->text, buffer_text(&text), known->odds);
        assert_fraction(remainder, "0");
        distribution_free(&odds);
        close_lua(model);
    }
    mpq_clear(remainder);
    buffer_free(&text);
}

#define COIN "0: 1/2; 1: 1/2"
#define TWO_COINS "0: 1/4; 1: 1/2; 2: 1/4"

static void the_dice_have_their_odds(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"chance(1, 3)", "0: 2/3; 1: 1/3"},
        {"chance(0, 3)", "0: 1"},
        {"chance(7, 3)", "1: 1"},
        {"pick{'a', 'b', 'b'}", "a: 1/3; b: 2/3"},
        {"weighted{1, 0, 3}", "1: 1/4; 3: 3/4"},
        {"math.random(2)", "1: 1/2; 2: 1/2"},
        {"math.random(-1, 0)", "-1: 1/2; 0: 1/2"},
        {"rn1(2, 5)", "5: 1/2; 6: 1/2"},
        {"d(2, 2)", "2: 1/4; 3: 1/2; 4: 1/4"},
        {"d(0, 6)", "0: 1"},
        {"d(3, 1)", "3: 1"},
        {"rne(2)", "1: 1/2; 2: 1/4; 3: 1/8; 4: 1/16; 5: 1/16"},
        {"rne(3, 30) == 10", "0: 19682/19683; 1: 1/19683"},
        {"rnl(10, 5) == 0", "0: 55/78; 1: 23/78"},
        {"rnl(2)", COIN},
        {"rnz(1) == 0", "0: 4003/8000; 1: 3997/8000"},
        {"random2(0) + random2(1) + random2(2)", COIN},
        {"random_range(3, 4)", "3: 1/2; 4: 1/2"},
        {"roll_dice(2, 2) + roll_dice(-1, 6) + roll_dice(2, 0)", "2: 1/4; 3: 1/2; 4: 1/4"},
        {"coinflip()", COIN},
        {"one_chance_in(4)", "0: 3/4; 1: 1/4"},
        {"one_chance_in(0)", "1: 1"},
        {"x_chance_in_y(2, 5)", "0: 3/5; 1: 2/5"},
        {"random2avg(2, 2)", "0: 1/2; 1: 1/2"},
        {"random2avg(1, 2)", "0: 1"},
        {"random_range(5, 6, 2)", "5: 1/2; 6: 1/2"},
        {"div_rand_round(7, 3)", "2: 2/3; 3: 1/3"},
        {"div_rand_round(-7, 3)", "-2: 1"},
        {"rnd(4 / 2)", "1: 1/2; 2: 1/2"},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void hidden_state_keeps_paths_apart(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"(rn2(2) == 0 and rn2(2) == 0 and rn2(2) == 0) and 1 or 0", "0: 7/8; 1: 1/8"},
        {"(string.gsub('xx', '.', function() return pick{'a', 'b'} end))",
         "aa: 1/4; ab: 1/4; ba: 1/4; bb: 1/4"},
        {"local t = {1, 2} table.sort(t, function() return coinflip() end) return t[1]",
         "1: 1/2; 2: 1/2"},
        {"local n = 0 for _ in ('aa'):gmatch('.') do n = n + rn2(2) end return n", TWO_COINS},
        {"local f = ('ab'):gmatch('.') if coinflip() then f() end rn2(2) return f()",
         "a: 1/2; b: 1/2"},
        {"return { draw = (function() local f = ('ab'):gmatch('.') return function() if coinflip() "
         "then f() end rn2(2) return f() end end)() }",
         "a: 1/2; b: 1/2"},
        {"local function make(n) return function() return n end end local f = make(rn2(2)) rn2(2) "
         "return f()",
         COIN},
        {"local function f(...) rn2(2) return (...) end return f(rn2(2))", COIN},
        {"local function f(...) rn2(2) return select('#', ...) end if coinflip() then return f() "
         "end return f(nil)",
         COIN},
        {"G = rn2(2) rn2(2) return G", COIN},
        {"local t = {} if coinflip() then setmetatable(t, {__index = {x = 1}}) end rn2(2) return "
         "t.x or 0",
         COIN},
        {"local a = {0} local b = coinflip() and a or {0} rn2(2) a[1] = 1 return b[1]", COIN},
        {"local x = coinflip() and 1 or 1.0 rn2(2) return math.type(x)",
         "float: 1/2; integer: 1/2"},
        {"local x = coinflip() and 0.0 or -0.0 rn2(2) return 1 / x > 0", COIN},
        {"local x = coinflip() and 1 or '1' rn2(2) return type(x)", "number: 1/2; string: 1/2"},
        {"local f = coinflip() and math.min or math.max rn2(2) return f(0, 1)", COIN},
        {"local a, b = function() return 0 end, function() return 1 end local f = coinflip() and a "
         "or b rn2(2) return f()",
         COIN},
        {"local function make() local n = 0 return function() n = n + 1 end, function() return n "
         "end end "
         "local bump, read = make() if coinflip() then read = select(2, make()) end rn2(2) bump() "
         "return read()",
         COIN},
        {"local f for i = 1, 2 do local x = 0 if i == 1 or coinflip() then f = function() return x "
         "end end "
         "if i == 2 then rn2(2) x = 1 return f() end end",
         COIN},
        {"if coinflip() then string.extra = 1 end rn2(2) return string.extra or 0", COIN},
        {"if coinflip() then getmetatable('').__unm = function() return 1 end end rn2(2) return "
         "(pcall(function() return -'a' end))",
         COIN},
        {"local t = {} if coinflip() then tostring({}) end rn2(2) return tostring(t)",
         "table: 1: 1/2; table: 2: 1/2"},
        {"local t = setmetatable({}, {__concat = function() return rn2(2) end}) return #(rn2(2) * "
         "9 + 1 .. 'x' .. (t .. 'y'))",
         "3: 1/2; 4: 1/2"},
        {"pick(coinflip() and {1, 1} or {0, 0})", COIN},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void a_call_is_one_step_only_where_that_is_right(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"local function add(t) t[1] = t[1] + rn2(2) end local t = {0} add(t) add(t) return t[1]",
         TWO_COINS},
        {"local n = 0 local function add() n = n + rn2(2) end add() add() return n", TWO_COINS},
        {"local function add() N = (N or 0) + rn2(2) end add() add() return N", TWO_COINS},
        {"local function f() T[1] = rn2(2) T = nil end local t = {0} T = t f() return t[1]", COIN},
        {"local function f() if coinflip() then error('x') end return 1 end return (pcall(f))",
         COIN},
        {"local function f() return {rn2(2)} end local a, b = f(), f() return a[1] + b[1]",
         TWO_COINS},
        {"local function mk() return function() end end local function f(g) return coinflip() and "
         "g or mk() end local g = mk() return f(g) == g",
         COIN},
        {"return { draw = (function() local function f() local x = rn2(3) if x == 2 then return "
         "f() end return x end return function() return f() + f() end end)() }",
         TWO_COINS},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void every_sample_starts_afresh(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "local count = 0 return { draw = function() count = count + 1 return count + rn2(2) end }",
        "count = 0 return { draw = function() count = count + 1 return count + rn2(2) end }",
        "local deck = {1, 2} return { draw = function() return table.remove(deck, rnd(#deck)) end "
        "}",
        "local seen = {} return { draw = function() seen[#seen + 1] = rn2(2) return #seen + "
        "seen[1] end }",
    };
    for (size_t at = 0; at < COUNT_OF(texts); at++) {
        assert_all(&(struct known_odds){texts[at], "1: 1/2; 2: 1/2"}, 1);
        struct model *model = open_lua(texts[at]);
        for (uint64_t seed = 0; seed < 20; seed++) {
            struct row row;
            struct error error;
            REQUIRE(model_draw(model, seed, &row, &error));
            assert_in_range(row.values[0].number, 1, 2);
        }
        close_lua(model);
    }
}

static void loops_are_solved_in_fractions(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"local x repeat x = rnd(3) until x < 3 return x", "1: 1/2; 2: 1/2"},
        {"while true do if chance(1, 1000000) then return 1 end if chance(1, 1000000) then return "
         "0 end end",
         "0: 999999/1999999; 1: 1000000/1999999"},
        {"local x = 30 while x > 0 and x < 400 do x = x + 2 * rn2(2) - 1 end return x",
         "0: 37/40; 400: 3/40"},
        {"local x = 2 while x > 0 and x < 4 do x = x + (chance(1, 3) and 1 or -1) end return x",
         "0: 4/5; 4: 1/5"},
        {"while true do local ok, x = pcall(function() local r = rn2(3) assert(r < 2) return r "
         "end) if ok then return x end end",
         COIN},
        {"(string.gsub('x', '.', function() local x repeat x = rn2(3) until x < 2 return x == 0 "
         "and 'a' or 'b' end))",
         "a: 1/2; b: 1/2"},
        {"local function sum(n) return n == 0 and 0 or rn2(2) + sum(n - 1) end return sum(60) == 0",
         "0: 1152921504606846975/1152921504606846976; 1: 1/1152921504606846976"},
        {"for _ = 1, 100 do if coinflip() then return 1 end end return 0",
         "0: 1/1267650600228229401496703205376; 1: "
         "1267650600228229401496703205375/1267650600228229401496703205376"},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void closures_of_one_function_keep_their_own_numbers(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"local function die(sides) return function() return rnd(sides) end end "
         "local function attack(light, heavy) local weapon = rnd(2) == 1 and light or heavy "
         "return weapon() + weapon() end "
         "local d2, d6 = die(2), die(6) attack(d2, d6) return d2()",
         "1: 1/2; 2: 1/2"},
        {"local function attack(most) return function() return chance(1, 2) and rnd(most) or 0 end "
         "end local function turn(jab, swing) local move = chance(1, 3) and swing or jab "
         "local dealt = move() return dealt end "
         "local jab, swing, total = attack(2), attack(4), 0 "
         "for _ = 1, 2 do total = total + turn(jab, swing) end return total == 8",
         "0: 575/576; 1: 1/576"},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void a_collected_string_is_not_taken_for_a_new_one(void **state)
{
    (void)state;
    static const struct known_odds known = {
        "local hero = { name = 'a' .. 1 } "
        "local function litter() for i = 1, 60000 do local _ = { i } end end "
        "local function rename() hero.name = 'a' .. rnd(2) litter() "
        "hero.name = hero.name .. rnd(2) end "
        "return { draw = function() rename() litter() local last = rnd(2) "
        "return hero.name .. last end }",
        "a111: 1/8; a112: 1/8; a121: 1/8; a122: 1/8; a211: 1/8; a212: 1/8; a221: 1/8; a222: 1/8"};
    assert_all(&known, 1);
}

#define DAMAGE "local T = { [true] = 10, [false] = 1 } return { draw = function() local r = rnd(4) "

static void what_lua_miscompiles_is_mended(void **state)
{
    (void)state;
    static const struct known_odds indexed[] = {
        {DAMAGE "return T[r > 3] end }", "1: 3/4; 10: 1/4"},
        {DAMAGE "local x = T[false] x = T[r == 1] return x end }", "1: 3/4; 10: 1/4"},
        {DAMAGE "return T[r > 1 and r < 4] + T[not (r > 2)] end }", "2: 1/4; 11: 1/2; 20: 1/4"},
        {DAMAGE "T[r > 3] = 0 return T[true] end }", "0: 1/4; 10: 3/4"},
    };
    assert_all(indexed, COUNT_OF(indexed));

    static const struct known_odds combined[] = {
        {"1 | (c and 2 or 4)", "3: 1/2; 5: 1/2"},
        {"6 & (c and 3 or 12)", "2: 1/2; 4: 1/2"},
        {"1000001 ~ (c and 1 or 3)", "1000000: 1/2; 1000002: 1/2"}};
    struct buffer text = {0};
    for (size_t at = 0; at < COUNT_OF(combined); at++) {
        buffer_clear(&text);
        for (int constant = 0; constant < 300; constant++)
            buffer_printf(&text, "%s'k%d'", constant ? ", " : "local _ = {", constant);
        buffer_printf(&text, "} local c = coinflip() return %s", combined[at].text);
        assert_all(&(struct known_odds){buffer_text(&text), combined[at].odds}, 1);
    }
    buffer_free(&text);
}

static void the_self_check_fails_on_other_odds(void **state)
{
    (void)state;
    struct error error;
    char *source = strdup(self_check_source);
    for (int is_altered = 0; is_altered < 2; is_altered++) {
        struct generator *known = lua_file.load("known.lua", source, &error);
        REQUIRE(known);
        assert_int_equal(self_check((struct lua_program *)known, &error), !is_altered);
        lua_file.unload(known);
        *strpbrk(source, "45") = '5';
    }
    assert_contains(error.message, "came out wrong");
    free(source);
}

static void a_deep_stack_and_a_long_loop_have_their_odds(void **state)
{
    (void)state;
    static const struct known_odds cases[] = {
        {"local function f(n) if n == 0 then return rn2(2) end return 0 + f(n - 1) end "
         "return f(10000)",
         COIN},
        {"local n = 0 while n < 250 and d(1, 2) == 1 do n = n + 1 end return n > 0", COIN},
    };
    assert_all(cases, COUNT_OF(cases));
}

static void running_out_of_time_is_its_own_error(void **state)
{
    (void)state;
    struct error error = {.kind = ERROR_INPUT};
    assert_false(effort_allows(&(struct effort){.deadline = -1, .most_bytes = 1}, 0, &error));
    assert_int_equal(error.kind, ERROR_OUT_OF_TIME);
    assert_false(effort_allows(&(struct effort){.deadline = -1, .most_bytes = 1}, 2, &error));
    assert_int_equal(error.kind, ERROR_TOO_BIG);
}

static void assert_endless(const char *text, int64_t value, double chance)
{
    struct error error;
    struct distribution odds;
    mpq_t total;
    mpq_init(total);
    struct model *model = open_lua(text);
    if (!merged_odds(model, &odds, total, &error))
        fail_msg("%s", error.message);
    assert_true(mpq_sgn(total) > 0 && mpq_get_d(total) <= 1e-12);
    for (size_t at = 0; at < distribution_size(&odds); at++)
        mpq_add(total, total, distribution_at(&odds, at)->probability);
    assert_fraction(total, "1");
    assert_near(mpq_get_d(distribution_cell(&odds, &NUMBER_VALUE(value))->probability), chance,
                1e-12 / chance);
    mpq_clear(total);
    distribution_free(&odds);
    close_lua(model);
}

static void a_chain_with_no_end_leaves_a_stated_remainder(void **state)
{
    (void)state;
    assert_endless("local n = 1 while not chance(1, 1000) do n = n + 1 end return n", 2, 0.000999);
    assert_endless("local function die() local x = rnd(6) return x == 6 and 6 + die() or x end "
                   "return die() + die()",
                   8, 3.0 / 36 + 2.0 / 216);
    assert_endless("local x, far = 1, 1 while x > 0 do x = x + (chance(1, 4) and 1 or -1) far = "
                   "math.max(far, x) end return far",
                   1, 0.75);
}

static void assert_refused(const char *text, enum error_kind kind, uint64_t line, const char *words)
{
    struct error error;
    struct distribution odds;
    struct model *model = open_lua(text);
    assert_false(merged_odds(model, &odds, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.kind, kind);
    assert_int_equal(error.line, line);
    distribution_free(&odds);
    close_lua(model);
}

static void what_has_no_odds_is_refused_with_its_line(void **state)
{
    (void)state;
    assert_refused("local x = rnd(6)\nwhile x == 6 do\n rnd(6) end return x", ERROR_MODEL, 3,
                   "a loop here may never end");
    assert_refused("local function f()\n repeat until rnd(6) == 7 end\nf() return 1", ERROR_MODEL,
                   2, "a loop here may never end");
    assert_refused("local x = rn2(1000)\nif x == 999 then\n return nil + 1 end return 1",
                   ERROR_MODEL, 3, "attempt to perform arithmetic");
    assert_refused("\nrn2(2000000000)", ERROR_TOO_BIG, 2, "this roll has too many results");
    assert_refused("local function f(n) if n == 0 then return rn2(2) end return 0 + f(n - 1) end "
                   "return f(16000)",
                   ERROR_TOO_BIG, 1, "calls nest over 15,000 deep");
}

static void a_search_can_be_cancelled(void **state)
{
    (void)state;
    struct error error;
    const struct progress cancelled = {.cancelled = true};
    struct model *model = open_lua("local s = '' for _ = 1, 40 do s = s .. rnd(6) end return s");
    assert_false(model_exact(model, &(struct exact_request){.fields = 1, .progress = &cancelled},
                             NULL, NULL, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    close_lua(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dice_have_their_odds),
        cmocka_unit_test(hidden_state_keeps_paths_apart),
        cmocka_unit_test(a_call_is_one_step_only_where_that_is_right),
        cmocka_unit_test(every_sample_starts_afresh),
        cmocka_unit_test(loops_are_solved_in_fractions),
        cmocka_unit_test(closures_of_one_function_keep_their_own_numbers),
        cmocka_unit_test(a_collected_string_is_not_taken_for_a_new_one),
        cmocka_unit_test(what_lua_miscompiles_is_mended),
        cmocka_unit_test(the_self_check_fails_on_other_odds),
        cmocka_unit_test(a_deep_stack_and_a_long_loop_have_their_odds),
        cmocka_unit_test(running_out_of_time_is_its_own_error),
        cmocka_unit_test(a_chain_with_no_end_leaves_a_stated_remainder),
        cmocka_unit_test(what_has_no_odds_is_refused_with_its_line),
        cmocka_unit_test(a_search_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
