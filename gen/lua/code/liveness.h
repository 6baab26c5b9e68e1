/* Which registers a function may still read. Two states that differ only in the others have the
 * same future, so a die that has been added to a sum no longer keeps them apart. */
#ifndef GEN_LUA_CODE_LIVENESS_H
#define GEN_LUA_CODE_LIVENESS_H

#include "gen/lua/code/bytecode.h"

/* By position, the registers that are live just before its instruction. The caller frees the array.
 * NULL if memory ran out. */
struct register_set *liveness_find(const struct bytecode *code);

#endif
