#include "analysis/verify/battery/heavy_hitters.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/stats/tails.h"
#include "analysis/verify/battery/repeats.h"

enum { SLOTS = 1 << 15, LEAST_COUNT = 3 };
#define LEAST_SURPRISE_KEPT (-12.0)

/* Roughly, minus the logarithm of the text's p-value, when its share of the false-alarm rate is its
 * own chance. */
static double surprise_of(const struct heavy_hitter *hitter, uint64_t rows)
{
    const double chance = hitter->chance + SEED_COLLISION;
    const double expected = chance * (double)rows;
    if (hitter->count < 2 || (double)hitter->count < expected)
        return -INFINITY;
    return deviance((double)hitter->count, expected) + log(chance);
}

bool heavy_hitters_add(struct heavy_hitters *table, const struct heavy_hitter *seen,
                       uint64_t so_far, uint64_t rows)
{
    if (so_far == 1)
        return true;
    if (!table->slots)
        table->slots = calloc(SLOTS, sizeof *table->slots);
    if (!table->slots)
        return false;
    struct heavy_hitter *slot = &table->slots[(seen->hash >> 32) % SLOTS];
    const bool same = slot->count && slot->hash == seen->hash;
    struct heavy_hitter counted = *seen;
    if (same)
        counted.count += slot->count;
    if (counted.count < so_far)
        counted.count = so_far;
    /* The slot's text is evicted if the new one is more surprising, or if chance explains it. */
    if (same || surprise_of(&counted, rows) >= surprise_of(slot, rows) ||
        surprise_of(slot, rows) < LEAST_SURPRISE_KEPT)
        *slot = counted;
    return true;
}

const struct heavy_hitter *heavy_hitters_best(const struct heavy_hitters *table, uint64_t rows,
                                              bool possible)
{
    const struct heavy_hitter *best = NULL;
    for (size_t at = 0; table->slots && at < SLOTS; at++) {
        const struct heavy_hitter *slot = &table->slots[at];
        if (slot->count >= LEAST_COUNT && (slot->chance > 0) == possible &&
            (!best || surprise_of(slot, rows) > surprise_of(best, rows)))
            best = slot;
    }
    return best;
}
