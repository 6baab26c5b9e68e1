/* Reads the table that a model's file returns into its program. */
#ifndef GEN_LUA_DECLARATION_H
#define GEN_LUA_DECLARATION_H

#include "gen/lua/model/program.h"

/* Runs the compiled code once. If `may_be_snippet` and it gives no model's table, it is taken as
 * the draw function itself. */
bool declaration_read(struct lua_program *program, bool may_be_snippet, struct error *error);

#endif
