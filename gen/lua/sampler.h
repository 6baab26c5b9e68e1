/* Draws a Lua model's samples on any dice. A sampler belongs to one thread. */
#ifndef GEN_LUA_SAMPLER_H
#define GEN_LUA_SAMPLER_H

#include "gen/lua/model/instance.h"

struct sampler {
    struct instance instance; /* first, as its sandbox is */
    struct dice *dice;
    struct row *row;
};

/* The sampler starts as {0}. Free its sandbox even if this fails. */
bool sampler_load(struct sampler *sampler, const struct lua_program *program,
                  const struct option_values *options, struct error *error);
bool sampler_draw(struct sampler *sampler, struct dice *dice, struct row *row, struct error *error);

#endif
