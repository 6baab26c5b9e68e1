#include "gen/engine/fair_dice.h"

#include "base/map.h"

static uint32_t below(struct dice *dice, const struct rule *rule, uint64_t bound)
{
    (void)rule;
    struct pcg32 *pcg = &((struct fair_dice *)dice)->pcg;
    return bound > UINT32_MAX ? pcg32_next(pcg) : pcg32_below(pcg, (uint32_t)bound);
}

struct fair_dice fair_dice_seeded(uint64_t seed)
{
    return (struct fair_dice){{.below = below, .ignores_rules = true},
                              pcg32_seeded(hash_bytes(&seed, sizeof seed), seed)};
}

static uint32_t leaning_below(struct dice *dice, const struct rule *rule, uint64_t bound)
{
    const uint32_t way = below(dice, rule, 4);
    if (way < 2)
        return way ? 0 : (uint32_t)(bound - 1);
    return below(dice, rule, bound);
}

struct fair_dice leaning_dice_seeded(uint64_t seed)
{
    struct fair_dice leaning = fair_dice_seeded(seed);
    leaning.dice.below = leaning_below;
    return leaning;
}
