#include "analysis/verify/replay/rule_marks.h"

#include "gen/engine/model.h"

size_t rule_marks_add(struct rule_marks *marks, const struct rule *rule)
{
    const size_t index = generator_rule_index(marks->generator, rule);
    if (index >= marks->count &&
        !array_reserve(&marks->marked, &marks->capacity, index + 1, sizeof *marks->marked)) {
        marks->lacks_memory = true;
        return index;
    }
    while (marks->count <= index)
        marks->marked[marks->count++] = false;
    marks->marked[index] = true;
    return index;
}

static bool rule_marks_have(const struct rule_marks *marks, size_t index)
{
    return index < marks->count && marks->marked[index];
}

size_t rule_marks_list(const struct model *model, const struct rule_marks *these,
                       const struct rule_marks *except, size_t most, struct buffer *list)
{
    size_t count = 0;
    for (size_t at = 0; at < generator_rule_count(model->generator); at++) {
        const struct rule *rule = generator_rule(model->generator, at);
        if (!(these ? rule_marks_have(these, at) : model_has_rule(model, rule)) ||
            (except && rule_marks_have(except, at)))
            continue;
        if (count < most)
            buffer_printf(list, "%s%s", count ? ", " : "", rule->name);
        count++;
    }
    if (count > most)
        buffer_printf(list, " and %zu more", count - most);
    return count;
}
