/* What the options of NetHack's picks mean. */
#ifndef GEN_NETHACK_LABELS_H
#define GEN_NETHACK_LABELS_H

#include "gen/nethack/data/world.h"

/* NULL if the decision's option is just a number. The label may be put in `room`. */
const char *world_label(const struct world *world, const struct decision *decision,
                        struct phrase *room);

#endif
