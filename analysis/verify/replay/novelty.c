#include "analysis/verify/replay/novelty.h"

bool novelty_note(struct novelty *novelty, enum feature feature, uint64_t key)
{
    bool added = false;
    key = hash_pair(key, feature) | 1; /* never 0, which the cache starts with */
    uint64_t *recent = &novelty->recent[(key >> 32) % COUNT_OF(novelty->recent)];
    if (*recent == key)
        return false;
    *recent = key;
    if (!map_insert(&novelty->seen, &key, sizeof key, &added))
        novelty->lacks_memory = true;
    return added;
}

bool novelty_note_field(struct novelty *novelty, size_t field, uint64_t hash, size_t most)
{
    if (novelty->value_counts[field] >= most || !novelty_note(novelty, FEATURE_FIELD, hash))
        return false;
    novelty->value_counts[field]++;
    return true;
}

uint64_t hash_of_value(size_t field, struct value value)
{
    return hash_pair(field, value.text ? hash_bytes(value.text, strlen(value.text))
                                       : (uint64_t)value.number);
}
