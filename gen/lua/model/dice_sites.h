/* Finds the calls of dice functions in a model's code. Dice that go by another name are not found.
 */
#ifndef GEN_LUA_MODEL_DICE_SITES_H
#define GEN_LUA_MODEL_DICE_SITES_H

#include "gen/lua/code/bytecode.h"

/* The name of the global that an instruction reads or sets; NULL if it does neither. */
const struct constant *global_at(const struct bytecode *code, size_t position);

/* Starts as {0}. */
struct dice_site {
    size_t position;
    const struct constant *name;            /* "random" for math.random */
    const struct constant *held[REGISTERS]; /* the dice that each register holds */
};

/* Moves on to the next call; false after the last. */
bool dice_site_next(const struct bytecode *code, struct dice_site *site);

#endif
