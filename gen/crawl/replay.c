#include "gen/crawl/replay.h"

#include <string.h>

#include "gen/crawl/machine.h"
#include "gen/crawl/spelling.h"

#define WHOLE_WORD (UINT64_C(1) << 32)

uint32_t crawl_sign_shift(const struct crawl *crawl, enum crawl_rule rule)
{
    if (crawl->dice != SIGNED_REMAINDER_DICE ||
        (rule != VOWEL && rule != CONSONANT && rule != FINAL_CONSONANT))
        return 0;
    const uint32_t bound = crawl->draws[rule].bound;
    return bound - (uint32_t)((0 - WHOLE_WORD) % bound);
}

static uint32_t below(struct dice *dice, const struct rule *rule, uint64_t bound)
{
    struct seeded_dice *seeded = (struct seeded_dice *)dice;
    const struct crawl *crawl = seeded->model->game;
    if (rule == &crawl_rules[JIYVA_RETRY]) {
        const uint32_t seed = pcg32_next(&seeded->pcg);
        seeded->pcg = crawl_pcg(crawl, seed);
        return seed;
    }
    if (crawl->dice == STREAM_DICE)
        return pcg32_below(&seeded->pcg, (uint32_t)bound);
    const uint32_t sign_shift = crawl_sign_shift(crawl, (enum crawl_rule)(rule - crawl_rules));
    return crawl_remainder(pcg32_next(&seeded->pcg), sign_shift, (uint32_t)bound);
}

void crawl_seed(struct seeded_dice *dice, uint64_t seed)
{
    dice->dice.below = below;
    dice->pcg = crawl_pcg(dice->model->game, (uint32_t)seed);
}

static size_t draw_letters(const struct crawl *crawl, struct dice *dice, char *name)
{
    struct crawl_state state = CRAWL_START;
    uint32_t steps = crawl->kind == KIND_JIYVA; /* its J takes a step and no draw */
    while (state.rule != NAME_DONE) {
        const uint32_t value =
            dice_roll(dice, &crawl_rules[state.rule], crawl->draws[state.rule].bound);
        const struct crawl_step step = crawl_advance(crawl, state, value);
        memcpy(name + state.length, step.letters, sizeof step.letters);
        state = step.next;
        if (state.starts_step && steps++ == MOST_STEPS)
            state = crawl_cut_short(state);
    }
    if (state.length && name[state.length - 1] == ' ')
        name[--state.length] = '\0';
    return state.length;
}

void crawl_draw(const struct model *model, struct dice *dice, struct row *row)
{
    const struct crawl *crawl = model->game;
    while (draw_letters(crawl, dice, row->text) < SHORTEST_NAME && crawl->kind == KIND_JIYVA)
        dice->below(dice, &crawl_rules[JIYVA_RETRY], WHOLE_WORD);
    crawl_spell(crawl, row->text);
    row->values[NAME_FIELD] = TEXT_VALUE(row->text);
    crawl_derive(row);
}
