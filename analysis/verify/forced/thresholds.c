#include "analysis/verify/forced/thresholds.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    SMALL_BOUND = 40,         /* every value is tried every time */
    FULL_SWEEPS = 2,          /* a site's first sweeps try every value, */
    FULL_SWEEP_WORK = 400000, /* if it takes no more than this */
    MOST_IDLE_SWEEPS = 24,
    GRID = 8,
    MOST_HALVINGS = 300,
    NEEDED_EDGES = 256,
    MOST_EDGES = 8192,
    MOST_TURNS_TOLD_APART = 12,
    WORK_A_RULE = 2000000,
    WORK_A_LEAD_IN = 200000,
    SEQUEL_WORK = 200000,
    SUMS_A_RULE = 6,
};

struct source_numbers source_numbers_of(const struct generator *generator)
{
    struct source_numbers numbers = {.values = {2}, .count = 1};
    const char *text = generator->source ? generator->source : "";
    while (*text && numbers.count < COUNT_OF(numbers.values)) {
        if (!isdigit((unsigned char)*text)) {
            text++;
            continue;
        }
        char *end;
        const double number = strtod(text, &end);
        text = end;
        bool is_new = number > 2 && number < UINT32_MAX;
        for (size_t at = 0; is_new && at < numbers.count; at++)
            is_new = numbers.values[at] != (uint32_t)number;
        if (is_new)
            numbers.values[numbers.count++] = (uint32_t)number;
    }
    return numbers;
}

/* One number that sets one draw of a run, or the sum of several. */
struct lever {
    struct row_search *search;
    const struct source_numbers *numbers;
    struct steering steering;
    uint64_t bound, key;
    uint64_t lead_in;       /* what came just before, where that may have chosen a table */
    struct draw_site *site; /* of the one draw; NULL for a sum */
    size_t place;
    const struct rule *summed; /* NULL sums every draw */
    size_t edges_met, halvings;
};

struct lever_setting {
    uint64_t value, result;
};

static bool is_summed(const struct lever *lever, const struct die_throw *thrown)
{
    return !lever->summed || thrown->site->rule == lever->summed;
}

static void set_lever(struct lever *lever, uint64_t value)
{
    const struct throw_list *script = &lever->steering.script;
    if (lever->site) {
        script->throws[lever->place].value = (uint32_t)value;
        return;
    }
    for (struct die_throw *thrown = script->throws; thrown < script->throws + script->count;
         thrown++) {
        if (!is_summed(lever, thrown))
            continue;
        thrown->value = (uint32_t)(value < thrown->bound ? value : thrown->bound - 1);
        value -= thrown->value;
    }
}

/* The result is all that a port would show: its fields, and which draws it made. */
static struct lever_setting pull(struct lever *lever, uint64_t value)
{
    struct row_search *search = lever->search;
    struct lever_setting setting = {value, 0};
    set_lever(lever, value);
    if (!row_search_has_time(search) || !row_search_try(search, &lever->steering))
        return setting;
    setting.result = hash_of_fields(search->model->generator, &search->row);
    for (size_t at = 0; at < search->dice.made.count; at++)
        setting.result = hash_pair(setting.result, search->dice.made.throws[at].site->number);
    return setting;
}

/* The results of `value` and the next value differ. */
static void keep_edge(struct lever *lever, uint64_t value)
{
    struct row_search *search = lever->search;
    struct draw_site *site = lever->site;
    uint64_t *kept = row_search_account(search, FEATURE_EDGE, lever->key);
    lever->edges_met++;
    if (!row_search_has_time(search) ||
        *kept >= (search->features.is_crowded ? NEEDED_EDGES : MOST_EDGES) ||
        !novelty_note(&search->novelty, FEATURE_EDGE,
                      hash_pair(hash_pair(lever->key, lever->lead_in), value)))
        return;
    ++*kept;
    for (uint64_t side = value; side <= value + 1; side++) {
        set_lever(lever, side);
        if (row_search_roll(search, &lever->steering))
            row_search_keep(search);
    }
    if (site && novelty_note(&search->novelty, FEATURE_SITE_EDGE, hash_pair(site->number, value)) &&
        row_search_allocated(search, array_reserve(&site->edges, &site->edge_capacity,
                                                   site->edge_count + 1, sizeof(uint32_t))))
        site->edges[site->edge_count++] = (uint32_t)value;
}

/* Narrows two settings with different results down to neighbours, keeping the result of the low one
 * or that of the high one. */
static void halve(struct lever *lever, struct lever_setting *low, struct lever_setting *high,
                  bool keeps_low)
{
    while (high->value - low->value > 1) {
        const struct lever_setting middle = pull(lever, (low->value + high->value) / 2);
        const bool is_low =
            keeps_low ? middle.result == low->result : middle.result != high->result;
        *(is_low ? low : high) = middle;
    }
    lever->halvings++;
    keep_edge(lever, low->value);
}

/* It works inwards from both ends, so a stretch in which every value differs hides no edge beside
 * it. Such a stretch is left after a few values. */
static void search_between(struct lever *lever, struct lever_setting low, struct lever_setting high)
{
    enum { MOST_SINGLE_STEPS = 4 };
    size_t single_steps = 0;
    for (bool from_low = true; low.result != high.result && row_search_has_time(lever->search);
         from_low = !from_low) {
        struct lever_setting below = low;
        struct lever_setting above = high;
        halve(lever, &below, &above, from_low);
        const bool is_single = from_low ? below.value == low.value : above.value == high.value;
        single_steps = is_single ? single_steps + 1 : 0;
        if (from_low)
            low = above;
        else
            high = below;
        if (single_steps == MOST_SINGLE_STEPS || (lever->halvings > MOST_HALVINGS && !from_low))
            return;
    }
}

static void try_source_numbers(struct lever *lever)
{
    /* A draw may count from 0 or from 1, and be tested with < or with <=. */
    for (size_t at = 0; at < lever->numbers->count; at++) {
        const uint64_t number = lever->numbers->values[at];
        if (number > lever->bound)
            continue;
        struct lever_setting last = pull(lever, number - 2);
        for (uint64_t value = number - 1; value <= number + 1 && value < lever->bound; value++) {
            const struct lever_setting next = pull(lever, value);
            if (next.result != last.result)
                keep_edge(lever, last.value);
            last = next;
        }
    }
}

static void sweep_lever(struct lever *lever, bool is_thorough)
{
    const uint64_t full_work = lever->bound * (lever->steering.script.count + 20);
    const bool is_full =
        lever->bound <= SMALL_BOUND || (is_thorough && full_work <= FULL_SWEEP_WORK);
    const uint64_t steps = is_full ? lever->bound - 1 : GRID;
    lever->halvings = 0;
    if (!is_full && is_thorough)
        try_source_numbers(lever);
    struct lever_setting last = pull(lever, 0);
    for (uint64_t step = 1; step <= steps && row_search_has_time(lever->search); step++) {
        const struct lever_setting next = pull(lever, (lever->bound - 1) * step / steps);
        search_between(lever, last, next);
        last = next;
    }
}

/* Later draws can hide what one does, as when each may replace the choice so far. */
static void sweep_unmasked(struct lever *lever)
{
    const struct throw_list *script = &lever->steering.script;
    for (int with_last = 1; with_last >= 0 && !lever->edges_met; with_last--) {
        for (size_t at = lever->place + 1; at < script->count; at++)
            script->throws[at].value = with_last ? (uint32_t)(script->throws[at].bound - 1) : 0;
        sweep_lever(lever, false);
    }
}

static uint32_t turn_of(const struct die_throw *thrown)
{
    return thrown->turn < MOST_TURNS_TOLD_APART ? thrown->turn : MOST_TURNS_TOLD_APART;
}

/* The model's own word for its state, or else a guess from the draws. */
static uint64_t context_of(const struct throw_list *run, size_t place)
{
    const struct die_throw *thrown = &run->throws[place];
    if (thrown->situation)
        return hash_pair(thrown->site->number, (uint64_t)thrown->situation << 32);
    return hash_pair(hash_pair(thrown->site->number, turn_of(thrown)),
                     place ? throw_class(thrown - 1) : 0);
}

static uint64_t lead_in_of(const struct throw_list *run, size_t place)
{
    const struct die_throw *thrown = &run->throws[place];
    if (!place || thrown->situation || thrown[-1].site->rule == thrown->site->rule)
        return 0;
    return throw_class(thrown - 1);
}

static bool aim_lever(struct lever *lever, const struct throw_list *run, size_t place)
{
    lever->site = run->throws[place].site;
    lever->key = lever->site->number;
    lever->place = place;
    lever->bound = run->throws[place].bound;
    lever->lead_in = lead_in_of(run, place);
    lever->edges_met = 0;
    return row_search_allocated(lever->search, throw_list_copy(&lever->steering.script, run));
}

/* A game may roll for an entry first, and only then for the table that it is in. */
static void vary_draw_by_next(struct lever *lever, const struct throw_list *run, size_t place)
{
    struct row_search *search = lever->search;
    const struct die_throw *thrown = &run->throws[place];
    const struct draw_site *site = thrown->site;
    if (thrown->situation || thrown->bound <= SMALL_BOUND || site->edge_count < 2 ||
        thrown[1].site->rule == site->rule)
        return;
    const uint64_t next = hash_pair(throw_class(thrown + 1), 0);
    if (!novelty_note(&search->novelty, FEATURE_SEQUEL, hash_pair(next, site->number)) ||
        !aim_lever(lever, run, place))
        return;
    const size_t edges_before = site->edge_count;
    sweep_lever(lever, false);
    if (site->edge_count == edges_before)
        return;
    lever->lead_in = next;
    sweep_lever(lever, true);
}

/* What a draw does may also depend on the draws after it, as where they multiply it. */
static void vary_draw_by_sequel(struct lever *lever, const struct throw_list *run, size_t place)
{
    struct row_search *search = lever->search;
    const struct die_throw *thrown = &run->throws[place];
    uint64_t *spent = row_search_account(search, FEATURE_SEQUEL, thrown->site->rule_number);
    if (thrown->situation || thrown->turn || !thrown->site->edge_count || *spent > SEQUEL_WORK)
        return;
    const uint64_t sequel = hash_pair(run->count, throw_class(&run->throws[run->count - 1]));
    if (!novelty_note(&search->novelty, FEATURE_SEQUEL, hash_pair(thrown->site->number, sequel)) ||
        !aim_lever(lever, run, place))
        return;
    const uint64_t work_before = search->work;
    sweep_lever(lever, false);
    *spent += search->work - work_before;
}

static void vary_draw(struct lever *lever, const struct throw_list *run, size_t place)
{
    struct row_search *search = lever->search;
    const struct die_throw *thrown = &run->throws[place];
    struct draw_site *site = thrown->site;
    const uint64_t lead_in = lead_in_of(run, place);
    uint64_t *spent =
        row_search_account(search, FEATURE_CONTEXT, hash_pair(site->rule_number, lead_in));
    const bool is_short = run->count <= search->longest_varied;
    const bool is_affordable = is_short && *spent < (lead_in ? WORK_A_LEAD_IN : WORK_A_RULE);
    /* A site whose edges have not shown may only have been tried where it does not matter. */
    const bool is_in_doubt = is_short && !site->edge_count && site->sweeps < MOST_IDLE_SWEEPS;
    if (thrown->bound < 2 || (site->sweeps && !is_affordable && !is_in_doubt))
        return;
    if (!novelty_note(&search->novelty, FEATURE_CONTEXT, context_of(run, place)) &&
        site->sweeps >= FULL_SWEEPS && !is_in_doubt)
        return;
    if (!aim_lever(lever, run, place))
        return;
    const uint64_t work_before = search->work;
    const size_t edges_before = site->edge_count;
    /* One line of a model may test several draws, each in its own way. */
    const bool is_new_turn = novelty_note(&search->novelty, FEATURE_TURN_SWEPT,
                                          hash_pair(site->number, turn_of(thrown)));
    const bool is_thorough = is_affordable && (is_new_turn || site->sweeps < FULL_SWEEPS ||
                                               (is_in_doubt && site->sweeps < 4 * FULL_SWEEPS));
    sweep_lever(lever, is_thorough);
    /* New edges mean a new table, which halving may not have searched to the bottom. */
    if (!is_thorough && is_affordable && site->edge_count > edges_before &&
        lever->bound > SMALL_BOUND)
        sweep_lever(lever, true);
    if (is_in_doubt)
        sweep_unmasked(lever);
    site->sweeps++;
    *spent += search->work - work_before;
}

/* A threshold on a sum of many dice is out of the reach of any one of them. */
static void vary_sum(struct lever *lever, const struct throw_list *run,
                     const struct draw_site *site)
{
    struct row_search *search = lever->search;
    lever->site = NULL;
    lever->lead_in = 0;
    lever->summed = site ? site->rule : NULL;
    lever->key = hash_pair(site ? site->rule_number : 0, 0);
    uint64_t *sums = row_search_account(search, FEATURE_SEQUENCE, lever->key);
    if (*sums >= SUMS_A_RULE ||
        !row_search_allocated(search, throw_list_copy(&lever->steering.script, run)))
        return;
    lever->bound = 1;
    for (size_t at = 0; at < run->count; at++)
        if (is_summed(lever, &run->throws[at]))
            lever->bound += run->throws[at].bound - 1;
    if (lever->bound > UINT32_MAX ||
        !novelty_note(&search->novelty, FEATURE_CONTEXT, hash_pair(lever->key, lever->bound)))
        return;
    sweep_lever(lever, !*sums);
    ++*sums;
}

void thresholds_search(struct row_search *search, struct throw_list run,
                       const struct source_numbers *numbers)
{
    struct lever lever = {.search = search, .numbers = numbers};
    const bool is_short = run.count <= search->longest_varied;
    for (size_t place = 0; place < run.count && row_search_has_time(search); place++) {
        vary_draw(&lever, &run, place);
        if (is_short && place + 1 < run.count) {
            vary_draw_by_next(&lever, &run, place);
            vary_draw_by_sequel(&lever, &run, place);
        }
        if (run.throws[place].turn == 1 && is_short)
            vary_sum(&lever, &run, run.throws[place].site);
    }
    if (run.count > 1 && is_short)
        vary_sum(&lever, &run, NULL);
    free(lever.steering.script.throws);
}
