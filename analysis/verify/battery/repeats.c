#include "analysis/verify/battery/repeats.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/stats/tails.h"

enum { FIRST_SLOTS = 1 << 8, MOST_SLOTS = 1 << 20 };

/* Outputs expected less often than this repeat as a Poisson count does, to within this spread. */
#define RARE 0.2
#define SPREAD 1.05

struct repeated {
    uint64_t hash;
    uint32_t count;
    float chance;
};

static struct repeated *slot_for(const struct repeats *repeats, uint64_t hash)
{
    for (size_t at = (size_t)(hash >> 32);; at++) {
        struct repeated *slot = &repeats->slots[at & (repeats->slot_count - 1)];
        if (!slot->count || slot->hash == hash)
            return slot;
    }
}

static bool make_room(struct repeats *repeats)
{
    struct repeats roomy = {.slot_count = repeats->slot_count ? repeats->slot_count : FIRST_SLOTS,
                            .kept_mask = repeats->kept_mask};
    if (roomy.slot_count < MOST_SLOTS)
        roomy.slot_count *= 2;
    else
        roomy.kept_mask = roomy.kept_mask * 2 + 1;
    roomy.slots = calloc(roomy.slot_count, sizeof *roomy.slots);
    if (!roomy.slots)
        return false;
    for (size_t at = 0; at < repeats->slot_count; at++) {
        const struct repeated old = repeats->slots[at];
        if (old.count && !(old.hash & roomy.kept_mask)) {
            *slot_for(&roomy, old.hash) = old;
            roomy.used++;
        }
    }
    free(repeats->slots);
    *repeats = roomy;
    return true;
}

bool repeats_add(struct repeats *repeats, uint64_t hash, double chance, uint64_t count,
                 uint64_t *so_far)
{
    *so_far = 0;
    if (repeats->used * 4 >= repeats->slot_count * 3 && !make_room(repeats))
        return false;
    if (hash & repeats->kept_mask)
        return true;
    struct repeated *slot = slot_for(repeats, hash);
    repeats->used += !slot->count;
    *so_far = slot->count + count;
    *slot = (struct repeated){hash, *so_far < UINT32_MAX ? (uint32_t)*so_far : UINT32_MAX,
                              (float)chance};
    return true;
}

void repeats_expect(const struct repeats *repeats, uint64_t hash)
{
    if (repeats->slots && !(hash & repeats->kept_mask))
        __builtin_prefetch(&repeats->slots[(hash >> 32) & (repeats->slot_count - 1)]);
}

void repeats_free(struct repeats *repeats)
{
    free(repeats->slots);
    *repeats = (struct repeats){0};
}

struct repeat_test repeats_test(const struct repeats *repeats, uint64_t rows)
{
    struct repeat_test test = {0};
    for (size_t at = 0; at < repeats->slot_count; at++) {
        const struct repeated *slot = &repeats->slots[at];
        const double mean = (double)rows * (slot->chance + SEED_COLLISION);
        if (slot->count && mean < RARE) {
            test.observed += slot->count - 1;
            test.expected += mean / -expm1(-mean) - 1; /* given that it came at all */
        }
    }
    test.p = fmax(
        poisson_at_least((uint64_t)ceil((double)test.observed / SPREAD), test.expected / SPREAD),
        P_FLOOR);
    return test;
}
