/* The instructions of Lua 5.4's virtual machine, which every 5.4 release shares. */
#ifndef GEN_LUA_CODE_INSTRUCTION_H
#define GEN_LUA_CODE_INSTRUCTION_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
enum opcode {
    OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP,
    OP_LOADTRUE, OP_LOADNIL, OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI,
    OP_GETFIELD, OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
    OP_ADDI, OP_ADDK, OP_SUBK, OP_MULK, OP_MODK, OP_POWK, OP_DIVK,
    OP_IDIVK, OP_BANDK, OP_BORK, OP_BXORK, OP_SHRI, OP_SHLI, OP_ADD,
    OP_SUB, OP_MUL, OP_MOD, OP_POW, OP_DIV, OP_IDIV, OP_BAND,
    OP_BOR, OP_BXOR, OP_SHL, OP_SHR, OP_MMBIN, OP_MMBINI, OP_MMBINK,
    OP_UNM, OP_BNOT, OP_NOT, OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC,
    OP_JMP, OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI,
    OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET, OP_CALL, OP_TAILCALL,
    OP_RETURN, OP_RETURN0, OP_RETURN1, OP_FORLOOP, OP_FORPREP, OP_TFORPREP, OP_TFORCALL,
    OP_TFORLOOP, OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_VARARGPREP, OP_EXTRAARG,
};
/* clang-format on */

/* The operands overlap; the opcode says which of them it has. */
struct instruction {
    enum opcode op;
    int a, b, c;
    bool k;
    int wide; /* b, c and k as one number */
    int signed_wide, signed_c, jump;
};

static inline struct instruction instruction_decode(uint32_t word)
{
    return (struct instruction){.op = (enum opcode)(word & 0x7f),
                                .a = (int)(word >> 7 & 0xff),
                                .k = word >> 15 & 1,
                                .b = (int)(word >> 16 & 0xff),
                                .c = (int)(word >> 24),
                                .wide = (int)(word >> 15),
                                .signed_wide = (int)(word >> 15) - 0xffff,
                                .signed_c = (int)(word >> 24) - 0x7f,
                                .jump = (int)(word >> 7) - 0xffffff};
}

static inline uint32_t instruction_encode(enum opcode op, int a, int b, int c)
{
    return (uint32_t)op | (uint32_t)a << 7 | (uint32_t)b << 16 | (uint32_t)c << 24;
}

/* A function keeps its locals and temporaries in numbered registers. */
enum { REGISTERS = 256 };

struct register_set {
    uint64_t words[REGISTERS / 64];
};

static inline bool register_is_in(const struct register_set *set, int index)
{
    return set->words[index / 64] >> (index % 64) & 1;
}

static inline void register_add(struct register_set *set, int index)
{
    set->words[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline void register_remove(struct register_set *set, int index)
{
    set->words[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

struct position {
    uint32_t word; /* the instruction */
    uint32_t line, routine;
    uint8_t locals; /* how many are in scope; the registers after theirs are temporaries */
};

#endif
