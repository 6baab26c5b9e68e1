/* Splits a chain into its strongly connected components, called groups here: sets of nodes that can
 * all reach each other. The groups are in topological order, so chance flows only to later ones. */
#ifndef GEN_MARKOV_ORDER_H
#define GEN_MARKOV_ORDER_H

#include "gen/markov/markov.h"

struct markov_group {
    uint32_t first, count; /* in `nodes` */
    bool loops;
};

struct markov_order {
    uint32_t *nodes;    /* those that the start leads to */
    uint32_t *group_of; /* by node: a number that the nodes of a group share */
    struct markov_group *groups;
    size_t group_count;
    uint32_t trap; /* a node of a loop that has no way out, or MARKOV_UNEXPLORED */
};

/* False if memory ran out. Free the order either way. */
bool markov_order_find(const struct markov *chain, struct markov_order *order);
void markov_order_free(struct markov_order *order);

#endif
