/* Models in Lua, as generators. docs/lua.md is their contract. */
#ifndef GEN_LUA_LUA_GENERATOR_H
#define GEN_LUA_LUA_GENERATOR_H

#include "gen/engine/generator.h"

/* A model's file. The name is its path, and the generator is named after the last part of that. */
extern const struct language lua_file;

/* An expression or a block in place of the draw function; or a whole model's text. */
extern const struct language lua_snippet;
#define SNIPPET_NAME "lua"

/* Loads one of the models that come with rollcheck. Their states are known to have an end, so their
 * exact odds get more time: a slow machine must give the same verdicts as a fast one. */
struct generator *lua_load_shipped(const char *name, const char *source, struct error *error);

enum { LARGEST_LUA_SOURCE = 1 << 20 };

#endif
