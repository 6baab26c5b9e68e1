#include "gen/lua/exact/self_check.h"

#include "gen/lua/exact/odds.h"

/* It has a loop, a shared upvalue, a changed table, and code that some Luas compile wrongly. */
const char self_check_source[] =
    "local seen, BONUS = { one = false }, { [true] = 2, [false] = 0 }\n"
    "return { draw = function()\n"
    "  local odd = 0\n"
    "  local function add(n) odd = (odd + n) % 2 end\n"
    "  repeat\n"
    "    local roll = math.random(3)\n"
    "    if roll == 1 then seen.one = true end\n"
    "    add(roll)\n"
    "  until roll == 3\n"
    "  return BONUS[math.random(4) > (seen.one and 1 or 3)] + odd\n"
    "end }\n";

/* The number of ones is k with the chance 1/2^(k+1): none 1/2, an odd number 1/3, else 1/6. */
static const uint32_t twelfths[] = {1, 5, 3, 3};

static bool count_if_right(void *context, const struct outcome *outcome, struct error *error)
{
    (void)error;
    const struct value value = outcome->row->values[0];
    if (!value.text && (uint64_t)value.number < COUNT_OF(twelfths) &&
        mpq_cmp_ui(outcome->probability, twelfths[value.number], 12) == 0)
        ++*(size_t *)context;
    return true;
}

bool self_check(const struct lua_program *program, struct error *error)
{
    struct option_values options;
    if (!option_values_parse(program, NULL, &options, error))
        return false;
    struct lua_odds *odds = lua_odds_find(program, &options, NULL, error);
    size_t right = 0;
    const bool is_solved = odds && lua_odds_outcomes(odds, &(struct exact_request){.fields = 1},
                                                     count_if_right, &right, error);
    lua_odds_free(odds);
    if (!is_solved && error->kind == ERROR_MEMORY)
        return false;
    return right == COUNT_OF(twelfths) ||
           FAIL(error, "a model whose odds are known came out wrong with this system's Lua "
                       "library, so rollcheck gives no exact odds of Lua models here; please "
                       "report this, with the version of Lua");
}
