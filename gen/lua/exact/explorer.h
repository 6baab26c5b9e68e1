/* Builds a model's chain, node by node.
 *
 * A call of one of the model's functions is worked out once for each state in which it starts, as a
 * chain of its own, and is then one step of its caller's. */
#ifndef GEN_LUA_EXACT_EXPLORER_H
#define GEN_LUA_EXACT_EXPLORER_H

#include "gen/lua/exact/stepper.h"
#include "gen/markov/solve.h"

struct explorer {
    struct stepper stepper;
    struct effort effort;
    struct map calls;            /* of pointers to chains, by the state in which they start */
    struct model_chain **solved; /* the calls' chains, each after those that it uses */
    size_t solved_count, solved_capacity;
    struct model_chain *whole;
    uint32_t nesting;
    uint64_t checked_work;
};

/* The explorer starts as {.effort}. This finds the start of `whole`. Free the explorer even if it
 * fails. */
bool explorer_start(struct explorer *explorer, const struct lua_program *program,
                    const struct option_values *options, bool solves_calls, struct error *error);
void explorer_free(struct explorer *explorer);

/* Finds where each option of a node leads. */
bool explorer_expand(struct explorer *explorer, struct model_chain *chain, uint32_t node,
                     struct error *error);

/* markov_order_find, with an error for a loop that has no way out. Free the order even if this
 * fails. */
bool explorer_order(const struct explorer *explorer, const struct model_chain *chain,
                    struct markov_order *order, struct error *error);

#endif
