/* Tarjan's strongly connected components (1972), with a stack of its own, since chains are deep. */
#include "gen/markov/order.h"

#include <stdlib.h>

#define UNSEEN 0
#define PLACED UINT32_MAX

/* A frame of the depth-first search. */
struct descent {
    uint32_t node;
    uint32_t option; /* the next edge to follow */
    uint32_t number; /* the node's, in the order of discovery */
};

struct group_search {
    const struct markov *chain;
    struct markov_order *order;
    uint32_t *lowest;  /* by node: the least number that it is known to reach */
    uint32_t *waiting; /* a stack of the nodes that have no group yet */
    struct descent *path;
    uint32_t waiting_count, depth, numbered;
    uint32_t unplaced; /* groups are found last first, so `nodes` fills from its end */
    size_t group_capacity;
};

static void descend(struct group_search *search, uint32_t node)
{
    search->lowest[node] = ++search->numbered;
    search->waiting[search->waiting_count++] = node;
    search->path[search->depth++] = (struct descent){node, 0, search->numbered};
}

static int compare_nodes(const void *left, const void *right)
{
    const uint32_t one = *(const uint32_t *)left;
    const uint32_t other = *(const uint32_t *)right;
    return (one > other) - (one < other);
}

static bool close_group(struct group_search *search, uint32_t root)
{
    struct markov_order *order = search->order;
    if (!array_reserve(&order->groups, &search->group_capacity, order->group_count + 1,
                       sizeof *order->groups))
        return false;
    struct markov_group group = {0};
    uint32_t node;
    do {
        node = search->waiting[--search->waiting_count];
        search->lowest[node] = PLACED;
        order->group_of[node] = (uint32_t)order->group_count;
        order->nodes[--search->unplaced] = node;
        group.count++;
    } while (node != root);
    group.first = search->unplaced;
    /* Nodes are numbered as the model comes to them, so in that order most edges within a loop
     * point forward too. */
    if (group.count > 1)
        qsort(order->nodes + group.first, group.count, sizeof *order->nodes, compare_nodes);

    bool has_way_out = false;
    for (uint32_t at = group.first; at < group.first + group.count; at++) {
        const struct markov_node *member = &search->chain->nodes[order->nodes[at]];
        for (uint32_t option = 0; option < markov_edge_count(member); option++) {
            const uint32_t place = search->chain->edges[member->first_edge + option];
            if (place < MARKOV_EXIT && order->group_of[place] == order->group_count)
                group.loops = true;
            else
                has_way_out = true;
        }
    }
    if (group.loops && !has_way_out)
        order->trap = order->nodes[group.first];
    order->groups[order->group_count++] = group;
    return true;
}

static bool search_from_start(struct group_search *search)
{
    const struct markov *chain = search->chain;
    if (chain->start < MARKOV_EXIT)
        descend(search, chain->start);
    while (search->depth) {
        struct descent *here = &search->path[search->depth - 1];
        const struct markov_node *node = &chain->nodes[here->node];
        if (here->option == markov_edge_count(node)) {
            search->depth--;
            if (search->lowest[here->node] == here->number && !close_group(search, here->node))
                return false;
            continue;
        }
        const uint32_t place = chain->edges[node->first_edge + here->option];
        if (place < MARKOV_EXIT && search->lowest[place] == UNSEEN) {
            descend(search, place);
            continue;
        }
        if (place < MARKOV_EXIT && search->lowest[place] < search->lowest[here->node])
            search->lowest[here->node] = search->lowest[place];
        here->option++;
    }
    return true;
}

bool markov_order_find(const struct markov *chain, struct markov_order *order)
{
    const size_t room = (size_t)chain->node_count + 1;
    *order = (struct markov_order){.nodes = calloc(room, sizeof(uint32_t)),
                                   .group_of = calloc(room, sizeof(uint32_t)),
                                   .trap = MARKOV_UNEXPLORED};
    struct group_search search = {.chain = chain,
                                  .order = order,
                                  .lowest = calloc(room, sizeof(uint32_t)),
                                  .waiting = calloc(room, sizeof(uint32_t)),
                                  .path = calloc(room, sizeof(struct descent)),
                                  .unplaced = chain->node_count};
    const bool ok = order->nodes && order->group_of && search.lowest && search.waiting &&
                    search.path && search_from_start(&search);
    for (size_t at = 0; ok && at < order->group_count / 2; at++) {
        const struct markov_group group = order->groups[at];
        order->groups[at] = order->groups[order->group_count - 1 - at];
        order->groups[order->group_count - 1 - at] = group;
    }
    free(search.lowest);
    free(search.waiting);
    free(search.path);
    return ok;
}

void markov_order_free(struct markov_order *order)
{
    free(order->nodes);
    free(order->group_of);
    free(order->groups);
    *order = (struct markov_order){0};
}
