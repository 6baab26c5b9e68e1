#include "gen/rng.h"

enum { LANES = 8 };

static inline void scramble(uint64_t lanes[LANES])
{
    static const uint8_t shifts[LANES] = {9, 9, 23, 15, 14, 20, 17, 14};
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        uint64_t *behind = &lanes[(lane + 7) % LANES];
        lanes[lane] -= lanes[(lane + 4) % LANES];
        lanes[(lane + 5) % LANES] ^= lane % 2 ? *behind << shifts[lane] : *behind >> shifts[lane];
        *behind += lanes[lane];
    }
}

void isaac64_seed(struct isaac64 *isaac, uint64_t key)
{
    uint64_t lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        lanes[lane] = UINT64_C(0x9e3779b97f4a7c13);
    for (int warm_up = 0; warm_up < 4; warm_up++)
        scramble(lanes);

    /* The first pass absorbs the key, which is all zeros after its first word; the second absorbs
     * what the first one wrote. */
    lanes[0] += key;
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t *block = isaac->memory; block < isaac->memory + ISAAC64_WORDS;
             block += LANES) {
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++)
                lanes[lane] += pass ? block[lane] : 0;
            scramble(lanes);
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++)
                block[lane] = lanes[lane];
        }
    }
    isaac->accumulator = isaac->previous = isaac->round = 0;
    isaac->unread = 0;
}

static inline uint64_t barrel(uint64_t word, size_t step)
{
    switch (step % 4) {
    case 0:
        return ~(word ^ word << 21);
    case 1:
        return word ^ word >> 5;
    case 2:
        return word ^ word << 12;
    default:
        return word ^ word >> 33;
    }
}

void isaac64_refill(struct isaac64 *isaac)
{
    uint64_t *memory = isaac->memory;
    uint64_t accumulator = isaac->accumulator;
    uint64_t previous = isaac->previous + ++isaac->round;
#pragma GCC unroll 4
    for (size_t at = 0; at < ISAAC64_WORDS; at++) {
        const uint64_t old = memory[at];
        accumulator = barrel(accumulator, at) + memory[at ^ (ISAAC64_WORDS / 2)];
        const uint64_t fresh = memory[(old >> 3) % ISAAC64_WORDS] + accumulator + previous;
        memory[at] = fresh;
        previous = memory[(fresh >> 11) % ISAAC64_WORDS] + old;
        isaac->results[at] = previous;
    }
    isaac->accumulator = accumulator;
    isaac->previous = previous;
    isaac->unread = ISAAC64_WORDS;
}

#define JAVA_MULTIPLIER UINT64_C(0x5deece66d)
#define JAVA_MASK ((UINT64_C(1) << 48) - 1)

struct java_random java_random_seeded(uint64_t seed)
{
    return (struct java_random){(seed ^ JAVA_MULTIPLIER) & JAVA_MASK};
}

uint32_t java_random_below(struct java_random *java, uint32_t bound)
{
    for (;;) {
        java->state = (java->state * JAVA_MULTIPLIER + 11) & JAVA_MASK;
        const uint64_t bits = java->state >> 17;
        if ((bound & (bound - 1)) == 0)
            return (uint32_t)(bits * bound >> 31);
        const uint32_t value = (uint32_t)bits % bound;
        if (bits - value + bound <= UINT64_C(1) << 31)
            return value;
    }
}
