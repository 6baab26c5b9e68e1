/* What a faithful port's output looks like, given the fields that it reports.
 *
 * An output does not always show which decisions made it: a name hides its target length. So each
 * output counts for the decisions that it is expected to have taken. For a set of options with
 * chance p, "times picked - p * times asked" then averages zero in a faithful port, and is the most
 * sensitive measure of a change in p (it is the score of the likelihood). docs/ports.md has more.
 */
#ifndef ANALYSIS_VERIFY_BATTERY_BASELINE_H
#define ANALYSIS_VERIFY_BATTERY_BASELINE_H

#include "analysis/verify/battery/outcome_list.h"
#include "gen/engine/distribution.h"
#include "gen/engine/model.h"
#include "gen/engine/text_model.h"

enum option_set { ONE_OPTION, LOWER_OPTIONS, ODD_OPTIONS };

/* A set of a site's options, whose rate is tested. */
struct event {
    enum option_set set;
    size_t decision; /* for ONE_OPTION */
    double chance;
    /* Of one output's score: its mean, its second and fourth moments, and what the second would be
     * if every decision showed. */
    double mean, variance, fourth, full_variance;
};

/* A rule's draws with one bound and one set of odds. */
struct site {
    const struct rule *rule;
    size_t *decisions;
    size_t decision_count, decision_capacity;
    /* An even draw with many options keeps four decisions: low or high, and odd or even. */
    bool is_wide;
    int32_t middle; /* LOWER_OPTIONS are those below it */
    double odd_chance;
    struct event *events;
    size_t event_count;
    /* Of two scores for picking an odd option: the plain one, and one that changes its sign with
     * the option picked before. These are their second moments and their product's mean. */
    double plain_variance, signed_variance, covariance;
};

struct use_list {
    struct use *uses;
    uint32_t count, capacity;
};

/* Fields that are independent of the other parts' fields. */
struct baseline_part {
    struct grouping grouping;
    size_t varying; /* how many of them have more than one value */
    struct outcome_list outcomes;
    double *chances;
    struct use_list *uses; /* the decisions that a sample with this outcome is expected to make */
    size_t chance_capacity, use_capacity;
};

/* A field's values, numbered in the order in which the model first gives them. */
struct part_column {
    size_t field, part;
    size_t place; /* among the part's fields */
    size_t value_count;
    uint32_t *numbers;   /* by outcome */
    uint32_t *likeliest; /* by number: the likeliest outcome that has the value */
};

struct baseline {
    const struct model *model;
    field_set given;
    int text_field; /* the open field if it is given, else -1 */
    struct baseline_part parts[MAX_FIELDS];
    size_t part_count;
    struct part_column columns[MAX_FIELDS]; /* by field; one that is in no part has no values */
    struct decision *decisions;
    size_t *decision_sites;
    size_t decision_count;
    struct map sites; /* of struct site */
    double remainder; /* the chance of all the outcomes that were left unexplored */
    uint64_t work;    /* what it cost to make */
};

struct baseline *baseline_new(const struct model *model, field_set given,
                              const struct progress *progress, struct error *error);
void baseline_free(struct baseline *baseline);

static inline struct value baseline_value(const struct baseline *baseline,
                                          const struct part_column *column, uint32_t number)
{
    return outcome_list_at(&baseline->parts[column->part].outcomes,
                           column->likeliest[number])[column->place];
}

/* What exact odds cost, in units of some 20 ns that are the same on every machine: for each
 * outcome, for starting a walk, and for setting up a text model. */
uint64_t outcome_work(const struct outcome *outcome, size_t fields);
enum { WALK_WORK = 10000, TEXT_MODEL_WORK = 2000000 };

/* How often each decision was made: [0] after an even option or none, [1] after an odd one. */
typedef double decision_times[2];

static inline void times_add(decision_times *times, const struct use *uses, size_t count,
                             double weight)
{
    for (size_t at = 0; at < count; at++)
        times[uses[at].decision][uses[at].after_odd] += weight * uses[at].times;
}

/* Sums over a site's decisions. */
struct site_totals {
    double asked, lower, odd;
    double plain_score, signed_score;
};

void site_totals_add(struct site_totals *totals, const struct site *site,
                     const struct decision *decision, bool after_odd, double times);

/* How often the event's options were picked. */
double event_picked(const struct event *event, const struct site_totals *totals,
                    decision_times *times);

#endif
