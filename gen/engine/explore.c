/* The branches form a tree, walked depth first like an odometer: run the model, replaying the
 * choices on the stack and taking the first option of any new one; then advance the deepest choice
 * that has options left, and run it again. */
#include "gen/engine/explore.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "gen/engine/probe.h"

enum { DEEPEST = 512, MOST_SUMMED_OUT = 4096, RUNS_BEFORE_ESTIMATE = 200000 };
#define MOST_RUNS UINT64_C(40000000)

struct result_odds {
    int32_t result;
    mpq_t probability;
};

/* A choice on the stack. Its options are `results` for a retry, else `weights`. */
struct fork {
    uint32_t index;
    bool even;
    uint32_t *weights;
    size_t weight_capacity;
    struct result_odds *results;
    size_t result_count;
    mpq_t reach; /* the probability of all choices up to and including this one */
};

struct walk {
    struct dice dice;
    field_set fields;
    size_t depth;    /* choices on the stack */
    size_t replayed; /* choices met in this run */
    size_t settled;  /* choices whose `reach` is up to date */
    size_t ready;    /* forks that have been initialised */
    size_t summed;   /* draws summed out in this run */
    bool at_random;  /* a new choice takes any option, and not the first */
    bool failed;
    struct error error;
    struct pcg32 chance; /* for the picks that must only let the model come to an end */
    mpq_t one;
    struct decision path[DEEPEST];
    struct fork forks[DEEPEST];
};

static void fail(struct walk *walk, enum error_kind kind, const char *message)
{
    if (!walk->failed)
        error_set_kind(&walk->error, kind, "%s", message);
    walk->failed = true;
}

static void fail_for_memory(struct walk *walk)
{
    fail(walk, ERROR_MEMORY, "out of memory");
}

static void fail_as_unsteady(struct walk *walk)
{
    fail(walk, ERROR_MODEL, UNSTEADY_MODEL);
}

static struct walk *walk_start(field_set fields);

static void drop_results(struct fork *fork)
{
    for (size_t at = 0; at < fork->result_count; at++)
        mpq_clear(fork->results[at].probability);
    free(fork->results);
    fork->results = NULL;
    fork->result_count = 0;
}

static void walk_free(struct walk *walk)
{
    for (size_t at = 0; at < walk->ready; at++) {
        drop_results(&walk->forks[at]);
        free(walk->forks[at].weights);
        mpq_clear(walk->forks[at].reach);
    }
    mpq_clear(walk->one);
    free(walk);
}

/* Moves a fork to its first possible option from `index` on; false if there is none. */
static bool take_option(struct fork *fork, struct decision *decision, uint32_t index)
{
    while (index < decision->options && !fork->results && !fork->even && !fork->weights[index])
        index++;
    if (index >= decision->options)
        return false;
    fork->index = index;
    if (fork->results) {
        decision->option = fork->results[index].result;
        decision->chance = mpq_get_d(fork->results[index].probability);
    } else {
        decision->option = (int32_t)index;
        decision->weight = fork->even ? 1 : fork->weights[index];
        decision->chance = (double)decision->weight / decision->bound;
    }
    return true;
}

static struct fork *next_fork(struct walk *walk)
{
    if (walk->depth == DEEPEST)
        fail(walk, ERROR_TOO_BIG, "it makes too many draws for exact odds");
    if (walk->failed)
        return NULL;
    struct fork *fork = &walk->forks[walk->depth];
    if (walk->depth == walk->ready) {
        *fork = (struct fork){0};
        mpq_init(fork->reach);
        walk->ready++;
    }
    drop_results(fork);
    return fork;
}

static int32_t push(struct walk *walk, struct decision decision)
{
    struct fork *fork = &walk->forks[walk->depth];
    const uint32_t first =
        walk->at_random
            ? dice_any_option(&walk->chance, fork->even || fork->results ? NULL : fork->weights,
                              decision.options)
            : 0;
    if (!take_option(fork, &decision, first)) {
        fail(walk, ERROR_MODEL, "a draw has no possible result");
        return 0;
    }
    walk->path[walk->depth++] = decision;
    walk->replayed++;
    return decision.option;
}

static bool summed_out(const struct walk *walk, const struct rule *rule)
{
    return !rule_affects(rule, walk->fields);
}

/* This draw cannot change the wanted fields, so any one option will do, as long as the model comes
 * to an end. The likeliest usually ends a loop; after many draws, options are picked at random. */
static uint32_t sum_out(struct walk *walk, const uint32_t *weights, uint32_t count)
{
    if (++walk->summed > MOST_SUMMED_OUT)
        return dice_any_option(&walk->chance, weights, count);
    uint32_t best = 0;
    for (uint32_t at = 1; weights && at < count; at++)
        if (weights[at] >= weights[best])
            best = at;
    return best;
}

static uint32_t choose(struct dice *dice, const struct rule *rule, const uint32_t *weights,
                       uint32_t count, uint32_t total, bool threshold)
{
    struct walk *walk = (struct walk *)dice;
    if (summed_out(walk, rule))
        return sum_out(walk, weights, count);
    if (!walk->failed && walk->replayed < walk->depth) {
        const struct decision *made = &walk->path[walk->replayed++];
        if (made->rule == rule && made->options == count && made->bound == total &&
            made->weight == (weights ? weights[made->option] : 1))
            return (uint32_t)made->option;
        fail_as_unsteady(walk);
    }

    struct fork *fork = next_fork(walk);
    if (fork && weights &&
        !array_reserve(&fork->weights, &fork->weight_capacity, count, sizeof *weights))
        fail_for_memory(walk);
    /* A failed walk is thrown away, but the model must still come to an end. */
    if (!fork || walk->failed)
        return dice_any_option(&walk->chance, weights, count);
    fork->even = !weights;
    if (weights)
        memcpy(fork->weights, weights, count * sizeof *weights);
    const struct decision decision = {
        .rule = rule, .bound = total, .options = count, .threshold = threshold};
    return (uint32_t)push(walk, decision);
}

static mpq_srcptr path_probability(struct walk *walk)
{
    for (; walk->settled < walk->depth; walk->settled++) {
        struct fork *fork = &walk->forks[walk->settled];
        const struct decision *decision = &walk->path[walk->settled];
        if (fork->results) {
            mpq_set(fork->reach, fork->results[fork->index].probability);
        } else {
            mpq_set_ui(fork->reach, decision->weight, decision->bound);
            if (decision->weight != 1)
                mpq_canonicalize(fork->reach);
        }
        if (walk->settled)
            mpq_mul(fork->reach, fork->reach, fork[-1].reach);
    }
    return walk->depth ? walk->forks[walk->depth - 1].reach : walk->one;
}

/* Whether the run that just ended met every choice on the stack. */
static bool run_is_sound(struct walk *walk)
{
    if (walk->replayed < walk->depth)
        fail_as_unsteady(walk);
    walk->replayed = walk->summed = 0;
    return !walk->failed;
}

/* Sets up the next run; false after the last. */
static bool advance(struct walk *walk)
{
    for (; walk->depth; walk->depth--) {
        const size_t last = walk->depth - 1;
        struct fork *fork = &walk->forks[last];
        const uint32_t weight = walk->path[last].weight;
        if (!take_option(fork, &walk->path[last], fork->index + 1))
            continue;
        /* An option with the same weight as the one before it has the same reach. */
        const bool same_reach = !fork->results && weight == walk->path[last].weight;
        if (walk->settled > last)
            walk->settled = same_reach ? last + 1 : last;
        return true;
    }
    return false;
}

/* The odds of one attempt's results, in the order in which they first come. */
struct attempt_odds {
    struct fork *fork;
    size_t capacity;
    struct map places;
};

/* NULL if memory ran out. */
static mpq_ptr odds_of_result(struct attempt_odds *odds, int32_t result)
{
    struct fork *fork = odds->fork;
    bool added;
    size_t *place = map_insert(&odds->places, &result, sizeof result, &added);
    if (!place ||
        !array_reserve(&fork->results, &odds->capacity, odds->places.count, sizeof *fork->results))
        return NULL;
    if (added) {
        *place = fork->result_count++;
        fork->results[*place].result = result;
        mpq_init(fork->results[*place].probability);
    }
    return fork->results[*place].probability;
}

/* Adds up the odds of one attempt's results in fork->results, whose first entry is for -1. */
static void tally_attempt(struct walk *outer, struct fork *fork, dice_attempt *attempt,
                          const void *context)
{
    struct walk *walk = walk_start(outer->fields);
    if (!walk) {
        fail_for_memory(outer);
        return;
    }
    struct attempt_odds odds = {.fork = fork, .places = MAP_OF(size_t)};
    mpq_ptr sum = odds_of_result(&odds, -1);
    for (bool more = sum; more; more = advance(walk)) {
        sum = odds_of_result(&odds, attempt(&walk->dice, context));
        if (!sum || !run_is_sound(walk))
            break;
        mpq_add(sum, sum, path_probability(walk));
    }
    if (!sum)
        fail_for_memory(outer);
    if (walk->failed)
        fail(outer, walk->error.kind, walk->error.message);
    map_free(&odds.places);
    walk_free(walk);
}

/* With a chance q of missing, a result's odds grow by 1 + q + ... + q^(tries - 1), and q^tries is
 * left for giving up. */
static void repeat_attempt(struct fork *fork, uint32_t tries)
{
    mpq_ptr miss = fork->results[0].probability;
    if (mpq_cmp_ui(miss, 1, 1) == 0)
        return;
    mpq_t hit, growth;
    mpq_inits(hit, growth, NULL);
    mpq_set_ui(growth, 1, 1);
    mpq_sub(hit, growth, miss);
    if (tries == DICE_FOREVER) {
        mpq_set_ui(miss, 0, 1);
    } else {
        mpz_pow_ui(mpq_numref(miss), mpq_numref(miss), tries);
        mpz_pow_ui(mpq_denref(miss), mpq_denref(miss), tries);
    }
    mpq_sub(growth, growth, miss);
    mpq_div(growth, growth, hit);
    for (size_t at = 1; at < fork->result_count; at++)
        mpq_mul(fork->results[at].probability, fork->results[at].probability, growth);
    mpq_clears(hit, growth, NULL);

    if (mpq_sgn(miss) == 0) {
        mpq_clear(miss);
        memmove(fork->results, fork->results + 1, --fork->result_count * sizeof *fork->results);
    }
}

static int32_t retry(struct dice *dice, const struct rule *rule, dice_attempt *attempt,
                     const void *context, uint32_t tries)
{
    struct walk *walk = (struct walk *)dice;
    if (!walk->failed && walk->replayed < walk->depth) {
        const struct decision *made = &walk->path[walk->replayed++];
        if (made->rule == rule && !made->bound)
            return made->option;
        fail_as_unsteady(walk);
    }
    struct fork *fork = next_fork(walk);
    if (fork)
        tally_attempt(walk, fork, attempt, context);
    if (!fork || walk->failed)
        return dice_try(dice, attempt, context, tries);
    assert(fork->results);
    repeat_attempt(fork, tries);
    if (summed_out(walk, rule)) {
        while (fork->result_count > 1) {
            mpq_clear(fork->results[--fork->result_count - 1].probability);
            fork->results[fork->result_count - 1] = fork->results[fork->result_count];
        }
        mpq_set_ui(fork->results[0].probability, 1, 1);
    }
    return push(walk, (struct decision){.rule = rule, .options = (uint32_t)fork->result_count});
}

static struct walk *walk_start(field_set fields)
{
    static const struct dice_explorer explorer = {.choose = choose, .retry = retry};
    struct walk *walk = malloc(sizeof *walk);
    if (!walk)
        return NULL;
    memset(walk, 0, offsetof(struct walk, path));
    walk->dice.explorer = &explorer;
    walk->fields = fields;
    walk->chance = pcg32_seeded(1, 1);
    mpq_init(walk->one);
    mpq_set_ui(walk->one, 1, 1);
    return walk;
}

/* What is walked: a model, or else a roll. */
struct walked {
    const struct model *model;
    explore_run *run;
    outcome_sink *sink;
    void *context;
    const struct progress *progress;
};

static bool run_once(const struct walked *walked, struct walk *walk, struct row *row)
{
    struct error error;
    if (walked->run)
        walked->run(walked->context, &walk->dice, row);
    else if (!model_roll(walked->model, &walk->dice, row, &error))
        fail(walk, error.kind, error.message);
    return run_is_sound(walk);
}

static double possible_options(const struct fork *fork, const struct decision *decision)
{
    uint32_t count = decision->options;
    for (uint32_t at = 0; !fork->results && !fork->even && at < decision->options; at++)
        if (!fork->weights[at])
            count--;
    return count;
}

/* On a random path, the product of the numbers of options averages the number of branches (Knuth,
 * 1975). One such average may be far too high, so every one of several must be. Each takes many
 * paths, since nearly all the branches may lie behind a rare option. */
static bool surely_too_many(const struct walked *walked, field_set fields)
{
    enum { AVERAGES = 5, PATHS = 4000 };
    struct walk *walk = walk_start(fields);
    if (!walk)
        return false;
    walk->at_random = true;
    bool too_many = true;
    for (size_t average = 0; too_many && average < AVERAGES; average++) {
        double total = 0;
        struct row row;
        for (size_t path = 0; path < PATHS && run_once(walked, walk, &row); path++) {
            double branches = 1;
            for (; walk->depth; walk->depth--)
                branches *=
                    possible_options(&walk->forks[walk->depth - 1], &walk->path[walk->depth - 1]);
            total += branches;
        }
        too_many = total / PATHS > 1.2 * MOST_RUNS;
    }
    walk_free(walk);
    return too_many;
}

static bool explore(const struct walked *walked, field_set fields, struct error *error)
{
    struct walk *walk = walk_start(fields);
    if (!walk)
        return FAIL_MEMORY(error);
    struct row row;
    bool ok = true;
    for (uint64_t runs = 1; run_once(walked, walk, &row); runs++) {
        if (runs > MOST_RUNS || (runs == RUNS_BEFORE_ESTIMATE && surely_too_many(walked, fields))) {
            fail(walk, ERROR_TOO_BIG,
                 "it has too many branches for exact odds; ask for fewer fields");
            break;
        }
        const struct outcome outcome = {&row, path_probability(walk), walk->path, walk->depth};
        ok = progress_may_go_on(walked->progress, error) &&
             walked->sink(walked->context, &outcome, error);
        if (!ok || !advance(walk))
            break;
    }
    if (walk->failed) {
        *error = walk->error;
        ok = walked->model && FAIL_IN(error, "%s", walked->model->generator->name);
    }
    walk_free(walk);
    return ok;
}

bool explore_branches(explore_run *run, field_set fields, outcome_sink *sink, void *context,
                      struct error *error)
{
    return explore(&(struct walked){.run = run, .sink = sink, .context = context}, fields, error);
}

bool explore_outcomes(const struct model *model, const struct exact_request *request,
                      outcome_sink *sink, void *context, struct error *error)
{
    const struct walked walked = {
        .model = model, .sink = sink, .context = context, .progress = request->progress};
    return probe_model(model, request->fields, error) && explore(&walked, request->fields, error);
}
