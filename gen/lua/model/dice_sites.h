/* Finds the calls of dice functions in a model's code. Dice that go by another name are not found.
 */
#ifndef GEN_LUA_MODEL_DICE_SITES_H
#define GEN_LUA_MODEL_DICE_SITES_H

#include "gen/lua/model/program.h"

/* Starts as {0}. */
struct dice_site {
    size_t position;
    const struct dice_function *function;
    const struct dice_function *held[REGISTERS]; /* the dice that each register holds */
};

/* Moves on to the next call; false after the last. */
bool dice_site_next(const struct lua_program *program, struct dice_site *site);

#endif
