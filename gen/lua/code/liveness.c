/* The usual backward flow analysis. Counting a register as read when it is not, or not as written
 * when it is, only costs merges; so each doubt goes that way. */
#include "gen/lua/code/liveness.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_REGISTER = REGISTERS - 1 };

enum { WRITES_A = 1, READS_A = 2, READS_B = 4, READS_C = 8, READS_C_UNLESS_K = 16, MAY_SKIP = 32 };

/* What the instructions with single operands do. The rest are in apply_ranges. */
static unsigned habits_of(enum opcode op)
{
    if (op >= OP_ADDI && op <= OP_SHLI)
        return WRITES_A | READS_B;
    if (op >= OP_ADD && op <= OP_SHR)
        return WRITES_A | READS_B | READS_C;
    if (op >= OP_EQ && op <= OP_LE)
        return READS_A | READS_B | MAY_SKIP;
    if (op >= OP_EQK && op <= OP_TEST)
        return READS_A | MAY_SKIP;
    static const uint8_t habits[OP_EXTRAARG + 1] = {
        [OP_MOVE] = WRITES_A | READS_B,
        [OP_LOADI] = WRITES_A,
        [OP_LOADF] = WRITES_A,
        [OP_LOADK] = WRITES_A,
        [OP_LOADKX] = WRITES_A,
        [OP_LOADFALSE] = WRITES_A,
        [OP_LFALSESKIP] = WRITES_A | MAY_SKIP,
        [OP_LOADTRUE] = WRITES_A,
        [OP_GETUPVAL] = WRITES_A,
        [OP_SETUPVAL] = READS_A,
        [OP_GETTABUP] = WRITES_A,
        [OP_GETTABLE] = WRITES_A | READS_B | READS_C,
        [OP_GETI] = WRITES_A | READS_B,
        [OP_GETFIELD] = WRITES_A | READS_B,
        [OP_SETTABUP] = READS_C_UNLESS_K,
        [OP_SETTABLE] = READS_A | READS_B | READS_C_UNLESS_K,
        [OP_SETI] = READS_A | READS_C_UNLESS_K,
        [OP_SETFIELD] = READS_A | READS_C_UNLESS_K,
        [OP_NEWTABLE] = WRITES_A,
        [OP_SELF] = WRITES_A | READS_B | READS_C_UNLESS_K,
        [OP_UNM] = WRITES_A | READS_B,
        [OP_BNOT] = WRITES_A | READS_B,
        [OP_NOT] = WRITES_A | READS_B,
        [OP_LEN] = WRITES_A | READS_B,
        [OP_TBC] = READS_A,
        [OP_TESTSET] = READS_B | MAY_SKIP,
        [OP_RETURN1] = READS_A,
    };
    return habits[op];
}

static void mark_read(struct register_set *live, int first, int last)
{
    for (int index = first; index <= last && index <= LAST_REGISTER; index++)
        register_add(live, index);
}

static void mark_written(struct register_set *live, int first, int last)
{
    for (int index = first; index <= last && index <= LAST_REGISTER; index++)
        register_remove(live, index);
}

static void unite(struct register_set *into, const struct register_set *from)
{
    for (size_t word = 0; word < COUNT_OF(into->words); word++)
        into->words[word] |= from->words[word];
}

/* A count of 0 means "up to the top of the stack". */
static void apply_ranges(const struct bytecode *code, const struct routine *routine,
                         struct instruction step, struct register_set *live)
{
    switch (step.op) {
    case OP_LOADNIL:
        mark_written(live, step.a, step.a + step.b);
        break;
    case OP_SELF:
        mark_written(live, step.a + 1, step.a + 1);
        break;
    case OP_CONCAT:
        mark_read(live, step.a, step.a + step.b - 1);
        break;
    case OP_CALL:
    case OP_TAILCALL:
        mark_written(live, step.a, LAST_REGISTER);
        mark_read(live, step.a, step.b ? step.a + step.b - 1 : LAST_REGISTER);
        break;
    case OP_RETURN:
        mark_read(live, step.a, step.b ? step.a + step.b - 2 : LAST_REGISTER);
        break;
    case OP_FORLOOP:
    case OP_FORPREP:
        mark_written(live, step.a + 3, step.a + 3);
        mark_read(live, step.a, step.a + 2);
        break;
    case OP_TFORCALL:
        mark_written(live, step.a + 4, LAST_REGISTER);
        mark_read(live, step.a, step.a + 3);
        break;
    case OP_TFORLOOP:
        mark_read(live, step.a + 4, step.a + 4);
        break;
    case OP_SETLIST:
        mark_read(live, step.a, step.b ? step.a + step.b : LAST_REGISTER);
        break;
    case OP_CLOSURE:
        /* A function that refers to itself sees the new value. */
        unite(live, &code->routines[routine->children[step.wide]].takes);
        mark_written(live, step.a, step.a);
        break;
    case OP_VARARG:
        mark_written(live, step.a, step.c ? step.a + step.c - 2 : LAST_REGISTER);
        break;
    default:
        break;
    }
}

/* `next` is the entry of the instruction after this one. */
static struct register_set live_after(struct instruction step, const struct register_set *next)
{
    struct register_set live = {{0}};
    if (step.op >= OP_TAILCALL && step.op <= OP_RETURN1)
        return live;
    if (step.op == OP_JMP)
        return next[step.jump];
    if (step.op == OP_TFORPREP)
        return next[step.wide];
    live = *next;
    if (habits_of(step.op) & MAY_SKIP)
        unite(&live, &next[1]);
    if (step.op == OP_FORPREP)
        unite(&live, &next[step.wide + 1]);
    if (step.op == OP_FORLOOP || step.op == OP_TFORLOOP)
        unite(&live, &next[-step.wide]);
    return live;
}

static struct register_set live_before(const struct bytecode *code, size_t position,
                                       const struct register_set *sets)
{
    const struct instruction step = instruction_decode(code->positions[position].word);
    const unsigned habits = habits_of(step.op);
    struct register_set live = live_after(step, &sets[position + 1]);
    if (habits & WRITES_A)
        register_remove(&live, step.a);
    apply_ranges(code, &code->routines[code->positions[position].routine], step, &live);
    if (habits & READS_A)
        register_add(&live, step.a);
    if (habits & READS_B)
        register_add(&live, step.b);
    if ((habits & READS_C) || ((habits & READS_C_UNLESS_K) && !step.k))
        register_add(&live, step.c);
    return live;
}

/* Each pass carries a read across one more backward jump. Code with a maze of them counts every
 * register as live. */
static void settle(const struct bytecode *code, const struct routine *routine,
                   struct register_set *sets)
{
    enum { MOST_PASSES = 30 };
    for (size_t pass = 0; pass < MOST_PASSES; pass++) {
        bool changed = false;
        for (size_t at = routine->position + routine->length; at > routine->position; at--) {
            const struct register_set live = live_before(code, at, sets);
            changed = changed || memcmp(&live, &sets[at], sizeof live) != 0;
            sets[at] = live;
        }
        if (!changed)
            return;
    }
    memset(&sets[routine->position + 1], 0xff, routine->length * sizeof *sets);
}

struct register_set *liveness_find(const struct bytecode *code)
{
    struct register_set *sets = calloc(code->position_count + 2, sizeof *sets);
    for (size_t at = 0; sets && at < code->routine_count; at++)
        settle(code, &code->routines[at], sets);
    return sets;
}
