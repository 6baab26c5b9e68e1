#include "gen/lua/code/overflow.h"

static bool read_integer(lua_State *lua, const lua_Debug *frame, int index, int64_t *integer)
{
    if (!lua_getlocal(lua, frame, index + 1))
        return false;
    const bool is_integer = lua_isinteger(lua, -1);
    *integer = is_integer ? lua_tointeger(lua, -1) : 0;
    lua_pop(lua, 1);
    return is_integer;
}

static bool shift_overflows(int64_t number, int64_t places)
{
    int64_t shifted;
    if (places <= 0 || !number)
        return false;
    return places > 62 || __builtin_mul_overflow(number, INT64_C(1) << places, &shifted);
}

static bool step_overflows(lua_State *lua, const lua_Debug *frame, const struct routine *routine,
                           struct instruction step)
{
    int64_t left;
    int64_t right = step.signed_c;
    int64_t result;
    if (step.op < OP_ADDI || step.op > OP_SHL || !read_integer(lua, frame, step.b, &left))
        return false;
    if (step.op >= OP_ADD && !read_integer(lua, frame, step.c, &right))
        return false;
    if (step.op >= OP_ADDK && step.op <= OP_MULK) {
        if (!routine->constants[step.c].is_integer)
            return false;
        right = routine->constants[step.c].integer;
    }
    switch (step.op) {
    case OP_ADDI:
    case OP_ADDK:
    case OP_ADD:
        return __builtin_add_overflow(left, right, &result);
    case OP_SUBK:
    case OP_SUB:
        return __builtin_sub_overflow(left, right, &result);
    case OP_MULK:
    case OP_MUL:
        return __builtin_mul_overflow(left, right, &result);
    case OP_SHL:
        return shift_overflows(left, right);
    case OP_SHLI: /* 1 << x */
        return shift_overflows(right, left);
    case OP_SHRI: /* x << 2 is compiled as x >> -2 */
        return shift_overflows(left, -right);
    default:
        return false;
    }
}

static bool mixes_bits(struct instruction step)
{
    return step.op == OP_BAND || step.op == OP_BANDK || step.op == OP_BXOR || step.op == OP_BXORK ||
           step.op == OP_SHR || (step.op == OP_SHRI && step.signed_c > 0);
}

/* The operators that use a result come soon after it. */
static bool result_is_mixed(const struct bytecode *code, size_t position)
{
    enum { FURTHEST = 16 };
    const struct position *here = &code->positions[position];
    for (size_t ahead = 1; ahead <= FURTHEST && position + ahead < code->position_count; ahead++)
        if (here[ahead].line == here->line && mixes_bits(instruction_decode(here[ahead].word)))
            return true;
    return false;
}

bool overflow_is_next(lua_State *lua, const struct bytecode *code, const lua_Debug *frame)
{
    const size_t position = (size_t)frame->currentline;
    const struct position *here = &code->positions[position];
    return step_overflows(lua, frame, &code->routines[here->routine],
                          instruction_decode(here->word)) &&
           !result_is_mixed(code, position);
}
