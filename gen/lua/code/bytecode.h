/* A model's text, compiled.
 *
 * Lua's debug interface tells a running function's line, but two draws on one line must not look
 * alike. So the compiled code gets new line numbers, a different one for every instruction. Such a
 * number is called a position. */
#ifndef GEN_LUA_CODE_BYTECODE_H
#define GEN_LUA_CODE_BYTECODE_H

#include <string.h>

#include "base/buffer.h"
#include "gen/lua/code/instruction.h"

/* Lua's messages start "<this>:<position>:". */
#define CHUNK_NAME "model"

struct constant {
    bool is_integer;
    int64_t integer;
    const char *text; /* not terminated; NULL unless it is a string */
    size_t length;
};

static inline bool constant_is(const struct constant *constant, const char *text)
{
    return constant->text && constant->length == strlen(text) &&
           memcmp(constant->text, text, constant->length) == 0;
}

struct routine {
    uint32_t position; /* of its definition; its instructions follow */
    uint32_t length;
    struct constant *constants;
    size_t constant_count;
    int globals;                  /* which of its upvalues holds them, or -1 */
    size_t *children;             /* the routines that it defines */
    struct register_set takes;    /* the registers of its parent that it refers to */
    struct register_set captured; /* its own registers that its children refer to */
};

/* Starts as {0}. */
struct bytecode {
    struct buffer chunk; /* for lua_load */
    struct routine *routines;
    size_t routine_count, routine_capacity;
    struct position *positions;
    size_t position_count, position_capacity;
    bool assigns_upvalues; /* some function assigns to a local of a function around it */
    struct buffer dump;    /* as Lua wrote it; the constants point into it */
};

/* The name of the global that an instruction reads or sets; NULL if it does neither. */
const struct constant *global_at(const struct bytecode *code, size_t position);

/* A syntax error starts "<path>:<line>:". Free the code even if this fails. */
bool bytecode_compile(struct bytecode *code, const char *text, const char *path,
                      struct error *error);
void bytecode_free(struct bytecode *code);

#endif
