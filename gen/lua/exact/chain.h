/* The Markov chain of a whole model, or of one call of one of its functions, with the way back to
 * each of its states. */
#ifndef GEN_LUA_EXACT_CHAIN_H
#define GEN_LUA_EXACT_CHAIN_H

#include "base/map.h"
#include "gen/lua/model/dice_call.h"

/* What happens at a node: a roll, or a whole call whose own chain has been solved. */
struct model_step {
    struct call_odds odds; /* first, so that a node's step leads back here */
    uint32_t number;       /* among the explorer's steps */
    const struct rule *rule;
    enum call_form form;
    const struct model_chain *call; /* NULL for a roll. Its exits are the options */
};

/* The edge by which a place was first reached. */
struct origin {
    uint32_t node; /* MARKOV_UNEXPLORED for the start */
    uint32_t option;
};

struct node_facts {
    struct origin origin;
    uint32_t shape; /* MARKOV_UNEXPLORED if its state could not be read */
    uint32_t line;
    /* Where its roll goes straight into a sum: the rest of the state there, else MARKOV_UNEXPLORED.
     */
    uint32_t rest;
    uint64_t scale, offset;
};

struct shape_facts {
    uint32_t first_node, outermost;
};

/* One thing to do at a draw, on the way to a state. */
struct move {
    const struct model_chain *chain; /* write the numbers of this chain's node; NULL to answer */
    int64_t value;                   /* that node, or the answer */
};

struct route {
    struct move *moves;
    size_t count, capacity;
};

/* A node's key is this, then its state's numbers. */
struct node_key {
    uint32_t shape, step;
};

struct model_chain {
    struct markov markov;
    struct node_facts *facts;
    struct map shapes; /* of struct shape_facts */
    struct map nodes;  /* its keys alone */
    struct map exits;  /* of struct origin */
    struct map rests;  /* of the number of nodes with each */
    struct map sums;   /* of places, by rest and sum */
    size_t edge_count, edge_capacity, node_capacity, fact_capacity;

    /* While it is explored. */
    struct route route; /* starts with the way into the call */
    size_t entry_moves;
    uint32_t frames_outside; /* 1 for the whole model: the one that calls its draw function */
    uint32_t routine;
    uint64_t work;
    size_t bytes;
    bool is_abandoned;

    struct model_step *summary; /* for a call, once it is solved */
};

static inline const struct model_step *chain_step(const struct model_chain *chain, uint32_t node)
{
    return (const struct model_step *)chain->markov.nodes[node].step;
}

/* NULL if memory ran out. */
struct model_chain *chain_new(void);
void chain_free(struct model_chain *chain);

/* These add to a route, and are false if memory ran out: the way from the chain's start to a node,
 * and the way along one of a node's edges. */
bool route_to_node(struct route *route, const struct model_chain *chain, uint32_t node);
bool route_along_edge(struct route *route, const struct model_chain *chain, struct origin edge);

#endif
