/* Describes Lua values in bytes, so that equal bytes mean equal values, shared in the same ways.
 *
 * A description has two parts. The numbers that a run can change are one, and all the rest is the
 * shape. Values with the same shape differ only in their numbers, so one can be turned into the
 * other by walking it again and writing them. */
#ifndef GEN_LUA_EXACT_VALUE_WALK_H
#define GEN_LUA_EXACT_VALUE_WALK_H

#include "gen/lua/exact/loaded_objects.h"

enum { MOST_WALKED_OBJECTS = 2048 };

/* A captured local of a running function. While the walk lasts, its register holds a pointer to
 * this, and so every closure that shares it does too. */
struct open_cell {
    int place; /* among the registers of all the frames */
    int stash; /* where its value is on the stack */
};

/* Starts as {.sandbox, .loaded}. */
struct value_walk {
    struct sandbox *sandbox;
    struct loaded_objects *loaded;
    struct buffer shape, numbers;
    bool is_partial;  /* something was too large or too strange to describe */
    bool has_closure; /* a function that was made during the run was seen */

    /* The caller sets `level` as it goes from outer frames to inner ones. If an inner one can
     * change something that an outer one has, `shared_from[level]` is the outermost such. */
    uint32_t level;
    uint32_t *shared_from;

    /* The rest is private. */
    const unsigned char *writing, *writing_end; /* the numbers to write, or NULL */
    struct seen_object *seen;
    uint16_t seen_slots[MOST_WALKED_OBJECTS]; /* in the order of meeting */
    uint32_t seen_count, round, depth, changeables;
    struct table_key *keys;
    size_t key_count, key_capacity;
};

/* With `numbers`, the walk writes those into the values. */
void value_walk_start(struct value_walk *walk, const void *numbers, size_t length);
void value_walk_free(struct value_walk *walk);

/* Describes the value on top of the stack. True if that was replaced by another number, which the
 * caller must store where it came from. */
bool value_walk_top(struct value_walk *walk);

/* Describes what each changed object of the loaded model holds. */
void value_walk_changes(struct value_walk *walk);

/* Adds a mark or a count to the shape. No value starts with VALUE_WALK_END. */
enum { VALUE_WALK_END = 100 };
void value_walk_mark(struct value_walk *walk, uint64_t mark);

#endif
