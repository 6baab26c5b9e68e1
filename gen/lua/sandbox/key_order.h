/* One fixed order for a table's keys. Lua's own changes from process to process. */
#ifndef GEN_LUA_SANDBOX_KEY_ORDER_H
#define GEN_LUA_SANDBOX_KEY_ORDER_H

#include <lua.h>
#include <stdbool.h>

/* A key that is on the stack. */
struct table_key {
    int rank; /* whole numbers, other numbers, strings, booleans, then objects */
    int index;
    lua_Integer integer;
    lua_Number real;
    const char *text;
    size_t length;
};

enum { RANK_INTEGER, RANK_REAL, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT };

struct table_key table_key_at(lua_State *lua, int index);

/* For qsort. Objects go by their addresses, so their order is not to be shown to a model. */
int table_key_compare(const void *left, const void *right);

#endif
