/* A new object, as the game makes it before any request is heard. */
#ifndef GEN_NETHACK_GRANT_CREATE_H
#define GEN_NETHACK_GRANT_CREATE_H

#include "gen/nethack/grant/item.h"

/* Gives item->object its state, and makes the draws for what is inside it. */
void item_create(const struct world *world, struct dice *dice, struct item *item);

#endif
