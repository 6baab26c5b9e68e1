/* Roles, artifacts and novels. */
#ifndef GEN_NETHACK_DATA_LORE_H
#define GEN_NETHACK_DATA_LORE_H

#include "gen/nethack/rules/edition.h"

enum { RANKS = 9, ARTIFACT_COUNT = 33, NOVEL_COUNT = 41 };

struct role {
    const char *name;
    const char *quest_artifact;
    const char *monster[NETHACK_EDITIONS];
    const char *female_monster;  /* where 3.6 has one */
    const char *ranks[RANKS][2]; /* the title, and any female form */
};

struct artifact {
    const char *name;
    const char *object[NETHACK_EDITIONS];
    bool venomous; /* always poisoned in 5.0 */
    bool random;   /* an ordinary object may be made as this one */
    int32_t bonus; /* what 5.0 then adds to its enchantment */
};

/* Ends with a NULL name. */
extern const struct role roles[];
extern const struct artifact artifacts[ARTIFACT_COUNT];
extern const char *const novels[NOVEL_COUNT];

#endif
