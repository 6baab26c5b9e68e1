#include "gen/lua/sandbox/key_order.h"

#include <stdint.h>
#include <string.h>

struct table_key table_key_at(lua_State *lua, int index)
{
    struct table_key key = {.index = lua_absindex(lua, index)};
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && lua_isinteger(lua, index)) {
        key.rank = RANK_INTEGER;
        key.integer = lua_tointeger(lua, index);
    } else if (type == LUA_TNUMBER) {
        key.rank = RANK_REAL;
        key.real = lua_tonumber(lua, index);
    } else if (type == LUA_TSTRING) {
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
    } else if (type == LUA_TBOOLEAN) {
        key.rank = RANK_BOOLEAN;
        key.integer = lua_toboolean(lua, index);
    } else {
        key.rank = RANK_OBJECT;
        key.integer = (lua_Integer)(uintptr_t)lua_topointer(lua, index);
    }
    return key;
}

int table_key_compare(const void *left, const void *right)
{
    const struct table_key *one = left;
    const struct table_key *other = right;
    if (one->rank != other->rank)
        return one->rank < other->rank ? -1 : 1;
    if (one->rank == RANK_REAL)
        return (one->real > other->real) - (one->real < other->real);
    if (one->rank != RANK_STRING)
        return (one->integer > other->integer) - (one->integer < other->integer);
    const int order =
        memcmp(one->text, other->text, one->length < other->length ? one->length : other->length);
    return order ? order : (one->length > other->length) - (one->length < other->length);
}
