/* Loads a user's Lua model from its file, however the file was saved. */
#ifndef ANALYSIS_ROWS_LUA_SOURCE_H
#define ANALYSIS_ROWS_LUA_SOURCE_H

#include "gen/engine/generator.h"

bool is_lua_path(const char *word);

/* Free it with generator->language->unload. */
struct generator *lua_source_load(const char *path, struct error *error);

#endif
