#include "base/map.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

/* The value comes first in `data`, then the key. */
struct map_entry {
    size_t key_length;
    uint64_t data[];
};

/* No entry is ever removed, so entries are cut from large blocks, which is cheaper than a malloc
 * for each. */
struct map_block {
    struct map_block *previous;
    size_t size, used; /* in words */
    uint64_t words[];
};

struct map_slot {
    uint32_t hash;
    uint32_t number; /* the entry's index + 1, or 0 in a free slot */
};

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

static inline uint64_t hash_of(const void *bytes, size_t length)
{
    const unsigned char *next = bytes;
    uint64_t hash = stir(1, length);
    uint64_t word;
    for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 0; length; length--)
        word = word << 8 | *next++;
    return stir(stir(hash, word), 0);
}

uint64_t hash_bytes(const void *bytes, size_t length)
{
    return hash_of(bytes, length);
}

void *map_value(const struct map *map, size_t index)
{
    return map->entries[index]->data;
}

const char *map_key(const struct map *map, size_t index)
{
    return (const char *)map->entries[index]->data + map->value_size;
}

size_t map_key_length(const struct map *map, size_t index)
{
    return map->entries[index]->key_length;
}

static inline struct map_slot *probe(const struct map *map, const void *key, size_t length,
                                     uint32_t *hash)
{
    *hash = (uint32_t)hash_of(key, length);
    for (size_t at = *hash;; at++) {
        struct map_slot *slot = &map->slots[at & (map->slot_count - 1)];
        if (!slot->number ||
            (slot->hash == *hash && map_key_length(map, slot->number - 1) == length &&
             memcmp(map_key(map, slot->number - 1), key, length) == 0))
            return slot;
    }
}

/* The key's slot, or the free one where it belongs. Many keys are one or two words, and with a
 * constant length the compiler hashes and compares them without a loop or a call. */
static struct map_slot *slot_for(const struct map *map, const void *key, size_t length,
                                 uint32_t *hash)
{
    if (length == sizeof(uint64_t))
        return probe(map, key, sizeof(uint64_t), hash);
    if (length == 2 * sizeof(uint64_t))
        return probe(map, key, 2 * sizeof(uint64_t), hash);
    return probe(map, key, length, hash);
}

static bool widen(struct map *map)
{
    const size_t count = map->slot_count ? map->slot_count * 2 : 32;
    struct map_slot *slots = count <= UINT32_MAX ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    for (size_t old = 0; old < map->slot_count; old++) {
        if (!map->slots[old].number)
            continue;
        size_t at = map->slots[old].hash;
        while (slots[at & (count - 1)].number)
            at++;
        slots[at & (count - 1)] = map->slots[old];
    }
    free(map->slots);
    map->slots = slots;
    map->slot_count = count;
    return true;
}

/* Zeroed memory that lasts as long as the map. */
static void *allocate(struct map *map, size_t bytes)
{
    enum { LARGEST_BLOCK = 1 << 14 };
    const size_t words = (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    struct map_block *block = map->block;
    if (!block || block->size - block->used < words) {
        const size_t spare = block ? block->size : 0;
        const size_t size = words + (spare < LARGEST_BLOCK / 2 ? 2 * spare : LARGEST_BLOCK);
        block = calloc(1, sizeof *block + size * sizeof(uint64_t));
        if (!block)
            return NULL;
        block->previous = map->block;
        block->size = size;
        map->block = block;
    }
    block->used += words;
    return block->words + block->used - words;
}

void *map_insert(struct map *map, const void *key, size_t length, bool *added)
{
    if (map->count * 2 >= map->slot_count && !widen(map))
        return NULL;
    uint32_t hash;
    struct map_slot *slot = slot_for(map, key, length, &hash);
    if (added)
        *added = !slot->number;
    if (slot->number)
        return map_value(map, slot->number - 1);

    if (!array_reserve(&map->entries, &map->entry_capacity, map->count + 1, sizeof(void *)))
        return NULL;
    struct map_entry *entry = allocate(map, sizeof *entry + map->value_size + length + 1);
    if (!entry)
        return NULL;
    entry->key_length = length;
    memcpy((char *)entry->data + map->value_size, key, length);
    map->entries[map->count++] = entry;
    *slot = (struct map_slot){.hash = hash, .number = (uint32_t)map->count};
    return entry->data;
}

size_t map_index(const struct map *map, const void *key, size_t length)
{
    if (!map->count)
        return MAP_ABSENT;
    uint32_t hash;
    const uint32_t number = slot_for(map, key, length, &hash)->number;
    return number ? number - 1 : MAP_ABSENT;
}

void *map_find(const struct map *map, const void *key, size_t length)
{
    const size_t index = map_index(map, key, length);
    return index == MAP_ABSENT ? NULL : map_value(map, index);
}

void map_free(struct map *map)
{
    while (map->block) {
        struct map_block *previous = map->block->previous;
        free(map->block);
        map->block = previous;
    }
    free(map->entries);
    free(map->slots);
    *map = (struct map){.value_size = map->value_size};
}

const char *map_intern(struct map *map, const char *text, size_t length)
{
    const char *value = map_insert(map, text, length, NULL);
    return value ? value + map->value_size : NULL;
}
