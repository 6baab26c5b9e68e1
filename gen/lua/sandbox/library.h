/* The part of Lua's library that a model gets. Functions that could run for ever, or give another
 * result in another process, are replaced or checked. */
#ifndef GEN_LUA_SANDBOX_LIBRARY_H
#define GEN_LUA_SANDBOX_LIBRARY_H

#include <lua.h>
#include <stdbool.h>

/* Pushes a table of the library's globals. */
void library_push(lua_State *lua);

/* Whether this library function keeps no state of its own while it calls back into Lua. */
bool library_is_transparent(lua_State *lua, lua_CFunction function);

#endif
