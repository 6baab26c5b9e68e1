#include "analysis/verify/replay/coverage.h"

#include <stdlib.h>

#include "gen/engine/model.h"
#include "gen/engine/text_model.h"

enum { MOST_FIELD_VALUES = 200, ROWS_PER_UPDATE = 4096 };

struct coverage_walk {
    const struct seed_range *range;
    struct coverage *coverage;
    struct novelty novelty;
    struct traced_dice trace;
    struct text_reading reading;
};

static bool note_draws(struct coverage_walk *search)
{
    struct novelty *novelty = &search->novelty;
    bool novel = false;
    uint64_t previous = UINT64_MAX;
    uint64_t turns = 0;
    for (size_t at = 0; at < search->trace.count; at++) {
        const struct draw draw = search->trace.draws[at];
        const uint64_t rule = rule_marks_add(&search->coverage->reached, draw.rule);
        const bool is_end = draw.value == 0 || draw.value == draw.bound - 1;
        /* All the other values of a large bound count as the value 1. */
        const uint64_t value = is_end || draw.bound <= LARGEST_LISTED_BOUND ? draw.value : 1;
        novel |=
            novelty_note(novelty, FEATURE_VALUE, hash_pair(hash_pair(rule, draw.bound), value));
        novel |= novelty_note(novelty, FEATURE_SEQUENCE, hash_pair(rule, previous));
        turns = rule == previous ? turns + 1 : 1;
        if (turns > 1 && turns <= MOST_LISTED_TURNS)
            novel |= novelty_note(novelty, FEATURE_TURNS,
                                  hash_pair(hash_pair(rule, turns), draw.value == 0));
        previous = rule;
    }
    return novel;
}

/* An open field's values are too many to be features, but a rare rule that made one is. */
static bool note_text(struct coverage_walk *search, const char *text)
{
    const struct model *model = search->range->model;
    if (!model->generator->text_model->read(model, text, &search->reading))
        search->novelty.lacks_memory = true;
    const struct rule *rare = search->reading.rare_rule;
    return rare && novelty_note(&search->novelty, FEATURE_MENTION,
                                rule_marks_add(&search->coverage->reached, rare));
}

static bool note_fields(struct coverage_walk *search, const struct row *row, uint64_t seed)
{
    const struct generator *generator = search->range->model->generator;
    bool novel = false;
    for (size_t field = 0; field < generator->field_count; field++) {
        const struct value value = row->values[field];
        if (generator->fields[field].is_open)
            novel |= note_text(search, value.text);
        else
            novel |= novelty_note_field(&search->novelty, field, hash_of_value(field, value),
                                        MOST_FIELD_VALUES);
        for (size_t which = 0; which < ENDS; which++) {
            struct seed_extreme *extreme = &search->coverage->extremes[field][which];
            if (field_end_is_passed(extreme->end, which, value))
                *extreme = (struct seed_extreme){{true, value.number}, seed};
        }
    }
    return novel;
}

/* Keeps the seeds in the order of the search, which may run through 0 where seeds have signs. */
static bool add_seed(const struct coverage_walk *search, uint64_t seed, struct error *error)
{
    struct coverage *coverage = search->coverage;
    const uint64_t first = search->range->first;
    size_t place = coverage->count;
    while (place && coverage->seeds[place - 1] - first > seed - first)
        place--;
    if (place && coverage->seeds[place - 1] == seed)
        return true;
    if (!array_reserve(&coverage->seeds, &coverage->capacity, coverage->count + 1, sizeof seed))
        return FAIL_MEMORY(error);
    memmove(&coverage->seeds[place + 1], &coverage->seeds[place],
            (coverage->count++ - place) * sizeof seed);
    coverage->seeds[place] = seed;
    return true;
}

static bool try_seed(struct coverage_walk *search, uint64_t seed, struct error *error)
{
    struct row row;
    if (!model_trace(search->range->model, seed, &row, &search->trace, error))
        return false;
    bool novel = note_draws(search);
    novel |= note_fields(search, &row, seed);
    if (search->novelty.lacks_memory || search->coverage->reached.lacks_memory)
        return FAIL_MEMORY(error);
    return !novel || add_seed(search, seed, error);
}

bool coverage_search(const struct seed_range *range, struct coverage *coverage, struct error *error)
{
    struct coverage_walk search = {.range = range, .coverage = coverage};
    bool ok = true;
    for (uint64_t at = 0; ok && at < range->count; at++) {
        ok = progress_may_go_on(range->progress, error) &&
             try_seed(&search, range->first + at, error);
        if (at % ROWS_PER_UPDATE == 0 || at + 1 == range->count)
            progress_tell(range->progress, at + 1, range->count);
    }
    for (size_t field = 0; field < MAX_FIELDS; field++)
        for (size_t which = 0; ok && which < ENDS; which++)
            if (coverage->extremes[field][which].end.is_set)
                ok = add_seed(&search, coverage->extremes[field][which].seed, error);
    map_free(&search.novelty.seen);
    traced_dice_free(&search.trace);
    free(search.reading.uses);
    return ok;
}
