/* Exact odds read Lua's instructions and the bytes of its tables, which no header describes. With a
 * Lua that differs there, states would be merged wrongly and nothing would show it. So a model with
 * known odds is solved first. */
#ifndef GEN_LUA_EXACT_SELF_CHECK_H
#define GEN_LUA_EXACT_SELF_CHECK_H

#include "gen/lua/model/program.h"

extern const char self_check_source[];

/* Fails unless the program has the odds of self_check_source. */
bool self_check(const struct lua_program *program, struct error *error);

#endif
