#include "gen/crawl/usage.h"

#include <stdlib.h>

#include "gen/crawl/name_odds.h"

struct relay {
    const struct rule *rule;
    usage_sink *sink;
    void *context;
    struct error *error;
    mpq_t per_part; /* the steps expected from the node, over STEP_PARTS */
    mpq_t times;
};

static bool relay_way(void *context, const struct crawl_way *way)
{
    struct relay *relay = context;
    struct decision decision = {.rule = relay->rule, .option = way->step.next.target};
    bool used = relay->rule == &crawl_rules[TARGET_LENGTH] &&
                way->decisions[0].rule == &crawl_rules[BASE_LENGTH];
    for (size_t at = 0; at < way->count; at++) {
        if (way->decisions[at].rule == relay->rule) {
            decision = way->decisions[at];
            used = true;
        }
    }
    if (!used)
        return true;
    fraction_set_ratio(relay->times, way->parts, 1);
    mpq_mul(relay->times, relay->times, relay->per_part);
    return relay->sink(relay->context, &decision, relay->times, relay->error);
}

static bool relay_draws(const struct crawl *crawl, struct relay *relay)
{
    const struct crawl_graph *graph = crawl->graph;
    struct crawl_flow flow = {0};
    mpq_t attempts;
    mpq_init(attempts);
    bool ok = crawl_retry_factor(crawl, attempts, relay->error) &&
              crawl_flow_from_start(&flow, graph, relay->error);
    for (size_t node = 0; ok && node < graph->node_count; node++) {
        if (graph->nodes[node].state.rule == NAME_DONE)
            continue;
        mpq_set_ui(relay->per_part, 0, 1);
        for (size_t spaces = 0; spaces < MOST_WORDS; spaces++)
            mpq_add(relay->per_part, relay->per_part, flow.mass[node][spaces]);
        fraction_set_ratio(relay->times, 1, graph->nodes[node].leaving_parts);
        mpq_mul(relay->times, relay->times, attempts);
        mpq_mul(relay->per_part, relay->per_part, relay->times);
        ok = crawl_ways(crawl, graph->nodes[node].state, relay_way, relay);
    }
    crawl_flow_free(&flow);
    mpq_clear(attempts);
    return ok;
}

/* One step for every unfinished name. The weights are whole numbers over a power of STEP_PARTS.
 * Later nodes go first, so that what arrives at a node is not moved again in the same step. */
static void take_step(const struct crawl_graph *graph, mpz_t *weights)
{
    mpz_t factor;
    mpz_init(factor);
    for (size_t place = graph->node_count; place-- > 0;) {
        const uint32_t index = graph->order[place];
        const struct crawl_node *node = &graph->nodes[index];
        const struct crawl_move *end = crawl_moves_from(graph, node, MOST_TOKENS);
        if (!mpz_sgn(weights[index]))
            continue;
        uint64_t parts = 0;
        for (const struct crawl_move *move = crawl_moves_from(graph, node, 0); move < end; move++) {
            parts += move->parts;
            if (move + 1 < end && move[1].to == move->to)
                continue;
            whole_set_count(factor, parts);
            if (graph->nodes[move->to].state.starts_step)
                mpz_addmul(weights[move->to], weights[index], factor);
            parts = 0;
        }
        whole_set_count(factor, STEP_PARTS - node->leaving_parts);
        mpz_mul(weights[index], weights[index], factor);
    }
    mpz_clear(factor);
}

/* The odds of each length at which the steps run out, for one attempt at a name. */
static bool relay_step_cap(const struct crawl *crawl, struct relay *relay)
{
    const struct crawl_graph *graph = crawl->graph;
    mpz_t *weights = malloc(graph->node_count * sizeof *weights);
    if (!weights)
        return FAIL_MEMORY(relay->error);
    for (size_t node = 0; node < graph->node_count; node++)
        mpz_init_set_ui(weights[node], node == 0);
    /* Leaving the start counts as a step only for Jiyva, whose J it places. */
    const uint32_t moves = MOST_STEPS + (crawl->kind != KIND_JIYVA);
    for (uint32_t move = 0; move < moves; move++)
        take_step(graph, weights);

    mpq_ptr uncapped = relay->per_part;
    mpq_set_ui(uncapped, 1, 1);
    bool ok = true;
    for (int32_t length = NAME_ROOM; ok && length >= 0; length--) {
        mpq_set_ui(relay->times, 0, 1);
        for (size_t node = 0; node < graph->node_count; node++)
            if (graph->nodes[node].state.length == length)
                mpz_add(mpq_numref(relay->times), mpq_numref(relay->times), weights[node]);
        whole_set_count(mpq_denref(relay->times), STEP_PARTS);
        mpz_pow_ui(mpq_denref(relay->times), mpq_denref(relay->times), moves);
        mpq_canonicalize(relay->times);
        mpq_sub(uncapped, uncapped, relay->times);
        mpq_srcptr times = length ? relay->times : uncapped;
        const struct decision decision = {.rule = relay->rule, .option = length};
        ok = !mpq_sgn(times) || relay->sink(relay->context, &decision, times, relay->error);
    }
    for (size_t node = 0; node < graph->node_count; node++)
        mpz_clear(weights[node]);
    free(weights);
    return ok;
}

bool crawl_usage(const struct model *model, const struct rule *rule, usage_sink *sink,
                 void *context, struct error *error)
{
    const ptrdiff_t index = rule - crawl_rules;
    if (index >= CRAWL_DRAWS && index != TARGET_LENGTH && index != STEP_CAP)
        return FAIL(error, "the rule %s has no odds of its own", rule->name);
    struct relay relay = {.rule = rule, .sink = sink, .context = context, .error = error};
    mpq_inits(relay.per_part, relay.times, NULL);
    const bool ok = (index == STEP_CAP ? relay_step_cap : relay_draws)(model->game, &relay);
    mpq_clears(relay.per_part, relay.times, NULL);
    return ok;
}
