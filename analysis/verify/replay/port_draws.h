/* Reads a port's draws, and gives them to a model as its dice. */
#ifndef ANALYSIS_VERIFY_REPLAY_PORT_DRAWS_H
#define ANALYSIS_VERIFY_REPLAY_PORT_DRAWS_H

#include "analysis/verify/replay/rule_marks.h"
#include "gen/engine/fair_dice.h"

struct port_draw {
    uint64_t bound, value;
};

enum { MOST_ASIDE_DRAWS = 64 };

/* Starts as {0}, and can be used again and again. Free `list` at the end. */
struct port_draws {
    struct dice dice;
    struct port_draw *list;
    size_t count, capacity;
    struct rule_marks *touched; /* may be NULL */

    /* Of the last run. Once the model asks for a draw that the port did not make, the two have
     * parted, and fair dice finish the run. */
    size_t used;
    bool has_parted;

    /* The rest is private. */
    struct port_draw asides[MOST_ASIDE_DRAWS];
    size_t aside_count, asides_used;
    struct fair_dice fair;
};

/* Reads "bound:value ...". */
bool port_draws_read(struct port_draws *draws, const char *text, struct error *error);

/* The draws from their start, as dice. */
struct dice *port_draws_rewind(struct port_draws *draws);

/* Whether the last run made just these draws. */
static inline bool port_draws_all_used(const struct port_draws *draws)
{
    return !draws->has_parted && draws->used == draws->count;
}

/* A port does not print what was drawn aside. This moves on to the next way in which that may have
 * gone, after a run. False when there is no other, and the first is back. */
bool port_draws_next_asides(struct port_draws *draws);

#endif
