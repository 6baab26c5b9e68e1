/* Lua's whole numbers have 64 bits, and wrap round in silence when a result needs more. */
#ifndef GEN_LUA_CODE_OVERFLOW_H
#define GEN_LUA_CODE_OVERFLOW_H

#include <lua.h>

#include "gen/lua/code/bytecode.h"

/* In a line hook: whether the instruction that is about to run will wrap round. That does not count
 * on a line that masks or mixes bits, as a hash does, since there it is meant. */
bool overflow_is_next(lua_State *lua, const struct bytecode *code, const lua_Debug *frame);

#endif
