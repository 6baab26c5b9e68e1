/* The dice, as a model calls them. */
#ifndef GEN_LUA_MODEL_DICE_FUNCTIONS_H
#define GEN_LUA_MODEL_DICE_FUNCTIONS_H

#include <lua.h>
#include <stdbool.h>

/* Adds them to the library's table, which is on top of the stack. */
void dice_functions_add(lua_State *lua);

/* Whether the global of this name rolls dice. */
bool dice_function_named(const char *name, size_t length);

#endif
