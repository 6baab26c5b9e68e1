/* What a container or statue is made with. No field shows it, but a replay needs its draws. */
#ifndef GEN_NETHACK_GRANT_CONTENTS_H
#define GEN_NETHACK_GRANT_CONTENTS_H

#include "gen/nethack/grant/item.h"

/* Does nothing for other objects, or on exploring dice. */
void item_fill(const struct world *world, struct dice *dice, const struct item *item);

#endif
