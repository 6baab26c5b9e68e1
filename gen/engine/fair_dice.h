/* Dice with no quirks of seeding: a stand-in for the ideal dice that exact odds assume. */
#ifndef GEN_ENGINE_FAIR_DICE_H
#define GEN_ENGINE_FAIR_DICE_H

#include "gen/engine/dice.h"
#include "gen/engine/rng.h"

struct fair_dice {
    struct dice dice;
    struct pcg32 pcg;
};

struct fair_dice fair_dice_seeded(uint64_t seed);

/* Half of their draws are the lowest or the highest, where a model keeps its rare cases. They show
 * what can happen, and nothing of how often. */
struct fair_dice leaning_dice_seeded(uint64_t seed);

#endif
