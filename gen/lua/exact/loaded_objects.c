#include "gen/lua/exact/loaded_objects.h"

#include <stdlib.h>
#include <string.h>

/* The start of a table holds only what Lua remembers to be quicker, such as its last length, which
 * reading it can change. */
enum { TABLE_CACHES = sizeof(void *) + 8, WIDEST_GAP = 64 };

struct loaded_range {
    const char *start;
    size_t size;
    uint32_t number; /* of its object; for a span, the index of its first range */
};

struct object_listing {
    struct loaded_objects *objects;
    struct sandbox *sandbox;
    int list; /* on the stack: each object, then its upvalue's index */
};

static void add_range(struct object_listing *listing, const char *start, size_t size)
{
    struct loaded_objects *objects = listing->objects;
    if (!array_reserve(&objects->ranges, &objects->range_capacity, objects->range_count + 1,
                       sizeof *objects->ranges))
        sandbox_fail_for_memory(listing->sandbox);
    objects->ranges[objects->range_count++] =
        (struct loaded_range){start, size, (uint32_t)objects->numbers.count - 1};
}

static struct heap_block block_at(const struct object_listing *listing, const void *address)
{
    const struct heap_block *block =
        map_find(listing->sandbox->heap.ledger, &address, sizeof address);
    return block ? *block : (struct heap_block){0};
}

/* A table's entries are in blocks of their own, which its words point to. */
static void add_table_ranges(struct object_listing *listing, const char *table)
{
    const size_t size = block_at(listing, table).size;
    add_range(listing, table + TABLE_CACHES, size - TABLE_CACHES);
    for (size_t at = TABLE_CACHES; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const char *part;
        memcpy(&part, table + at, sizeof part);
        const struct heap_block block = block_at(listing, part);
        if (block.size && !block.is_object)
            add_range(listing, part, block.size);
    }
}

/* Lists the value on top of the stack, or one of its upvalues. */
static void add(struct object_listing *listing, int upvalue)
{
    lua_State *lua = listing->sandbox->lua;
    if (!lua_istable(lua, -1) && !lua_isfunction(lua, -1))
        return;
    const void *address = upvalue ? lua_upvalueid(lua, -1, upvalue) : lua_topointer(lua, -1);
    const size_t size = block_at(listing, address).size;
    /* A plain C function has no block, and nothing that could change. */
    if (!size || loaded_objects_hold(listing->objects, address))
        return;
    if (!map_insert(&listing->objects->numbers, &address, sizeof address, NULL))
        sandbox_fail_for_memory(listing->sandbox);
    const lua_Integer slot = 2 * (lua_Integer)listing->objects->numbers.count;
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, listing->list, slot - 1);
    lua_pushinteger(lua, upvalue);
    lua_rawseti(lua, listing->list, slot);
    if (lua_istable(lua, -1))
        add_table_ranges(listing, address);
    else if (upvalue || lua_iscfunction(lua, -1))
        add_range(listing, address, size);
}

static void add_and_pop(struct object_listing *listing)
{
    add(listing, 0);
    lua_pop(listing->sandbox->lua, 1);
}

static void add_contents(struct object_listing *listing, int upvalue)
{
    lua_State *lua = listing->sandbox->lua;
    if (upvalue) {
        lua_getupvalue(lua, -1, upvalue);
        add_and_pop(listing);
    } else if (lua_istable(lua, -1)) {
        if (lua_getmetatable(lua, -1))
            add_and_pop(listing);
        for (lua_pushnil(lua); lua_next(lua, -2); add(listing, 0))
            add_and_pop(listing);
    } else {
        for (int index = 1; lua_getupvalue(lua, -1, index); index++) {
            add_and_pop(listing);
            if (!lua_iscfunction(lua, -1))
                add(listing, index);
        }
    }
}

static int compare_ranges(const void *left, const void *right)
{
    const uintptr_t one = (uintptr_t)((const struct loaded_range *)left)->start;
    const uintptr_t other = (uintptr_t)((const struct loaded_range *)right)->start;
    return (one > other) - (one < other);
}

static void join_spans(struct loaded_objects *objects, const struct heap *heap)
{
    qsort(objects->ranges, objects->range_count, sizeof *objects->ranges, compare_ranges);
    struct loaded_range *span = NULL;
    for (size_t at = 0; at < objects->range_count; at++) {
        const struct loaded_range *range = &objects->ranges[at];
        if (!span || (uintptr_t)range->start > (uintptr_t)span->start + span->size + WIDEST_GAP ||
            heap_chunk_of(heap, range->start) != heap_chunk_of(heap, span->start)) {
            span = &objects->spans[objects->span_count++];
            *span = (struct loaded_range){range->start, 0, (uint32_t)at};
        }
        span->size = (size_t)(range->start - span->start) + range->size;
    }
    objects->spans[objects->span_count].number = (uint32_t)objects->range_count;
}

void loaded_objects_list(struct loaded_objects *objects, struct instance *instance)
{
    lua_State *lua = instance->sandbox.lua;
    lua_createtable(lua, 128, 0);
    struct object_listing listing = {objects, &instance->sandbox, lua_gettop(lua)};
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, REGISTRY_LOADED);
    static const int roots[] = {REGISTRY_DRAW, REGISTRY_OPTIONS, LUA_RIDX_GLOBALS};
    for (size_t at = 0; at < COUNT_OF(roots); at++) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, roots[at]);
        add_and_pop(&listing);
    }
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    add_and_pop(&listing);
    for (uint32_t number = 0; number < objects->numbers.count; number++) {
        add_contents(&listing, loaded_objects_push(lua, number));
        lua_pop(lua, 1);
    }
    objects->spans = calloc(objects->range_count + 1, sizeof *objects->spans);
    objects->changed = calloc(objects->range_count + 1, sizeof *objects->changed);
    if (!objects->spans || !objects->changed)
        sandbox_fail_for_memory(&instance->sandbox);
    join_spans(objects, &instance->sandbox.heap);
}

void loaded_objects_free(struct loaded_objects *objects)
{
    map_free(&objects->numbers);
    free(objects->ranges);
    free(objects->spans);
    free(objects->changed);
}

static bool has_changed(const struct loaded_range *range, const struct heap *heap)
{
    return memcmp(range->start, heap_saved_copy(heap, range->start), range->size) != 0;
}

static int compare_numbers(const void *left, const void *right)
{
    const uint32_t one = *(const uint32_t *)left;
    const uint32_t other = *(const uint32_t *)right;
    return (one > other) - (one < other);
}

void loaded_objects_compare(struct loaded_objects *objects, const struct heap *heap)
{
    size_t count = 0;
    for (const struct loaded_range *span = objects->spans;
         span < objects->spans + objects->span_count; span++) {
        if (!has_changed(span, heap))
            continue;
        for (uint32_t at = span->number; at < span[1].number; at++)
            if (has_changed(&objects->ranges[at], heap))
                objects->changed[count++] = objects->ranges[at].number;
    }
    if (count > 1)
        qsort(objects->changed, count, sizeof *objects->changed, compare_numbers);
    objects->changed_count = 0;
    for (size_t at = 0; at < count; at++)
        if (!at || objects->changed[at] != objects->changed[at - 1])
            objects->changed[objects->changed_count++] = objects->changed[at];
}

int loaded_objects_push(lua_State *lua, uint32_t number)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LOADED);
    lua_rawgeti(lua, -1, 2 * (lua_Integer)number + 2);
    const int upvalue = (int)lua_tointeger(lua, -1);
    lua_rawgeti(lua, -2, 2 * (lua_Integer)number + 1);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return upvalue;
}
