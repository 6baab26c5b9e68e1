#include "analysis/verify/replay/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "gen/engine/model.h"
#include "gen/engine/text_model.h"

/* Of a larger bound, only the ends count as values of their own; of a field, the first so many. */
enum { LARGEST_LISTED_BOUND = 128, MOST_FIELD_VALUES = 200, MOST_TIMES = 32 };
enum novelty { DRAWN_VALUE, RULE_AFTER_RULE, FIELD_VALUE, RARE_RULE, RULE_TIMES };

struct coverage_walk {
    const struct model *model;
    struct coverage *coverage;
    struct map seen;
    size_t field_values[MAX_FIELDS];
    struct traced_dice trace;
    struct text_reading reading;
    bool novel, lacks_memory;
};

static bool note(struct coverage_walk *search, enum novelty kind, uint64_t subject, uint64_t detail,
                 uint64_t more)
{
    const uint64_t key[] = {kind, subject, detail, more};
    bool added = false;
    search->lacks_memory =
        search->lacks_memory || !map_insert(&search->seen, key, sizeof key, &added);
    search->novel = search->novel || added;
    return added;
}

static uint64_t reach(struct coverage_walk *search, const struct rule *rule)
{
    const size_t index = generator_rule_index(search->model->generator, rule);
    if (index < MOST_COVERED_RULES)
        search->coverage->reached[index] = true;
    return index;
}

static void note_draws(struct coverage_walk *search)
{
    uint64_t previous = UINT64_MAX;
    uint64_t in_a_row = 0;
    for (const struct draw *draw = search->trace.draws;
         draw < search->trace.draws + search->trace.count; draw++) {
        const uint64_t rule = reach(search, draw->rule);
        const bool listed = draw->bound <= LARGEST_LISTED_BOUND || draw->value == 0 ||
                            draw->value == draw->bound - 1;
        note(search, DRAWN_VALUE, rule, draw->bound, listed ? draw->value : 1);
        note(search, RULE_AFTER_RULE, rule, previous, 0);
        in_a_row = rule == previous ? in_a_row + 1 : 1;
        if (in_a_row > 1 && in_a_row <= MOST_TIMES)
            note(search, RULE_TIMES, rule, in_a_row, draw->value == 0);
        previous = rule;
    }
}

static void note_fields(struct coverage_walk *search, const struct row *row)
{
    const struct generator *generator = search->model->generator;
    for (size_t field = 0; field < generator->field_count; field++) {
        const struct value value = row->values[field];
        if (generator->fields[field].is_open) {
            search->lacks_memory =
                search->lacks_memory ||
                !generator->text_model->read(search->model, value.text, &search->reading);
            if (search->reading.rare_rule)
                note(search, RARE_RULE, reach(search, search->reading.rare_rule), 0, 0);
        } else if (search->field_values[field] < MOST_FIELD_VALUES) {
            search->field_values[field] += note(
                search, FIELD_VALUE, field,
                value.text ? hash_bytes(value.text, strlen(value.text)) : (uint64_t)value.number,
                0);
        }
    }
}

static void note_extremes(struct coverage *coverage, size_t field_count, const struct row *row,
                          uint64_t seed)
{
    for (size_t field = 0; field < field_count; field++) {
        const struct value value = row->values[field];
        struct seed_extreme *ends = coverage->extremes[field];
        if (!value.text && (!ends[0].is_set || value.number < ends[0].value))
            ends[0] = (struct seed_extreme){true, value.number, seed};
        if (!value.text && (!ends[1].is_set || value.number > ends[1].value))
            ends[1] = (struct seed_extreme){true, value.number, seed};
    }
}

/* Keeps the seeds in the order of the search, which may run through 0 where seeds have signs. */
static bool add_seed(struct coverage *coverage, uint64_t first, uint64_t seed)
{
    size_t place = coverage->count;
    while (place && coverage->seeds[place - 1] - first > seed - first)
        place--;
    if (place && coverage->seeds[place - 1] == seed)
        return true;
    if (!array_reserve(&coverage->seeds, &coverage->capacity, coverage->count + 1, sizeof seed))
        return false;
    memmove(&coverage->seeds[place + 1], &coverage->seeds[place],
            (coverage->count++ - place) * sizeof seed);
    coverage->seeds[place] = seed;
    return true;
}

bool coverage_search(const struct seed_range *range, struct coverage *coverage, struct error *error)
{
    struct coverage_walk search = {.model = range->model, .coverage = coverage};
    bool ok = true;
    for (uint64_t at = 0; !search.lacks_memory && at < range->count; at++) {
        struct row row;
        search.novel = false;
        ok = progress_may_go_on(range->progress, error) &&
             model_trace(range->model, range->first + at, &row, &search.trace, error);
        if (!ok)
            break;
        if (search.trace.count)
            note_draws(&search);
        note_fields(&search, &row);
        note_extremes(coverage, range->model->generator->field_count, &row, range->first + at);
        if (search.novel && !add_seed(coverage, range->first, range->first + at))
            search.lacks_memory = true;
        progress_tell(at % 4096 && at + 1 < range->count ? NULL : range->progress, at + 1,
                      range->count);
    }
    for (size_t field = 0; field < MAX_FIELDS; field++)
        for (size_t end = 0; end < 2 && coverage->extremes[field][end].is_set; end++)
            if (!add_seed(coverage, range->first, coverage->extremes[field][end].seed))
                search.lacks_memory = true;
    map_free(&search.seen);
    traced_dice_free(&search.trace);
    free(search.reading.uses);
    return ok && (!search.lacks_memory || FAIL_MEMORY(error));
}
