/* The options of a Lua model, from their text to the table that its draw function gets. */
#ifndef GEN_LUA_MODEL_OPTION_VALUES_H
#define GEN_LUA_MODEL_OPTION_VALUES_H

#include <lua.h>

#include "gen/lua/model/program.h"

struct option_values {
    struct option_value {
        int type; /* LUA_TNUMBER, LUA_TSTRING or LUA_TBOOLEAN */
        bool is_real;
        int64_t whole;
        double real;
        const char *text; /* points into the settings or the program */
    } values[MAX_OPTIONS];
    size_t version; /* the one that --rules names */
};

/* NULL settings stand for the defaults. */
bool option_values_parse(const struct lua_program *program, const struct settings *settings,
                         struct option_values *options, struct error *error);
void option_values_push(lua_State *lua, const struct lua_program *program,
                        const struct option_values *options);

#endif
