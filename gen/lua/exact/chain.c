#include "gen/lua/exact/chain.h"

#include <stdlib.h>

struct model_chain *chain_new(void)
{
    struct model_chain *chain = calloc(1, sizeof *chain);
    if (chain) {
        chain->shapes = MAP_OF(struct shape_facts);
        chain->exits = MAP_OF(struct origin);
        chain->rests = MAP_OF(uint32_t);
        chain->sums = MAP_OF(uint32_t);
    }
    return chain;
}

void chain_free(struct model_chain *chain)
{
    if (!chain)
        return;
    struct map *maps[] = {&chain->shapes, &chain->nodes, &chain->exits, &chain->rests,
                          &chain->sums};
    for (size_t at = 0; at < COUNT_OF(maps); at++)
        map_free(maps[at]);
    free(chain->markov.nodes);
    free(chain->markov.edges);
    free(chain->facts);
    free(chain->route.moves);
    free(chain);
}

static bool add_move(struct route *route, struct move move)
{
    if (route->count == route->capacity &&
        !array_reserve(&route->moves, &route->capacity, route->count + 1, sizeof move))
        return false;
    route->moves[route->count++] = move;
    return true;
}

static bool add_edge_backwards(struct route *route, const struct model_chain *chain,
                               struct origin edge);

/* A node is reached by going to the first node of its shape, and writing its numbers there. So even
 * a state deep in a loop is a few moves away. */
static bool add_node_backwards(struct route *route, const struct model_chain *chain, uint32_t node)
{
    for (;;) {
        const uint32_t shape = chain->facts[node].shape;
        const uint32_t first =
            shape == MARKOV_UNEXPLORED
                ? node
                : ((struct shape_facts *)map_value(&chain->shapes, shape))->first_node;
        if (first != node && !add_move(route, (struct move){chain, node}))
            return false;
        const struct origin origin = chain->facts[first].origin;
        if (origin.node == MARKOV_UNEXPLORED)
            return true;
        if (!add_edge_backwards(route, chain, origin))
            return false;
        node = origin.node;
    }
}

static bool add_edge_backwards(struct route *route, const struct model_chain *chain,
                               struct origin edge)
{
    const struct model_step *step = chain_step(chain, edge.node);
    if (!step->call)
        return add_move(route, (struct move){NULL, call_odds_result(&step->odds, edge.option)});
    const struct origin *last = map_value(&step->call->exits, edge.option);
    return add_edge_backwards(route, step->call, *last) &&
           add_node_backwards(route, step->call, last->node);
}

static bool turn_round(struct route *route, size_t first)
{
    for (size_t last = route->count; first + 1 < last; first++) {
        const struct move move = route->moves[first];
        route->moves[first] = route->moves[--last];
        route->moves[last] = move;
    }
    return true;
}

bool route_to_node(struct route *route, const struct model_chain *chain, uint32_t node)
{
    const size_t first = route->count;
    return add_node_backwards(route, chain, node) && turn_round(route, first);
}

bool route_along_edge(struct route *route, const struct model_chain *chain, struct origin edge)
{
    const size_t first = route->count;
    return add_edge_backwards(route, chain, edge) && turn_round(route, first);
}
