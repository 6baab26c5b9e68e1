/* The tables, functions and upvalues that a model made while it was loaded. A state names them by
 * address, and lists what they hold only if a run has changed it. That shows in their bytes, beside
 * the saved heap. */
#ifndef GEN_LUA_EXACT_LOADED_OBJECTS_H
#define GEN_LUA_EXACT_LOADED_OBJECTS_H

#include "gen/lua/model/instance.h"

/* Starts as {0}. */
struct loaded_objects {
    struct map numbers;                  /* its keys are their addresses */
    struct loaded_range *ranges, *spans; /* of bytes; a span covers ranges that lie together */
    size_t range_count, range_capacity, span_count;
    uint32_t *changed; /* numbers, in rising order */
    size_t changed_count;
};

/* For `after_load`, in an instance whose heap has a ledger. */
void loaded_objects_list(struct loaded_objects *objects, struct instance *instance);
void loaded_objects_free(struct loaded_objects *objects);

static inline bool loaded_objects_hold(const struct loaded_objects *objects, const void *address)
{
    return map_find(&objects->numbers, &address, sizeof address);
}

/* Fills in `changed`. */
void loaded_objects_compare(struct loaded_objects *objects, const struct heap *heap);

/* Pushes an object. For an upvalue, it pushes a function that has it, and returns its index there;
 * else 0. */
int loaded_objects_push(lua_State *lua, uint32_t number);

#endif
