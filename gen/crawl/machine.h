/* The name generator as a state machine that takes one draw at a time. This is the one model:
 * replay steps it, and the Markov chain and the fast table are both built by stepping it. */
#ifndef GEN_CRAWL_MACHINE_H
#define GEN_CRAWL_MACHINE_H

#include "gen/crawl/rules.h"

enum { NAME_DONE = CRAWL_RULES };

/* All that the rest of a name depends on. It has no padding, so it can be a key. */
struct crawl_state {
    uint8_t rule; /* the rule that draws next, or NAME_DONE */
    uint8_t target, length;
    char last;   /* a vowel, ' ', or 'b' for any consonant */
    char before; /* ' ', 'b', or 'a' for anything else */
    bool spaced;
    bool starts_step; /* the next draw begins one of the 150 steps */
};

struct crawl_step {
    struct crawl_state next;
    char letters[4]; /* added to the name, in lower case */
};

#define CRAWL_START ((struct crawl_state){.rule = BASE_LENGTH})

struct crawl_step crawl_advance(const struct crawl *crawl, struct crawl_state state,
                                uint32_t value);

/* What follows when the steps run out. */
struct crawl_state crawl_cut_short(struct crawl_state state);

/* Whether the letter that follows `previous` is a capital; `previous` is 0 at the start. */
bool crawl_is_capital(const struct crawl *crawl, char previous);

#endif
