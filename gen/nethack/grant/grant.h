/* Hears each request of a wish in the game's order, and notes the rule that decided it. */
#ifndef GEN_NETHACK_GRANT_GRANT_H
#define GEN_NETHACK_GRANT_GRANT_H

#include "gen/nethack/grant/item.h"

/* Rolls a whole wish. */
void wish_grant(const struct plan *plan, struct dice *dice, struct item *item);

/* The weight of one whole glob. */
uint32_t glob_weight(enum glob_size size);

#endif
