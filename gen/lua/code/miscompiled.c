#include "gen/lua/code/miscompiled.h"

/* Between a misplaced load and its operator stand at most a value and the two booleans. */
enum { FURTHEST_LOAD = 8, JUMP_UNIT = 1 << 7 };

static struct instruction step_at(const struct position *steps, size_t at)
{
    return instruction_decode(steps[at].word);
}

/* Whether the instruction at `at` jumps over `load`, and lands no later than `user`. */
static bool jumps_over(const struct position *steps, size_t at, size_t load, size_t user)
{
    const struct instruction step = step_at(steps, at);
    const int64_t target = (int64_t)at + 1 + step.jump;
    return step.op == OP_JMP && target > (int64_t)load && target <= (int64_t)user;
}

/* Moves the instruction at `load` to just before `user`. */
static void sink(struct position *steps, size_t load, size_t user)
{
    for (size_t at = 0; at < load; at++)
        if (jumps_over(steps, at, load, user))
            steps[at].word -= JUMP_UNIT;
    const uint32_t word = steps[load].word;
    for (size_t at = load; at + 1 < user; at++)
        steps[at].word = steps[at + 1].word;
    steps[user - 1].word = word;
}

/* Lua 5.4.0 to 5.4.7, for T[a > b] where T is a local of an outer function: T is loaded between the
 * comparison's jump and the two booleans. */
static void mend_index(struct position *steps, size_t at)
{
    if (step_at(steps, at).op == OP_LFALSESKIP && step_at(steps, at - 1).op == OP_GETUPVAL)
        sink(steps, at - 1, at + 2);
}

/* Whether some jump over `load` brings the right operand of the instruction at `user`. */
static bool right_operand_jumps_over(const struct position *steps, size_t load, size_t user)
{
    for (size_t at = load; at-- > 1;) {
        const struct instruction test = step_at(steps, at - 1);
        if (jumps_over(steps, at, load, user) && (test.op == OP_TEST || test.op == OP_TESTSET) &&
            test.a == step_at(steps, user).c)
            return true;
    }
    return false;
}

/* Lua 5.4.0 to 5.4.4, for 1 | (c and 2 or 4) in a function with over 255 constants: the 1 is loaded
 * in the last branch of the right operand. */
static void mend_bitwise(struct position *steps, size_t at)
{
    const struct instruction step = step_at(steps, at);
    if (step.op < OP_BAND || step.op > OP_BXOR || step.b == step.c || step.b < steps[at].locals)
        return;
    for (size_t load = at; load-- > 0 && at - load <= FURTHEST_LOAD;) {
        const struct instruction loading = step_at(steps, load);
        const bool is_wide = loading.op == OP_LOADKX;
        if ((loading.op != OP_LOADI && loading.op != OP_LOADK && !is_wide) || loading.a != step.b)
            continue;
        if (!right_operand_jumps_over(steps, load, at))
            return;
        sink(steps, load, at);
        /* That form has its constant's number in a second word. */
        if (is_wide)
            sink(steps, load, at);
        return;
    }
}

void miscompiled_mend(struct position *steps, size_t count)
{
    for (size_t at = 1; at < count; at++) {
        mend_index(steps, at);
        mend_bitwise(steps, at);
    }
}
