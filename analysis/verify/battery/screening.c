#include "analysis/verify/battery/screening.h"

#include <stdlib.h>

#include "analysis/verify/battery/baseline.h"

struct screening {
    struct grouping grouping;
    struct outcome_list sought;
    bool *found;
    size_t missing;
    uint64_t work;
};

/* Failing is a sink's only way to end a walk, so it cancels the walk once nothing is missing. */
static bool tick_off(void *context, const struct outcome *outcome, struct error *error)
{
    struct screening *screening = context;
    struct value values[MAX_FIELDS];
    size_t number;
    grouping_pick(&screening->grouping, outcome->row, values);
    if (!outcome_list_find(&screening->sought, values, &number))
        return FAIL_MEMORY(error);
    screening->work += outcome_work(outcome, screening->grouping.count);
    if (number != MAP_ABSENT && !screening->found[number]) {
        screening->found[number] = true;
        screening->missing--;
    }
    return screening->missing > 0 || FAIL_AS(error, ERROR_CANCELLED, "cancelled");
}

static bool list_sought(struct screening *screening, const struct held_rows *held)
{
    struct held_row next;
    struct value values[MAX_FIELDS];
    screening->sought.width = screening->grouping.count;
    for (size_t offset = 0; held_rows_next(held, &offset, &next);) {
        grouping_pick(&screening->grouping, &next.row, values);
        if (outcome_list_add(&screening->sought, values) == MAP_ABSENT)
            return false;
    }
    screening->missing = screening->sought.count;
    screening->found = calloc(screening->missing + 1, sizeof *screening->found);
    return screening->found;
}

static bool screen_part(const struct model *model, const struct held_rows *held,
                        const struct exact_request *request, bool *all_possible, uint64_t *work,
                        struct error *error)
{
    struct screening screening = {.grouping = grouping_of(request->fields), .work = WALK_WORK};
    bool ok = list_sought(&screening, held) || FAIL_MEMORY(error);
    if (ok) {
        const bool walked_to_end = model_exact(model, request, tick_off, &screening, error);
        ok = walked_to_end || !screening.missing;
    }
    *all_possible = !screening.missing;
    *work += screening.work;
    free(screening.found);
    outcome_list_free(&screening.sought);
    return ok;
}

static bool screen_texts(const struct model *model, const struct held_rows *held,
                         bool *all_possible, struct error *error)
{
    const int field = generator_open_field(model->generator);
    struct text_reading reading = {0};
    struct held_row next;
    bool ok = true;
    for (size_t offset = 0; ok && *all_possible && held_rows_next(held, &offset, &next);) {
        ok = model->generator->text_model->read(model, next.row.values[field].text, &reading);
        *all_possible = !reading.broken && !reading.mended_by;
    }
    free(reading.uses);
    return ok || FAIL_MEMORY(error);
}

bool screen_rows(const struct model *model, const struct held_rows *held,
                 const struct progress *progress, bool *all_possible, uint64_t *work,
                 struct error *error)
{
    *all_possible = true;
    if (generator_has_open_field(model->generator, held->fields)) {
        *work += TEXT_MODEL_WORK;
        return screen_texts(model, held, all_possible, error);
    }
    for (field_set left = held->fields; left && *all_possible;) {
        const struct exact_request request = {
            .fields = generator_first_part(model->generator, left), .progress = progress};
        if (!screen_part(model, held, &request, all_possible, work, error))
            return false;
        left &= ~request.fields;
    }
    return true;
}
