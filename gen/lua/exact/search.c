/* No test can tell an endless state space from one with a long, unlikely tail. So the likely states
 * come first, and then the rest get a fixed amount of work. If that does not finish them, they are
 * dropped. The amounts are counted and not timed, so every machine that has the time gives the same
 * answer. */
#include "gen/lua/exact/search.h"

#include <stdlib.h>
#include <string.h>

#include "gen/markov/flow.h"

#define FIRST_CUTOFF 1e-13
#define AIMED_REMAINDER (LARGEST_REMAINDER / 2)

/* The unlikely states get this much work, plus a multiple of what the likely ones took. */
enum { LEAST_TAIL_WORK = 250000, TAIL_WORK_FACTOR = 10 };

/* Where it takes little work, states are kept down to this chance. The remainder is then too small
 * to touch any digit of the chances that matter. */
#define DEEP_CUTOFF 1e-32
enum { MOST_DEEP_WORK = 100000 };

struct state_search {
    struct space_builder *builder;
    struct state_space *space;
    double *chances; /* by node: about how much reaches it */
    size_t count, capacity;
    uint64_t most_work;
    bool stops_at_overflow;
    size_t kept_edges; /* these and their exits stay, even if the rest are dropped */
    uint32_t kept_exits;
};

static bool cover_new_nodes(struct state_search *search)
{
    const size_t count = search->space->markov.node_count;
    if (!array_reserve(&search->chances, &search->capacity, count + 1, sizeof(double)))
        return false;
    for (; search->count < count; search->count++)
        search->chances[search->count] = 0;
    return true;
}

static bool is_explored(const struct state_search *search, uint32_t node)
{
    return search->space->markov.nodes[node].first_edge != MARKOV_UNEXPLORED;
}

static bool all_are_explored(const struct state_search *search)
{
    for (uint32_t node = search->space->markov.node_count; node-- > 0;)
        if (!is_explored(search, node))
            return false;
    return true;
}

static bool may_go_on(const struct state_search *search)
{
    const struct stepper *stepper = &search->builder->stepper;
    return stepper->work < search->most_work &&
           (!search->stops_at_overflow || !stepper->instance.sandbox.overflow_line);
}

static bool explore_likely(struct state_search *search, double cutoff, struct error *error)
{
    const struct markov *markov = &search->space->markov;
    for (uint32_t node = 0; node < markov->node_count && may_go_on(search); node++) {
        const double chance = search->chances[node];
        if (is_explored(search, node) || chance < cutoff)
            continue;
        if (!builder_expand(search->builder, search->space, node, error))
            return false;
        if (!cover_new_nodes(search))
            return FAIL_MEMORY(error);
        const struct markov_node *explored = &markov->nodes[node];
        for (uint32_t option = 0; option < explored->step->count; option++) {
            const uint32_t place = markov->edges[explored->first_edge + option];
            if (place < MARKOV_EXIT)
                search->chances[place] += chance * markov_chance(explored->step, option);
        }
    }
    return true;
}

/* Works out the nodes' chances afresh. */
static bool estimate(struct state_search *search, struct markov_flow *flow, struct error *error)
{
    const struct markov *markov = &search->space->markov;
    struct markov_order order = {0};
    *flow = (struct markov_flow){.waiting = calloc(search->count + 1, sizeof(double)),
                                 .visits = search->chances};
    if (!flow->waiting)
        return FAIL_MEMORY(error);
    const bool ok = builder_order(search->builder, search->space, &order, error);
    if (ok) {
        memset(search->chances, 0, search->count * sizeof(double));
        flow->waiting[markov->start] = 1;
        markov_flow(markov, &order, flow);
    }
    markov_order_free(&order);
    free(flow->waiting);
    return ok && effort_allows(&search->builder->effort, 0, error);
}

static bool explore_until_little_is_left(struct state_search *search, struct error *error)
{
    for (double cutoff = FIRST_CUTOFF;;) {
        struct markov_flow flow;
        if (!explore_likely(search, cutoff, error))
            return false;
        if (all_are_explored(search))
            return true;
        if (!estimate(search, &flow, error))
            return false;
        if (flow.unexplored + flow.unsettled <= AIMED_REMAINDER)
            return true;
        /* Where a loop is too slow to settle, the chances after it are far too low. */
        cutoff *= flow.unsettled > AIMED_REMAINDER ? 1e-40 : 0.1;
    }
}

static void keep_so_far(struct state_search *search)
{
    search->kept_edges = search->space->edge_count;
    search->kept_exits = search->space->markov.exit_count;
}

static void drop_the_rest(struct state_search *search)
{
    struct markov *markov = &search->space->markov;
    for (uint32_t node = 0; node < markov->node_count; node++)
        if (markov->nodes[node].first_edge >= search->kept_edges)
            markov->nodes[node].first_edge = MARKOV_UNEXPLORED;
    markov->exit_count = search->kept_exits;
}

static bool explore_tail(struct state_search *search, struct error *error)
{
    const uint64_t work = search->builder->stepper.work;
    search->most_work = MOST_DEEP_WORK;
    if (!explore_likely(search, DEEP_CUTOFF, error))
        return false;
    if (may_go_on(search))
        keep_so_far(search);
    search->most_work = LEAST_TAIL_WORK + TAIL_WORK_FACTOR * work;
    return explore_likely(search, 0, error);
}

/* A number that wraps round in the tail would make a model seem to end, as when a pot that doubles
 * comes to 0. So the tail is then dropped. */
static bool try_to_finish(struct state_search *search, enum search_end *end, struct error *error)
{
    struct stepper *stepper = &search->builder->stepper;
    uint32_t *overflow_line = &stepper->instance.sandbox.overflow_line;
    keep_so_far(search);
    search->stops_at_overflow = !*overflow_line;
    const bool ok = explore_tail(search, error);
    if (!ok && (!error_is_out_of_reach(error) || stepper->has_diverged))
        return false;
    const bool has_overflowed = search->stops_at_overflow && *overflow_line;
    *end = SEARCH_FINISHED;
    if (ok && !has_overflowed && all_are_explored(search))
        return true;
    *end = !ok && error->kind == ERROR_OUT_OF_TIME ? SEARCH_OUT_OF_TIME : SEARCH_CUT_SHORT;
    if (has_overflowed)
        *overflow_line = 0;
    drop_the_rest(search);
    return true;
}

bool search_states(struct space_builder *builder, enum search_end *end, struct error *error)
{
    struct state_search search = {
        .builder = builder, .space = builder->whole, .most_work = UINT64_MAX};
    bool ok = cover_new_nodes(&search) || FAIL_MEMORY(error);
    if (ok && search.count)
        search.chances[0] = 1;
    ok = ok && explore_until_little_is_left(&search, error) && try_to_finish(&search, end, error);
    free(search.chances);
    return ok;
}
