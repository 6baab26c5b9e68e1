#include "analysis/wish/advice.h"

#include <stdlib.h>
#include <string.h>

#include "gen/engine/distribution.h"
#include "gen/engine/explore.h"
#include "gen/nethack/wish_row.h"

/* Nothing larger is ever granted, gold aside. */
enum { LARGEST_ENCHANTMENT = 10, LARGEST_COUNT = 20 };

struct number_trial {
    struct plan plan; /* a copy, whose number is varied */
    enum ask ask;
    struct item item;
    int32_t floor;
    mpq_t mean, term;
    mpq_t reach; /* the chance of `floor` or more */
};

static void roll(void *context, struct dice *dice, struct row *row)
{
    struct number_trial *trial = context;
    (void)row;
    wish_grant(&trial->plan, dice, &trial->item);
}

static int32_t trial_number(const struct number_trial *trial)
{
    if (trial->ask == ASK_ARTIFACT)
        return trial->item.result == RESULT_GRANTED ? 1 : 0;
    return trial->ask == ASK_COUNT ? trial->item.quantity : trial->item.spe;
}

static bool add_to_mean(void *context, const struct outcome *outcome, struct error *error)
{
    struct number_trial *trial = context;
    (void)error;
    const int32_t number = trial_number(trial);
    if (number >= trial->floor)
        mpq_add(trial->reach, trial->reach, outcome->probability);
    fraction_set_integer(trial->term, number);
    mpq_mul(trial->term, trial->term, outcome->probability);
    mpq_add(trial->mean, trial->mean, trial->term);
    return true;
}

static bool measure(struct number_trial *trial, struct error *error)
{
    const enum wish_field field = trial->ask == ASK_ARTIFACT ? FIELD_RESULT
                                  : trial->ask == ASK_COUNT  ? FIELD_QUANTITY
                                                             : FIELD_SPE;
    mpq_set_ui(trial->mean, 0, 1);
    mpq_set_ui(trial->reach, 0, 1);
    return explore_branches(roll, FIELD_BIT(field), add_to_mean, trial, error);
}

static struct number_trial *trial_new(const struct plan *plan, enum ask ask)
{
    struct number_trial *trial = calloc(1, sizeof *trial);
    if (!trial)
        return NULL;
    trial->plan = *plan;
    trial->ask = ask;
    mpq_inits(trial->mean, trial->term, trial->reach, NULL);
    return trial;
}

static void trial_free(struct number_trial *trial)
{
    mpq_clears(trial->mean, trial->term, trial->reach, NULL);
    free(trial);
}

static void set_number(struct number_trial *trial, int32_t number)
{
    for (size_t at = 0; at < trial->plan.reading_count; at++) {
        struct request *request = &trial->plan.readings[at].request;
        if (trial->ask == ASK_COUNT)
            request->count = number;
        else if (trial->ask == ASK_CHARGES)
            request->sign = 0;
        else
            request->typed = request->amount = number;
    }
}

/* How many numbers there are to try, from 1. Asking for less is taken to be deliberate where the
 * game would grant any number. */
static int32_t numbers_to_try(const struct plan *plan, enum ask ask)
{
    const struct reading *reading = &plan->readings[0];
    const int32_t example = reading_example(reading);
    if (plan->world.hero.wizard || example == NONE || reading->target == TARGET_GOLD)
        return 0;
    const bool enchantable = takes_enchantment(&plan->world, example);
    if (ask == ASK_COUNT)
        return reading->request.count > 0 ? LARGEST_COUNT : 0;
    if (ask == ASK_CHARGES)
        return enchantable ? 0 : 1;
    return enchantable && reading->request.sign > 0 ? LARGEST_ENCHANTMENT : 0;
}

static bool weigh_risk(struct number_trial *trial, const struct plan *plan,
                       struct better_number *better, struct error *error)
{
    const struct request *request = &plan->readings[0].request;
    const int32_t asked = trial->ask == ASK_COUNT ? request->count : request->amount;
    trial->floor = better->floor = asked < better->number ? asked : better->number;
    set_number(trial, better->number);
    if (!measure(trial, error))
        return false;
    better->reach = fraction_value(trial->reach);
    trial->plan = *plan;
    if (!measure(trial, error))
        return false;
    better->reach_as_asked = fraction_value(trial->reach);
    return true;
}

bool wish_find_better(const struct plan *plan, enum ask ask, struct better_number *better,
                      struct error *error)
{
    *better = (struct better_number){0};
    const int32_t last = numbers_to_try(plan, ask);
    if (!last)
        return true;
    struct number_trial *trial = trial_new(plan, ask);
    if (!trial)
        return FAIL_MEMORY(error);
    mpq_t best;
    mpq_init(best);
    bool ok = measure(trial, error);
    mpq_set(best, trial->mean);
    better->mean_as_asked = fraction_value(best);
    for (int32_t number = 1; ok && number <= last; number++) {
        set_number(trial, number);
        ok = measure(trial, error);
        if (ok && mpq_cmp(trial->mean, best) > 0) {
            mpq_set(best, trial->mean);
            better->found = true;
            better->number = number;
        }
    }
    better->mean = fraction_value(best);
    if (ok && better->found && ask != ASK_CHARGES)
        ok = weigh_risk(trial, plan, better, error);
    mpq_clear(best);
    trial_free(trial);
    return ok;
}

bool wish_artifact_odds(const struct plan *plan, int32_t others, mpq_ptr chance,
                        struct error *error)
{
    struct number_trial *trial = trial_new(plan, ASK_ARTIFACT);
    if (!trial)
        return FAIL_MEMORY(error);
    trial->plan.world.hero.artifacts = others;
    const bool ok = measure(trial, error);
    mpq_set(chance, trial->mean);
    trial_free(trial);
    return ok;
}

const struct role *wish_quest_owner(const struct artifact *artifact)
{
    for (const struct role *role = roles; role->name; role++)
        if (strcmp(role->quest_artifact, artifact->name) == 0)
            return role;
    return NULL;
}
