/* A hash map from byte strings to fixed-size values, numbered in order of insertion. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAP_ABSENT SIZE_MAX

/* Starts as MAP_OF(type). */
struct map {
    size_t value_size;
    size_t count;
    struct map_entry **entries;
    size_t entry_capacity;
    struct map_slot *slots;
    size_t slot_count;
    struct map_block *block; /* the newest of the blocks that hold the entries */
};

#define MAP_OF(type) ((struct map){.value_size = sizeof(type)})

/* The key's value, zeroed if the key is new; NULL if memory ran out. Keys and values never move.
 * `added` may be NULL. */
void *map_insert(struct map *map, const void *key, size_t length, bool *added);

/* NULL if the key is absent. */
void *map_find(const struct map *map, const void *key, size_t length);
size_t map_index(const struct map *map, const void *key, size_t length);

void *map_value(const struct map *map, size_t index);

/* The key is followed by a zero byte. */
const char *map_key(const struct map *map, size_t index);
size_t map_key_length(const struct map *map, size_t index);
void map_free(struct map *map);

uint64_t hash_bytes(const void *bytes, size_t length);

/* Keeps a text once, as a key, and gives that copy; NULL if memory ran out. */
const char *map_intern(struct map *map, const char *text, size_t length);

/* A hash of two numbers, for chaining. */
static inline uint64_t hash_pair(uint64_t one, uint64_t other)
{
    uint64_t mixed = (one ^ one >> 29) * UINT64_C(0x9e3779b97f4a7c15) + other + 1;
    mixed = (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return mixed ^ mixed >> 32;
}

#endif
