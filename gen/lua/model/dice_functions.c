#include "gen/lua/model/dice_functions.h"

#include <lauxlib.h>
#include <string.h>

#include "gen/lua/model/dice_call.h"
#include "gen/lua/sandbox/sandbox.h"

/* The games' dice take an int. */
#define MOST_SIDES INT32_MAX
#define MOST_BASE (INT64_C(1) << 62)
enum { MOST_DICE = 1000000, MOST_XL = 30, MOST_LUCK = 13, MOST_RNZ = 100000000 };

/* A slip in a roll ends the run, so that no pcall can turn it into an outcome. */
static int64_t whole_argument(lua_State *lua, int index, const char *what, int64_t least,
                              int64_t most)
{
    int is_whole;
    const int64_t value = lua_tointegerx(lua, index, &is_whole);
    if (is_whole && value >= least && value <= most)
        return value;
    struct sandbox *sandbox = sandbox_of(lua);
    if (is_whole)
        sandbox_fail(sandbox, "%s must be %s %lld, not %lld", what,
                     value < least ? "at least" : "at most",
                     (long long)(value < least ? least : most), (long long)value);
    if (lua_type(lua, index) == LUA_TNUMBER)
        sandbox_fail(sandbox, "%s must be a whole number, not %g; // divides and rounds down", what,
                     lua_tonumber(lua, index));
    sandbox_fail(sandbox, "%s must be a whole number, not %s%s", what,
                 lua_isnoneornil(lua, index) ? "" : "a ",
                 lua_isnone(lua, index) ? "missing" : luaL_typename(lua, index));
}

static uint32_t sides_argument(lua_State *lua, int index, const char *what)
{
    return (uint32_t)whole_argument(lua, index, what, 1, MOST_SIDES);
}

static int64_t int_argument(lua_State *lua, int index, const char *what)
{
    return whole_argument(lua, index, what, INT32_MIN, INT32_MAX);
}

static int64_t xl_argument(lua_State *lua)
{
    return lua_isnoneornil(lua, 2) ? 1 : whole_argument(lua, 2, "the experience level", 1, MOST_XL);
}

/* rnd(2, 6) is a slip for d(2, 6), and must not pass as rnd(2). */
static void takes_at_most(lua_State *lua, int count, const char *usage)
{
    if (lua_gettop(lua) > count)
        sandbox_fail(sandbox_of(lua), "%s takes %d argument%s, not %d", usage, count,
                     count == 1 ? "" : "s", lua_gettop(lua));
}

static int give(lua_State *lua, enum call_form form, int64_t result)
{
    if (form == AS_BOOLEAN)
        lua_pushboolean(lua, result != 0);
    else if (form == AS_ELEMENT)
        lua_rawgeti(lua, 1, result);
    else
        lua_pushinteger(lua, result);
    return 1;
}

static int roll(lua_State *lua, struct dice_call call)
{
    struct sandbox *sandbox = sandbox_of(lua);
    if (!sandbox->answer)
        sandbox_fail(sandbox, "dice can be rolled only while draw runs, and this roll is made when "
                              "the file is loaded");
    return give(lua, call.form, sandbox->answer(sandbox, &call));
}

static int roll_range(lua_State *lua, int64_t first, uint32_t count)
{
    return roll(lua, (struct dice_call){.kind = CALL_RANGE, .bound = count, .base = first});
}

static int roll_under(lua_State *lua, int64_t threshold, uint32_t bound)
{
    if (threshold < 0)
        threshold = 0;
    if (threshold > bound)
        threshold = bound;
    return roll(lua,
                (struct dice_call){
                    .kind = CALL_UNDER, .form = AS_BOOLEAN, .bound = bound, .number = threshold});
}

static int roll_sum(lua_State *lua, int64_t count, uint32_t sides)
{
    return roll(
        lua, (struct dice_call){.kind = CALL_SUM, .bound = sides, .base = count, .number = count});
}

/* For any game */

static int chance(lua_State *lua)
{
    takes_at_most(lua, 2, "chance(k, n)");
    const int64_t times = whole_argument(lua, 1, "k of chance(k, n)", -MOST_BASE, MOST_BASE);
    return roll_under(lua, times, sides_argument(lua, 2, "n of chance(k, n)"));
}

static uint32_t list_length(lua_State *lua, const char *usage)
{
    takes_at_most(lua, 1, usage);
    if (!lua_istable(lua, 1) || !lua_rawlen(lua, 1) || lua_rawlen(lua, 1) > MOST_DICE)
        sandbox_fail(sandbox_of(lua), "%s needs a list with 1 to %d entries, such as {3, 1, 1}",
                     usage, MOST_DICE);
    return (uint32_t)lua_rawlen(lua, 1);
}

static int pick(lua_State *lua)
{
    return roll(lua, (struct dice_call){.kind = CALL_RANGE,
                                        .form = AS_ELEMENT,
                                        .bound = list_length(lua, "pick(list)"),
                                        .base = 1});
}

static int weighted(lua_State *lua)
{
    enum { FEW_WEIGHTS = 64 };
    const uint32_t count = list_length(lua, "weighted(weights)");
    uint32_t few[FEW_WEIGHTS];
    uint32_t *weights =
        count <= FEW_WEIGHTS ? few : lua_newuserdatauv(lua, count * sizeof *weights, 0);
    sandbox_charge(sandbox_of(lua), count);
    int64_t total = 0;
    for (uint32_t at = 0; at < count; at++) {
        lua_rawgeti(lua, 1, at + 1);
        weights[at] = (uint32_t)whole_argument(lua, -1, "a weight", 0, MOST_SIDES);
        total += weights[at];
        lua_pop(lua, 1);
    }
    if (!total || total > MOST_SIDES)
        sandbox_fail(sandbox_of(lua), "the weights must add up to between 1 and %d, not %lld",
                     MOST_SIDES, (long long)total);
    return roll(lua, (struct dice_call){.kind = CALL_WEIGHTED,
                                        .bound = (uint32_t)total,
                                        .number = count,
                                        .weights = weights});
}

static int math_random(lua_State *lua)
{
    takes_at_most(lua, 2, "math.random(m, n)");
    if (!lua_gettop(lua))
        sandbox_fail(sandbox_of(lua),
                     "math.random() gives a fraction, which has no exact odds; use chance(k, n) "
                     "for k times in n, or math.random(n) for 1 to n");
    if (lua_gettop(lua) == 1)
        return roll_range(lua, 1, sides_argument(lua, 1, "n of math.random(n)"));
    const int64_t first = whole_argument(lua, 1, "m of math.random(m, n)", -MOST_BASE, MOST_BASE);
    const int64_t last =
        whole_argument(lua, 2, "n of math.random(m, n)", first, first + MOST_SIDES - 1);
    return roll_range(lua, first, (uint32_t)(last - first + 1));
}

/* NetHack's */

static int rn2(lua_State *lua)
{
    takes_at_most(lua, 1, "rn2(x)");
    return roll_range(lua, 0, sides_argument(lua, 1, "x of rn2(x)"));
}

static int rnd(lua_State *lua)
{
    takes_at_most(lua, 1, "rnd(x)");
    return roll_range(lua, 1, sides_argument(lua, 1, "x of rnd(x)"));
}

static int rn1(lua_State *lua)
{
    takes_at_most(lua, 2, "rn1(x, y)");
    const uint32_t count = sides_argument(lua, 1, "x of rn1(x, y)");
    return roll_range(lua, whole_argument(lua, 2, "y of rn1(x, y)", -MOST_BASE, MOST_BASE), count);
}

static int d(lua_State *lua)
{
    takes_at_most(lua, 2, "d(n, x)");
    const int64_t count = whole_argument(lua, 1, "n of d(n, x)", 0, MOST_DICE);
    const uint32_t sides =
        (uint32_t)whole_argument(lua, 2, "x of d(n, x)", count ? 1 : 0, MOST_SIDES);
    return count ? roll_sum(lua, count, sides) : give(lua, AS_NUMBER, 0);
}

static int rne(lua_State *lua)
{
    takes_at_most(lua, 2, "rne(x, xl)");
    const uint32_t odds = sides_argument(lua, 1, "x of rne(x, xl)");
    return roll(lua,
                (struct dice_call){.kind = CALL_RNE, .bound = odds, .number = xl_argument(lua)});
}

static int rnz(lua_State *lua)
{
    takes_at_most(lua, 2, "rnz(x, xl)");
    const int64_t scale = whole_argument(lua, 1, "x of rnz(x, xl)", -MOST_RNZ, MOST_RNZ);
    return roll(lua,
                (struct dice_call){.kind = CALL_RNZ, .base = scale, .number = xl_argument(lua)});
}

static int rnl(lua_State *lua)
{
    takes_at_most(lua, 2, "rnl(x, luck)");
    const uint32_t bound = sides_argument(lua, 1, "x of rnl(x, luck)");
    const int64_t luck =
        lua_isnoneornil(lua, 2) ? 0 : whole_argument(lua, 2, "Luck", -MOST_LUCK, MOST_LUCK);
    return roll(lua, (struct dice_call){.kind = CALL_RNL, .bound = bound, .number = luck});
}

/* Crawl's, which make no draw where the result is sure */

static int crawl_range(lua_State *lua, int64_t first, int64_t count)
{
    return count > 1 ? roll_range(lua, first, (uint32_t)count) : give(lua, AS_NUMBER, first);
}

static int crawl_average(lua_State *lua, int64_t first, int64_t bound, int rolls_at)
{
    const int64_t rolls = whole_argument(lua, rolls_at, "the number of rolls", 1, MOST_DICE);
    if (bound < 1 || (bound == 1 && rolls == 1))
        return give(lua, AS_NUMBER, first);
    return roll(
        lua, (struct dice_call){
                 .kind = CALL_AVERAGE, .bound = (uint32_t)bound, .base = first, .number = rolls});
}

static int random2(lua_State *lua)
{
    takes_at_most(lua, 1, "random2(max)");
    return crawl_range(lua, 0, int_argument(lua, 1, "max of random2(max)"));
}

static int random_range(lua_State *lua)
{
    takes_at_most(lua, 3, "random_range(low, high, rolls)");
    const int64_t low = int_argument(lua, 1, "low of random_range(low, high)");
    const int64_t count =
        whole_argument(lua, 2, "high of random_range(low, high)", low, low + MOST_SIDES - 1) - low +
        1;
    return lua_isnoneornil(lua, 3) ? crawl_range(lua, low, count)
                                   : crawl_average(lua, low, count, 3);
}

static int random2avg(lua_State *lua)
{
    takes_at_most(lua, 2, "random2avg(max, rolls)");
    return crawl_average(lua, 0, int_argument(lua, 1, "max of random2avg(max, rolls)"), 2);
}

static int roll_dice(lua_State *lua)
{
    takes_at_most(lua, 2, "roll_dice(count, size)");
    const int64_t count =
        whole_argument(lua, 1, "count of roll_dice(count, size)", INT32_MIN, MOST_DICE);
    const int64_t size = int_argument(lua, 2, "size of roll_dice(count, size)");
    if (count < 1 || size < 1)
        return give(lua, AS_NUMBER, 0);
    return size == 1 ? give(lua, AS_NUMBER, count) : roll_sum(lua, count, (uint32_t)size);
}

static int coinflip(lua_State *lua)
{
    takes_at_most(lua, 0, "coinflip()");
    return roll(lua,
                (struct dice_call){.kind = CALL_OVER, .form = AS_BOOLEAN, .bound = 2, .number = 1});
}

static int one_chance_in(lua_State *lua)
{
    takes_at_most(lua, 1, "one_chance_in(n)");
    const int64_t bound = int_argument(lua, 1, "n of one_chance_in(n)");
    return bound > 1 ? roll_under(lua, 1, (uint32_t)bound) : give(lua, AS_BOOLEAN, true);
}

static int x_chance_in_y(lua_State *lua)
{
    takes_at_most(lua, 2, "x_chance_in_y(x, y)");
    const int64_t times = int_argument(lua, 1, "x of x_chance_in_y(x, y)");
    const int64_t bound = int_argument(lua, 2, "y of x_chance_in_y(x, y)");
    if (times <= 0 || times >= bound)
        return give(lua, AS_BOOLEAN, times > 0);
    return roll_under(lua, times, (uint32_t)bound);
}

/* It divides as C does, towards 0. A negative remainder costs a draw and never rounds up. */
static int div_rand_round(lua_State *lua)
{
    takes_at_most(lua, 2, "div_rand_round(n, d)");
    const int64_t number = int_argument(lua, 1, "n of div_rand_round(n, d)");
    const uint32_t divisor = sides_argument(lua, 2, "d of div_rand_round(n, d)");
    const int64_t remainder = number % divisor;
    if (!remainder)
        return give(lua, AS_NUMBER, number / divisor);
    return roll(lua, (struct dice_call){.kind = CALL_UNDER,
                                        .bound = divisor,
                                        .base = number / divisor,
                                        .number = remainder < 0 ? 0 : remainder});
}

static const luaL_Reg functions[] = {
    {"chance", chance},
    {"pick", pick},
    {"weighted", weighted},
    {"rn2", rn2},
    {"rnd", rnd},
    {"rn1", rn1},
    {"d", d},
    {"rne", rne},
    {"rnz", rnz},
    {"rnl", rnl},
    {"random2", random2},
    {"random_range", random_range},
    {"random2avg", random2avg},
    {"roll_dice", roll_dice},
    {"coinflip", coinflip},
    {"one_chance_in", one_chance_in},
    {"x_chance_in_y", x_chance_in_y},
    {"div_rand_round", div_rand_round},
    {0},
};

void dice_functions_add(lua_State *lua)
{
    luaL_setfuncs(lua, functions, 0);
    lua_getfield(lua, -1, "math");
    lua_pushcfunction(lua, math_random);
    lua_setfield(lua, -2, "random");
    lua_pop(lua, 1);
}

bool dice_function_named(const char *name, size_t length)
{
    for (const luaL_Reg *function = functions; function->name; function++)
        if (strlen(function->name) == length && memcmp(function->name, name, length) == 0)
            return true;
    return false;
}
