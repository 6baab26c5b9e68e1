/* A draw's rule is the line of the model that made it. A comment "-- rule: NAME" on that line gives
 * it a name. */
#ifndef GEN_LUA_MODEL_LINE_RULES_H
#define GEN_LUA_MODEL_LINE_RULES_H

#include "gen/lua/model/program.h"

/* Reads the comments, and adds the rules of the lines that are seen to call dice. */
bool line_rules_find(struct lua_program *program, struct error *error);

/* Adds the rule if it is new. Any thread may call this. */
const struct rule *line_rule(const struct lua_program *program, uint32_t line, struct error *error);

#endif
