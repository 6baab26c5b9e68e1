/* Seeded dice on the RNGs that several games share. */
#ifndef GEN_ENGINE_SEEDED_DICE_H
#define GEN_ENGINE_SEEDED_DICE_H

#include "gen/engine/generator.h"

/* Each draw is one pcg32_below. */
void pcg_dice_start(struct seeded_dice *dice, struct pcg32 pcg);

/* For a game that is written in Java: new Random(seed), and nextInt(bound) for each draw. */
void java_dice_seed(struct seeded_dice *dice, uint64_t seed);

#endif
