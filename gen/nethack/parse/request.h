/* What a wish asks for besides the object: its count, sign and adjectives. */
#ifndef GEN_NETHACK_PARSE_REQUEST_H
#define GEN_NETHACK_PARSE_REQUEST_H

#include "gen/nethack/data/world.h"
#include "gen/nethack/parse/words.h"

enum want {
    WANT_BLESSED = 1 << 0,
    WANT_UNCURSED = 1 << 1,
    WANT_CURSED = 1 << 2,
    WANT_ERODEPROOF = 1 << 3,
    WANT_LIT = 1 << 4,
    WANT_BLANK = 1 << 5,
    WANT_POISONED = 1 << 6,
    WANT_TRAPPED = 1 << 7,
    WANT_UNTRAPPED = 1 << 8,
    WANT_LOCKED = 1 << 9,
    WANT_UNLOCKED = 1 << 10,
    WANT_BROKEN = 1 << 11,
    WANT_DOORLESS = 1 << 12,
    WANT_GREASED = 1 << 13,
    WANT_ZOMBIFYING = 1 << 14,
    WANT_PARTLY_EATEN = 1 << 15,
    WANT_HISTORIC = 1 << 16,
    WANT_DILUTED = 1 << 17,
    WANT_EMPTY = 1 << 18,
    WANT_SPINACH = 1 << 19,
    WANT_FAKE = 1 << 20,

    WANT_BEATITUDE = WANT_BLESSED | WANT_UNCURSED | WANT_CURSED,
    WANT_LOCK = WANT_LOCKED | WANT_UNLOCKED | WANT_BROKEN,
};

enum glob_size { GLOB_UNSIZED, GLOB_SMALL, GLOB_MEDIUM, GLOB_LARGE, GLOB_VERY_LARGE };

enum { NAME_LIMIT = 62 };

struct request {
    uint32_t wants;
    uint32_t spoken;      /* also those that a later word took back */
    int32_t count;        /* 0 or less leaves the count that the object is made with */
    int32_t spoken_count; /* a count that 3.6 drops, as it does for globs */
    bool counted;         /* the wish has a number or a plural */
    bool count_from_plural;

    int32_t sign;    /* of a +N or (N); 0 if there is neither */
    int32_t amount;  /* its size, within the game's limit */
    int64_t typed;   /* the number as it was typed, with its sign */
    bool as_charges; /* it came in brackets */
    bool with_recharges;
    uint32_t recharges; /* within the game's limit */
    int32_t typed_recharges;

    uint32_t emphasis; /* 1 for a "very" and 2 for a "thoroughly" that no word has used up */
    uint32_t eroded, eroded2;
    enum glob_size glob_size;
    /* Each "wet" or "moist" draws as it is read. Bit i is set if the i-th is "wet". */
    uint32_t damp_words;
    uint64_t wet_words;

    int32_t monster;
    enum gender gender;
    int32_t tin_style; /* or NONE */

    bool named;
    char name[NAME_LIMIT + 1];
};

/* Sets some wants, after clearing others. */
void request_want(struct request *request, uint32_t wants, uint32_t in_place_of);

/* Reads the words before the object's name, and returns the rest. It may edit the text. NULL means
 * that the game would never finish reading. */
char *request_read_adjectives(struct request *request, enum nethack_edition edition, char *text);

/* Reads a "(3)", "(1:3)" or "(lit)", and takes it out of the text. */
void request_read_brackets(struct request *request, enum nethack_edition edition, char *text);

/* Offers every adjective of a version, each with its closing space. */
void request_offer_adjectives(struct nearest *nearest, enum nethack_edition edition);

/* The fruit's name is matched against the wish as typed, which only a few adjectives may open. If
 * it matches, they and the count replace those read before. */
bool request_read_fruit(struct request *request, char *text);

#endif
