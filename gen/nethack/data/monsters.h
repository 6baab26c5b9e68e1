/* What corpses, statues, figurines, eggs and tins need to know about each monster. */
#ifndef GEN_NETHACK_DATA_MONSTERS_H
#define GEN_NETHACK_DATA_MONSTERS_H

#include "gen/nethack/rules/edition.h"

enum monster_trait {
    UNIQUE = 1 << 0,
    NO_CORPSE = 1 << 1,
    NO_MEAT = 1 << 2,
    NO_FIGURINE = 1 << 3,
    HUMAN = 1 << 4,
    WERE = 1 << 5,
    TINY = 1 << 6, /* its statue hides no book */
    ALL_MALE = 1 << 7,
    ALL_FEMALE = 1 << 8,
    NEUTER = 1 << 9,
    RIDER = 1 << 10,
    TROLL = 1 << 11,
    NEVER_ROTS = 1 << 12,
    KEEPS_IN_TINS = 1 << 13,
    LAYS_EGGS = 1 << 14,
    COMMON_EGG = 1 << 15, /* has eggs without the breeder roll */
    RARE_EGG = 1 << 16,   /* has eggs only if it wins the breeder roll */
};

struct monster {
    const char *name;
    /* Both are left out for a monster that is never picked at random outside Gehennom. */
    uint8_t frequency[NETHACK_EDITIONS], difficulty[NETHACK_EDITIONS];
    uint32_t traits;
    const char *male, *female; /* its other names in 5.0 */
    const char *adult;         /* whose egg it hatches from */
    const char *body;          /* the corpse that an undead monster leaves */
    const char *role;          /* the corpse that a wish for a quest guardian's gives */
    enum availability only;
};

extern const struct monster monster_facts[];
extern const size_t monster_fact_count;

#endif
