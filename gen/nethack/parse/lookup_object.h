/* Which objects, artifacts and novels answer to some words. */
#ifndef GEN_NETHACK_PARSE_LOOKUP_OBJECT_H
#define GEN_NETHACK_PARSE_LOOKUP_OBJECT_H

#include "gen/nethack/data/world.h"

enum { MOST_CANDIDATES = 24 };

enum candidacy {
    BY_NAME,       /* this object, in every game */
    BY_APPEARANCE, /* whichever object is dealt this one's appearance */
    BY_COLOR,      /* this gem, in the games where it has one of `colors` */
};

struct candidate {
    int32_t object;
    enum candidacy how;
    uint32_t colors;
};

/* The objects that answer to some words. */
struct matches {
    struct candidate candidates[MOST_CANDIDATES];
    size_t count;
    uint32_t bonus;  /* added to each one's weight */
    bool shuffled;   /* they differ from game to game */
    bool may_miss;   /* in some games there are none */
    bool overflowed; /* the game crashes while it looks */
};

struct matches lookup_objects(const struct world *world, const char *text, enum object_class class,
                              uint32_t bonus);

/* The object that an alias stands for, or NONE. */
int32_t lookup_alias(const struct world *world, const char *text, enum object_class class,
                     bool *overflowed);

/* These return NULL if there is none. */
const struct artifact *lookup_artifact(const struct world *world, const char *text);
const char *lookup_novel(const struct world *world, const char *text);

#endif
