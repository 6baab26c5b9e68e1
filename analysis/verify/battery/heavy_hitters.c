#include "analysis/verify/battery/heavy_hitters.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/stats/tails.h"
#include "analysis/verify/battery/repeats.h"

enum { SLOTS = 1 << 15, LEAST_COUNT = 3 };
#define LEAST_SURPRISE_KEPT (-12.0)

/* Roughly, minus the logarithm of the text's p-value, when its share of the false-alarm rate is its
 * own chance. */
static double surprise_of(const struct favourite *favourite, uint64_t rows)
{
    const double chance = favourite->chance + SEED_COLLISION;
    const double expected = chance * (double)rows;
    if (favourite->count < 2 || (double)favourite->count < expected)
        return -INFINITY;
    return deviance((double)favourite->count, expected) + log(chance);
}

bool favourites_add(struct favourites *favourites, const struct favourite *seen, uint64_t so_far,
                    uint64_t rows)
{
    if (so_far == 1)
        return true;
    if (!favourites->slots)
        favourites->slots = calloc(SLOTS, sizeof *favourites->slots);
    if (!favourites->slots)
        return false;
    struct favourite *slot = &favourites->slots[(seen->hash >> 32) % SLOTS];
    const bool same = slot->count && slot->hash == seen->hash;
    struct favourite counted = *seen;
    if (same)
        counted.count += slot->count;
    if (counted.count < so_far)
        counted.count = so_far;
    /* A text that has come again, and not by plain chance, yields only to a more surprising one. */
    if (same || surprise_of(&counted, rows) >= surprise_of(slot, rows) ||
        surprise_of(slot, rows) < LEAST_SURPRISE_KEPT)
        *slot = counted;
    return true;
}

const struct favourite *favourites_best(const struct favourites *favourites, uint64_t rows,
                                        bool possible)
{
    const struct favourite *best = NULL;
    for (size_t at = 0; favourites->slots && at < SLOTS; at++) {
        const struct favourite *slot = &favourites->slots[at];
        if (slot->count >= LEAST_COUNT && (slot->chance > 0) == possible &&
            (!best || surprise_of(slot, rows) > surprise_of(best, rows)))
            best = slot;
    }
    return best;
}
