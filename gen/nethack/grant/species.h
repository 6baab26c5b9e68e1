/* The monster of a corpse, statue, figurine, egg or tin. */
#ifndef GEN_NETHACK_GRANT_SPECIES_H
#define GEN_NETHACK_GRANT_SPECIES_H

#include "gen/nethack/grant/item.h"

/* A random monster for the depth and the hero's level. */
int32_t species_wandering(const struct world *world, struct dice *dice);

/* The random monster of a new corpse, statue, figurine, egg or tin; NONE for some eggs and tins. */
int32_t species_for(const struct world *world, struct dice *dice, enum object_kind kind);

/* The draws for when a corpse rots or an egg hatches, made each time that it gets a monster. */
void species_start_timer(const struct world *world, struct dice *dice, struct item *item);

/* Gives the item the monster that was wished for, if it can take it. */
void species_grant(const struct world *world, struct dice *dice, struct item *item);

/* The spe for a monster that has one gender or none; EITHER_GENDER for any other. */
int32_t species_fixed_gender(const struct world *world, int32_t monster);

/* The gender of a wished corpse, statue or figurine in 5.0, as its spe. */
int32_t species_gender(const struct world *world, struct dice *dice, const struct request *request);

#endif
