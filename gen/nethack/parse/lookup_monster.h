/* Which monster some words begin with: an alias, else the longest name, else a rank's title. */
#ifndef GEN_NETHACK_PARSE_LOOKUP_MONSTER_H
#define GEN_NETHACK_PARSE_LOOKUP_MONSTER_H

#include "gen/nethack/data/vocabulary.h"
#include "gen/nethack/data/world.h"

struct monster_match {
    int32_t monster; /* or NONE */
    size_t length;   /* how far the game then moves on, which in 3.6 may be past the end */
};

/* The monster whose name the text begins with. A name can also set the gender. */
struct monster_match lookup_monster(const struct world *world, const char *text,
                                    enum gender *gender);

#endif
