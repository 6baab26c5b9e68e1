#include "gen/lua/exact/explorer.h"

#include <stdlib.h>
#include <string.h>

/* A call that takes more work than this may have no end, so its function is explored in place. So
 * is one whose calls hardly ever start alike. */
enum { MOST_CALL_WORK = 100000, MOST_NESTING = 300, CALLS_ON_TRIAL = 400, MOST_SUMS = 1000000 };
enum { WORK_BETWEEN_CHECKS = 256, SUM_BYTES = 100, CHAIN_BYTES = 4000, KNOWN_SUMS_A_UNIT = 32 };

static const struct origin from_start = {MARKOV_UNEXPLORED, 0};

bool explorer_order(const struct explorer *explorer, const struct model_chain *chain,
                    struct markov_order *order, struct error *error)
{
    if (!markov_order_find(&chain->markov, order))
        return FAIL_MEMORY(error);
    if (order->trap == MARKOV_UNEXPLORED)
        return true;
    error_set_kind(error, ERROR_MODEL,
                   "a loop here may never end: it can reach a state from which no roll leads out");
    return blame_model_line(error, explorer->stepper.instance.sandbox.path,
                            chain->facts[order->trap].line);
}

static bool summarise(struct explorer *explorer, struct model_chain *chain, struct error *error)
{
    const uint32_t count = chain->markov.exit_count;
    struct markov_order order = {0};
    struct model_step *step = stepper_add_step(&explorer->stepper);
    mpq_t *odds = fractions_new(count);
    const bool ok =
        ((step && odds &&
          array_reserve(&explorer->solved, &explorer->solved_capacity, explorer->solved_count + 1,
                        sizeof(void *))) ||
         FAIL_MEMORY(error)) &&
        explorer_order(explorer, chain, &order, error) &&
        markov_solve(&chain->markov, &order, &(struct markov_solving){.effort = &explorer->effort},
                     odds, error) &&
        (markov_step_of_odds(&step->odds.step, odds, count) || FAIL_MEMORY(error));
    markov_order_free(&order);
    fractions_free(odds, count);
    if (!ok)
        return false;
    step->call = chain;
    chain->summary = step;
    explorer->solved[explorer->solved_count++] = chain;
    explorer->stepper.bytes +=
        CHAIN_BYTES + count * (mpz_size(step->odds.step.total) + 8) * sizeof(mp_limb_t);
    return true;
}

static bool reach(struct explorer *explorer, struct model_chain *chain, struct origin origin,
                  uint32_t *place, struct error *error);

/* Leaves the chain with a summary, or abandoned. */
static bool explore_call(struct explorer *explorer, struct model_chain *chain,
                         const struct route *way_in, struct error *error)
{
    const struct routine_record *record = &explorer->stepper.routines[chain->routine];
    if (!array_reserve(&chain->route.moves, &chain->route.capacity, way_in->count + 1,
                       sizeof *way_in->moves))
        return FAIL_MEMORY(error);
    if (way_in->count)
        memcpy(chain->route.moves, way_in->moves, way_in->count * sizeof *way_in->moves);
    chain->route.count = chain->entry_moves = way_in->count;
    explorer->nesting++;
    bool ok = reach(explorer, chain, from_start, &chain->markov.start, error);
    for (uint32_t node = 0; ok && node < chain->markov.node_count && !chain->is_abandoned; node++) {
        ok = explorer_expand(explorer, chain, node, error);
        if (record->is_inlined)
            chain->is_abandoned = true;
    }
    explorer->nesting--;
    free(chain->route.moves);
    chain->route = (struct route){0};
    return ok && (chain->is_abandoned || summarise(explorer, chain, error));
}

/* Gives the summary of the call that the stepper has just found, or NULL. */
static bool find_summary(struct explorer *explorer, const struct route *way_in,
                         const struct model_step **summary, struct error *error)
{
    struct stepper *stepper = &explorer->stepper;
    struct routine_record *record = &stepper->routines[stepper->call.routine];
    bool added;
    struct model_chain **known =
        map_insert(&explorer->calls, stepper->call.key.bytes, stepper->call.key.length, &added);
    if (!known)
        return FAIL_MEMORY(error);
    *summary = *known ? (*known)->summary : NULL;
    if (*summary) {
        record->reused++;
        return true;
    }
    /* A call that is known and has no summary is being explored: the function has called itself in
     * the same state. */
    if (!added || explorer->nesting == MOST_NESTING ||
        (record->solved >= CALLS_ON_TRIAL && record->reused < record->solved)) {
        record->is_inlined = true;
        return true;
    }

    struct model_chain *chain = *known = chain_new();
    if (!chain)
        return FAIL_MEMORY(error);
    stepper->bytes += stepper->call.key.length;
    chain->frames_outside = stepper->call.frames_outside;
    chain->routine = stepper->call.routine;
    if (!explore_call(explorer, chain, way_in, error))
        return false;
    *summary = chain->summary;
    record->solved++;
    if (chain->is_abandoned) {
        record->is_inlined = true;
        stepper->bytes -= chain->bytes;
        chain_free(chain);
        *known = NULL;
    }
    return true;
}

static bool keeps_within(struct explorer *explorer, struct error *error)
{
    /* One tick can be slow, if its instructions work on long strings. */
    if (explorer->stepper.work - explorer->checked_work < WORK_BETWEEN_CHECKS &&
        !explorer->stepper.instance.sandbox.ticks)
        return true;
    explorer->checked_work = explorer->stepper.work;
    return effort_allows(&explorer->effort, explorer->stepper.bytes, error);
}

/* Runs the chain's route. */
static bool reach(struct explorer *explorer, struct model_chain *chain, struct origin origin,
                  uint32_t *place, struct error *error)
{
    struct stepper *stepper = &explorer->stepper;
    if (!stepper_run(stepper, chain, origin, error))
        return false;
    *place = stepper->place;
    if (chain != explorer->whole && chain->work > MOST_CALL_WORK)
        chain->is_abandoned = true;
    if (!keeps_within(explorer, error))
        return false;
    if (!stepper->call.frames_outside)
        return true;
    const struct model_step *summary = NULL;
    if (!find_summary(explorer, &chain->route, &summary, error))
        return false;
    if (summary)
        chain->markov.nodes[*place].step = &summary->odds.step;
    return true;
}

static bool remember_sum(struct explorer *explorer, struct model_chain *chain,
                         const uint64_t key[2], uint32_t place)
{
    if (chain->sums.count == MOST_SUMS)
        return true;
    uint32_t *stored = map_insert(&chain->sums, key, 2 * sizeof *key, NULL);
    if (stored)
        *stored = place;
    chain->bytes += SUM_BYTES;
    explorer->stepper.bytes += SUM_BYTES;
    return stored;
}

bool explorer_expand(struct explorer *explorer, struct model_chain *chain, uint32_t node,
                     struct error *error)
{
    const struct model_step *step = chain_step(chain, node);
    const struct node_facts facts = chain->facts[node];
    const uint32_t count = step->odds.step.count;
    const size_t first = chain->edge_count;
    chain->bytes += count * sizeof(uint32_t);
    explorer->stepper.bytes += count * sizeof(uint32_t);
    explorer->stepper.work += count / KNOWN_SUMS_A_UNIT;
    chain->route.count = chain->entry_moves;
    if (!array_reserve(&chain->markov.edges, &chain->edge_capacity, first + count,
                       sizeof(uint32_t)) ||
        !route_to_node(&chain->route, chain, node))
        return FAIL_MEMORY(error);

    const size_t at_node = chain->route.count;
    const bool shares_sums =
        facts.rest != MARKOV_UNEXPLORED && *(uint32_t *)map_value(&chain->rests, facts.rest) > 1;
    for (uint32_t option = 0; option < count; option++) {
        uint32_t *place = &chain->markov.edges[first + option];
        const uint64_t sum[] = {facts.rest, shares_sums ? facts.scale * (uint64_t)call_odds_result(
                                                                            &step->odds, option) +
                                                              facts.offset
                                                        : 0};
        const uint32_t *known = shares_sums ? map_find(&chain->sums, sum, sizeof sum) : NULL;
        if (known) {
            *place = *known;
            continue;
        }
        const struct origin edge = {node, option};
        chain->route.count = at_node;
        if (!route_along_edge(&chain->route, chain, edge))
            return FAIL_MEMORY(error);
        if (!reach(explorer, chain, edge, place, error))
            return false;
        if (chain->is_abandoned)
            return true;
        if (shares_sums && !remember_sum(explorer, chain, sum, *place))
            return FAIL_MEMORY(error);
    }
    chain->markov.nodes[node].first_edge = (uint32_t)first;
    chain->edge_count += count;
    return keeps_within(explorer, error);
}

bool explorer_start(struct explorer *explorer, const struct lua_program *program,
                    const struct option_values *options, bool solves_calls, struct error *error)
{
    explorer->calls = MAP_OF(void *);
    explorer->whole = chain_new();
    if (!explorer->whole)
        return FAIL_MEMORY(error);
    if (!stepper_load(&explorer->stepper, program, options, error))
        return false;
    for (size_t at = 0; at < program->code.routine_count; at++)
        explorer->stepper.routines[at].is_inlined = !solves_calls;
    explorer->whole->frames_outside = 1;
    return reach(explorer, explorer->whole, from_start, &explorer->whole->markov.start, error);
}

void explorer_free(struct explorer *explorer)
{
    for (size_t at = 0; at < explorer->calls.count; at++)
        chain_free(*(struct model_chain **)map_value(&explorer->calls, at));
    map_free(&explorer->calls);
    free(explorer->solved);
    chain_free(explorer->whole);
    stepper_free(&explorer->stepper);
}
