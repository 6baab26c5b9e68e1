/* Mends the wrong code that some releases of Lua 5.4 compile.
 *
 * Both known faults put the load of an operand where a jump passes over it, and both are mended by
 * moving that load to just after the jump's target. Right code never has either form, so nothing
 * here depends on Lua's version. */
#ifndef GEN_LUA_CODE_MISCOMPILED_H
#define GEN_LUA_CODE_MISCOMPILED_H

#include <stddef.h>

#include "gen/lua/code/instruction.h"

/* Changes the words of one function's positions. Each must have its count of locals. */
void miscompiled_mend(struct position *steps, size_t count);

#endif
