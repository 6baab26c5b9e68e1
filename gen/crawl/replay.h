/* Draws one name, a draw at a time, on any dice; and Crawl's own dice. */
#ifndef GEN_CRAWL_REPLAY_H
#define GEN_CRAWL_REPLAY_H

#include "gen/crawl/rules.h"

/* Crawl's PCG as it stands before a name's first draw. */
static inline struct pcg32 crawl_pcg(const struct crawl *crawl, uint32_t seed)
{
    if (crawl->dice == STREAM_DICE)
        return pcg32_seeded(crawl->game_seed, seed);
    struct pcg32 pcg = {.state = seed, .increment = (UINT64_C(1) << 61) - 1};
    const uint32_t first = pcg32_next(&pcg);
    pcg.increment = (pcg.increment ^ first) | 1;
    return pcg;
}

/* The signed dice widen a word to 64 bits before they take its remainder. That is the same as first
 * taking this much from a word whose top bit is set. */
uint32_t crawl_sign_shift(const struct crawl *crawl, enum crawl_rule rule);

/* Doubles give the exact quotient of 32-bit numbers, and unlike integers they divide in vectors. A
 * bound of 1 counts as 2 to keep the quotient in range; the last line takes the remainder to 0. */
static inline uint32_t crawl_remainder(uint32_t word, uint32_t sign_shift, uint32_t bound)
{
    const uint32_t shifted = word - (word >> 31) * sign_shift;
    const uint32_t divisor = bound + (bound == 1);
    const uint32_t quotient = (uint32_t)(int32_t)((double)shifted / (int32_t)divisor);
    return (shifted - quotient * divisor) * (bound != 1);
}

void crawl_seed(struct seeded_dice *dice, uint64_t seed);
void crawl_draw(const struct model *model, struct dice *dice, struct row *row);

#endif
