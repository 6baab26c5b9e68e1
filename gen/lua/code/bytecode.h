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

#define CHUNK_NAME "model"

/* Lua starts a message with "<CHUNK_NAME>:<number>: ". This moves `message` past that and gives the
 * number, or else 0. It is a line in a syntax error, and a position in an error of a run. */
uint32_t take_message_number(const char **message);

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

/* One function's code, which Lua calls a prototype. */
struct routine {
    uint32_t position; /* of its definition; its instructions follow */
    uint32_t length;
    size_t end_in_chunk; /* where its instructions end in its chunk's `loadable` */
    struct constant *constants;
    size_t constant_count;
    int globals;                  /* which of its upvalues holds them, or -1 */
    size_t *children;             /* the routines that it defines */
    struct register_set takes;    /* the registers of its parent that it refers to */
    struct register_set captured; /* its own registers that its children refer to */
};

/* One compiled text. */
struct chunk {
    const char *module;     /* the module's file; NULL for the model itself */
    struct buffer loadable; /* for lua_load */
    struct buffer dump;     /* as Lua wrote it; the constants point into it */
};

/* The model comes first in each list, and then the modules that it requires. Starts as {0}. */
struct bytecode {
    struct chunk *chunks;
    size_t chunk_count, chunk_capacity;
    struct routine *routines;
    size_t routine_count, routine_capacity;
    struct position *positions;
    size_t position_count, position_capacity;
    size_t model_positions; /* how many positions are the model's own */
    bool assigns_upvalues;  /* some function assigns to a local of a function around it */
    bool has_require;       /* see modules.h */
};

/* The model's line at a position; 0 for a position in a module. */
static inline uint32_t model_line_at(const struct bytecode *code, size_t position)
{
    return position < code->model_positions ? code->positions[position].line : 0;
}

/* Follows a step that has failed. It puts "<path>:<line>: " before the message and marks the line,
 * or puts the path alone if the line is 0. */
bool blame_model_line(struct error *error, const char *path, uint32_t line);

/* The name of the global that an instruction reads or sets; NULL if it does neither. */
const struct constant *global_at(const struct bytecode *code, size_t position);

/* Adds a chunk: first the model, then any modules. Free the code even if this fails. */
bool bytecode_compile(struct bytecode *code, const char *text, const char *path,
                      struct error *error);

/* Replaces one of the model's own instructions. */
void bytecode_patch(struct bytecode *code, size_t position, uint32_t word);
void bytecode_free(struct bytecode *code);

#endif
