/* Decides which of a model's states to explore: all of them if they have an end, and else the
 * likeliest. */
#ifndef GEN_LUA_EXACT_SEARCH_H
#define GEN_LUA_EXACT_SEARCH_H

#include "gen/lua/exact/space_builder.h"

/* The most that a model may leave unexplored. */
#define LARGEST_REMAINDER 1e-12

enum search_end { SEARCH_FINISHED, SEARCH_CUT_SHORT, SEARCH_OUT_OF_TIME };

/* Unless it is finished, some unlikely nodes are left unexplored. */
bool search_states(struct space_builder *builder, enum search_end *end, struct error *error);

#endif
