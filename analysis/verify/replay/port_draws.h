/* Reads a port's draws, and gives them to a model as its dice. */
#ifndef ANALYSIS_VERIFY_REPLAY_PORT_DRAWS_H
#define ANALYSIS_VERIFY_REPLAY_PORT_DRAWS_H

#include "analysis/verify/replay/rule_marks.h"
#include "gen/engine/fed_dice.h"

struct port_draw {
    uint64_t bound, value;
};

enum { MOST_ASIDE_DRAWS = 64 };

/* Starts as {0}, and can be used again and again. Free `list` at the end. */
struct port_draws {
    struct fed_dice fed;
    struct port_draw *list;
    size_t count, capacity;
    struct rule_marks *touched; /* may be NULL */
    size_t used;                /* by the last run */

    /* The rest is private. */
    struct port_draw asides[MOST_ASIDE_DRAWS];
    size_t aside_count, asides_used;
};

/* Reads "bound:value ...". */
bool port_draws_read(struct port_draws *draws, const char *text, struct error *error);

/* The draws from their start, as dice. */
struct dice *port_draws_rewind(struct port_draws *draws);

/* Whether the last run made just these draws. */
static inline bool port_draws_all_used(const struct port_draws *draws)
{
    return !fed_dice_parted(&draws->fed) && draws->used == draws->count;
}

/* A port does not print what was drawn aside. This moves on to the next way in which that may have
 * gone, after a run. False when there is no other, and the first is back. */
bool port_draws_next_asides(struct port_draws *draws);

#endif
