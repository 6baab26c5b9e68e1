/* Counts how often outputs come again, in bounded memory. A weak RNG repeats itself. */
#ifndef ANALYSIS_VERIFY_BATTERY_REPEATS_H
#define ANALYSIS_VERIFY_BATTERY_REPEATS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A faithful port may seed each output with a random 32-bit number. */
#define SEED_COLLISION 0x1p-32

/* Starts as {0}. When it fills up, it keeps only the outputs whose hash ends in one more zero bit;
 * so its counts stay exact, and do not depend on the order of the rows. */
struct repeats {
    struct repeated *slots;
    size_t slot_count, used;
    uint64_t kept_mask;
};

/* `*so_far` is the output's count, or 0 if it is not kept. False if memory ran out. */
bool repeats_add(struct repeats *repeats, uint64_t hash, double chance, uint64_t count,
                 uint64_t *so_far);

/* Starts to fetch the memory that an output will soon need. */
void repeats_expect(const struct repeats *repeats, uint64_t hash);
void repeats_free(struct repeats *repeats);

/* Among outputs too rare to be expected twice in `rows`: repeats seen, and expected. */
struct repeat_test {
    uint64_t observed;
    double expected, p;
};

struct repeat_test repeats_test(const struct repeats *repeats, uint64_t rows);

#endif
