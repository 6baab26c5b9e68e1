/* From a reading, a class or a family to one object. */
#ifndef GEN_NETHACK_GRANT_PICK_H
#define GEN_NETHACK_GRANT_PICK_H

#include "gen/nethack/grant/item.h"

/* Sets the item's reading and the object that it comes to, or NONE. */
void pick_wished_object(const struct plan *plan, struct dice *dice, struct item *item);

/* The option of such a pick is the object's number, in the low bits for RULE_SHUFFLED_PICK. */
int32_t pick_from_class(const struct world *world, struct dice *dice, struct span class);
int32_t pick_from_family(const struct world *world, struct dice *dice, struct span family);

#endif
