/* The state that an object is made with. Anything inside it is drawn between the two halves. */
#ifndef GEN_NETHACK_GRANT_STATE_H
#define GEN_NETHACK_GRANT_STATE_H

#include "gen/nethack/grant/item.h"

/* Its count, beatitude, enchantment or charges, and its monster. */
void item_begin(const struct world *world, struct dice *dice, struct item *item);

/* Its wear, its monster's gender, and its timer. */
void item_finish(const struct world *world, struct dice *dice, struct item *item);

#endif
