/* The most steps that Lua's pattern matcher can take. Nothing can interrupt it, so a match that
 * might run for hours has to be refused before it starts. */
#ifndef GEN_LUA_SANDBOX_PATTERN_COST_H
#define GEN_LUA_SANDBOX_PATTERN_COST_H

#include <stddef.h>

/* `ways` is room for length + 1 numbers. The work of this call is length * pattern_length. */
double pattern_cost(const char *text, size_t length, const char *pattern, size_t pattern_length,
                    double *ways);

#endif
