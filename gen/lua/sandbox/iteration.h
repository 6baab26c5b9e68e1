/* A model's `next` and `pairs`, which go through a table in the order of its keys. */
#ifndef GEN_LUA_SANDBOX_ITERATION_H
#define GEN_LUA_SANDBOX_ITERATION_H

#include <lua.h>

int ordered_next(lua_State *lua);
int ordered_pairs(lua_State *lua);

#endif
