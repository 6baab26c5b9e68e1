#include "analysis/claims/distribution_claim.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "analysis/claims/claimed_list.h"
#include "analysis/claims/known_values.h"

static void describe_chance(struct trial *trial, const char *label)
{
    buffer_add_item(&trial->ruling->truth, ", ", trial_chance_phrase(trial).text);
    buffer_printf(&trial->ruling->truth, " for %s", label);
}

static bool is_likelier(const struct cell *one, const struct cell *other)
{
    return one->count > other->count || mpq_cmp(one->probability, other->probability) > 0;
}

/* Even means equal odds for all the values that occur, which a sample cannot prove. */
static void judge_even(struct trial *trial)
{
    const size_t count = distribution_size(&trial->table);
    const double alpha = trial->alpha / (double)count;
    fraction_set_ratio(trial->estimate, 1, count);
    figure_set_exact(&trial->figure, trial->estimate);
    const struct cell *likeliest = distribution_at(&trial->table, 0);
    const struct cell *rarest = likeliest;
    for (size_t at = 0; at < count; at++) {
        const struct cell *cell = distribution_at(&trial->table, at);
        trial_set_chance(trial, cell->probability, cell->count, alpha);
        trial_weigh(trial);
        if (is_likelier(cell, likeliest))
            likeliest = cell;
        if (is_likelier(rarest, cell))
            rarest = cell;
    }
    if (trial->ruling->verdict == HOLDS) {
        buffer_printf(&trial->ruling->truth, "even, at %s each", trial_chance_phrase(trial).text);
        return;
    }
    buffer_add_text(&trial->ruling->truth,
                    trial->ruling->verdict == UNDECIDED ? "perhaps even" : "uneven");
    const struct cell *const ends[] = {likeliest, rarest};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        struct phrase room;
        trial_set_chance(trial, ends[end]->probability, ends[end]->count, alpha);
        describe_chance(trial, value_label(ends[end]->values[0], &room));
    }
}

/* Sets the truth to the chance of the values under a label, and returns how many they are. */
static size_t find_label_chance(struct trial *trial, const struct claimed_label *label,
                                double alpha)
{
    mpq_t probability;
    mpq_init(probability);
    uint64_t count = 0;
    size_t values = 0;
    for (size_t at = 0; at < distribution_size(&trial->table); at++) {
        const struct cell *cell = distribution_at(&trial->table, at);
        if (claimed_label_covers(label, cell->values[0])) {
            mpq_add(probability, probability, cell->probability);
            count += cell->count;
            values++;
        }
    }
    trial_set_chance(trial, probability, count, alpha);
    mpq_clear(probability);
    return values;
}

/* Whether some value is the item or, if that is a stretch of numbers, is any number. */
static bool is_among(const struct distribution *values, const struct label_item *item)
{
    const struct label_item any_number = {.low = -INFINITY, .high = INFINITY};
    for (size_t at = 0; at < distribution_size(values); at++) {
        const struct value value = distribution_at(values, at)->values[0];
        if (item->text ? value.text && strcasecmp(value.text, item->text) == 0
                       : label_item_covers(&any_number, value))
            return true;
    }
    return item->text && !*item->text;
}

/* A label that the expression never gives is refused, unless it is claimed never to come and is
 * like no text that does. */
static bool refuse_label(struct trial *trial, const struct distribution *known, const char *text,
                         struct error *error)
{
    const char *sql = trial->claim->sql;
    if (!text)
        return FAIL(error, "\"%.80s\" gives texts, but the claimed distribution lists a number",
                    sql);
    struct nearest nearest = {.word = text};
    for (size_t at = 0; at < distribution_size(known); at++) {
        const char *value = distribution_at(known, at)->values[0].text;
        if (value && *value)
            nearest_offer(&nearest, value);
    }
    if (is_among(known, &(struct label_item){.text = NULL}) && !nearest.best)
        return FAIL(error,
                    "\"%.80s\" gives numbers, and '%.60s' is no number, range or list of them", sql,
                    text);
    if (nearest.best && nearest.distance <= 2 + strlen(text) / 8)
        return FAIL(error,
                    "\"%.80s\" never gives '%.60s'; did you mean '%.60s'? If not, claim its chance "
                    "with --where",
                    sql, text, nearest.best);
    const bool claimed_never = !trial->figure.holds.no_high && !mpq_sgn(trial->figure.holds.high);
    if (!claimed_never && !trial_is_sampled(trial))
        return FAIL(
            error,
            "\"%.80s\" never gives '%.60s'. If that is spelt right, claim its chance with --where",
            sql, text);
    warnings_add(
        &trial->warnings, text,
        "Check the spelling of '%s', which was not seen with these options or the default ones.",
        text);
    return true;
}

/* `known` is filled in when it is first needed. */
static bool check_item(struct trial *trial, const struct label_item *item,
                       struct distribution *known, struct error *error)
{
    if (is_among(&trial->table, item))
        return true;
    if (!distribution_size(known)) {
        if (!distribution_merge_counts(known, &trial->table, error))
            return false;
        if (!trial_is_sampled(trial) && !known_values_add(trial->model, &trial->question,
                                                          trial->sampling->progress, known, error))
            return false;
    }
    return is_among(known, item) || refuse_label(trial, known, item->text, error);
}

static bool judge_entry(struct trial *trial, struct claimed_entry entry, double alpha,
                        struct distribution *known, struct error *error)
{
    const struct phrase written = phrase_of("%s", entry.label);
    struct claimed_label label;
    if (!figure_parse(&trial->figure, entry.figure, true, error) ||
        !claimed_label_parse(&label, entry.label, &trial->table, error))
        return false;
    for (size_t at = 0; at < label.count; at++)
        if (!check_item(trial, &label.items[at], known, error))
            return false;
    const size_t values = find_label_chance(trial, &label, alpha);
    struct phrase room;
    describe_chance(trial, label.count == 1 && label.items[0].text
                               ? value_label(TEXT_VALUE(label.items[0].text), &room)
                               : written.text);
    if (values > 1)
        buffer_add_text(&trial->ruling->truth, " together");
    trial_weigh(trial);
    return true;
}

bool distribution_claim_judge(struct trial *trial, struct error *error)
{
    const char *claimed = trial->claim->claimed;
    if (distribution_has_empty(&trial->table, 0))
        warnings_add(&trial->warnings, "empty",
                     "Outcomes for which it is empty are counted, as the value none.");
    if (text_same_name(claimed, "even") || text_same_name(claimed, "uniform")) {
        judge_even(trial);
        return true;
    }
    struct claimed_list list;
    struct distribution known = distribution_of_width(1);
    bool ok = claimed_list_parse(&list, claimed, error);
    for (size_t at = 0; ok && at < list.count; at++)
        ok = judge_entry(trial, list.entries[at], trial->alpha / (double)list.count, &known, error);
    distribution_free(&known);
    claimed_list_free(&list);
    return ok;
}
