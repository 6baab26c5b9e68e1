/* What the steps of granting a wish share. */
#ifndef GEN_NETHACK_GRANT_GRANTING_H
#define GEN_NETHACK_GRANT_GRANTING_H

#include "gen/nethack/grant/item.h"

struct granting {
    const struct world *world;
    const struct request *request;
    struct dice *dice;
    struct item *item;
    enum object_kind kind;
    enum object_class class;
    bool unlucky; /* Luck is negative, and this is not wizard mode */
};

static inline bool wants(const struct granting *granting, uint32_t want)
{
    return (granting->request->wants & want) != 0;
}

static inline bool is(const struct granting *granting, uint32_t traits)
{
    return object_is(granting->world, granting->item->object, traits);
}

#endif
