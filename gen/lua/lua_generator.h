/* Models in Lua, as generators. docs/lua.md is their contract. */
#ifndef GEN_LUA_LUA_GENERATOR_H
#define GEN_LUA_LUA_GENERATOR_H

#include "gen/engine/generator.h"

struct lua_game;

/* The generator is named after the last part of `path`. In a language that has a flag, the text may
 * also be a snippet: an expression or a block in place of the draw function. `games` ends with
 * NULL, and must outlast the generator. Most callers want lua_file or lua_snippet, in
 * gen/registry.h. */
struct generator *lua_generator_load(const struct language *language,
                                     const struct lua_game *const *games, const char *path,
                                     const char *source, struct error *error);
void lua_generator_unload(struct generator *generator);

/* For the models that come with rollcheck. Their states are known to have an end, so their exact
 * odds get more time: a slow machine must give the same verdicts as a fast one. */
void lua_generator_mark_shipped(struct generator *generator);

enum { LARGEST_LUA_SOURCE = 1 << 20 };

#endif
