#include "analysis/verify/battery/blame.h"

#include <math.h>

#define OWN_FIELD_BONUS 1e3

static double value_distance(struct value one, struct value other)
{
    if (value_compare(one, other) == 0)
        return 0;
    if (one.text && other.text)
        return text_same_name(one.text, other.text) ? 0.01 : 1;
    return one.text || other.text ? 1 : 1 - 0.5 / fabs((double)one.number - (double)other.number);
}

/* Later fields follow from earlier ones, so a difference in a later one counts for a little less.
 */
static size_t nearest_outcome(const struct baseline_part *part, const struct value *values)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t at = 0; at < part->outcomes.count; at++) {
        const struct value *own = outcome_list_at(&part->outcomes, at);
        double distance = -1e-6 * part->chances[at];
        for (size_t column = 0; column < part->grouping.count && distance < least; column++)
            distance += value_distance(values[column], own[column]) * (1 - 1e-3 * (double)column);
        if (distance < least) {
            least = distance;
            nearest = at;
        }
    }
    return nearest;
}

const struct rule *blame_rule(const struct baseline *baseline, const struct use_list *list,
                              size_t field)
{
    const struct rule *suspect = NULL;
    double strongest = -INFINITY;
    for (size_t at = 0; at < list->count; at++) {
        const struct rule *rule = baseline->decisions[list->uses[at].decision].rule;
        const field_set affected = rule->affects ? rule->affects : ~0U;
        double strength = affected == FIELD_BIT(field) ? OWN_FIELD_BONUS : 0;
        for (size_t other = 0; other < list->count; other++) {
            const struct decision *decision = &baseline->decisions[list->uses[other].decision];
            strength -=
                decision->rule == rule ? list->uses[other].times * log(decision->chance) : 0;
        }
        if ((affected & FIELD_BIT(field)) && strength > strongest) {
            strongest = strength;
            suspect = rule;
        }
    }
    return suspect;
}

struct blame blame_outcome(const struct baseline *baseline, const struct baseline_part *part,
                           const struct value *values)
{
    struct blame blame = {.nearest = nearest_outcome(part, values), .cosmetic = true};
    const struct value *nearest = outcome_list_at(&part->outcomes, blame.nearest);
    for (size_t column = part->grouping.count; column-- > 0;) {
        const double distance = value_distance(values[column], nearest[column]);
        const bool cosmetic =
            distance < 0.1 || baseline->columns[part->grouping.fields[column]].value_count < 2;
        if (distance > 0 && (blame.cosmetic || !cosmetic))
            blame.field = part->grouping.fields[column];
        blame.cosmetic = blame.cosmetic && cosmetic;
    }
    if (!blame.cosmetic)
        blame.rule = blame_rule(baseline, &part->uses[blame.nearest], blame.field);
    return blame;
}
