/* Lets chance flow through a chain in floating point: quick, for steering a search and for
 * statistics. */
#ifndef GEN_MARKOV_FLOW_H
#define GEN_MARKOV_FLOW_H

#include "gen/markov/order.h"

/* The caller owns the arrays. */
struct markov_flow {
    /* By node: the chance that starts there. Afterwards it is 0, except in a loop that ran out of
     * work before the chance had left it. */
    double *waiting;
    double *visits; /* by node: what passed through is added; may be NULL */
    double *exits;  /* by exit: what arrived is added; may be NULL */
    double unexplored,
        unsettled; /* what stopped at an unexplored node, or in such a loop, is added */
    uint64_t work; /* edges followed are added */
};

void markov_flow(const struct markov *chain, const struct markov_order *order,
                 struct markov_flow *flow);

#endif
