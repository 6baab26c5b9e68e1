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

/* Stops the walk once all are found. */
static bool tick_off(void *context, const struct outcome *outcome, struct error *error)
{
    struct screening *screening = context;
    struct value values[MAX_FIELDS];
    const size_t number = outcome_list_find(
        &screening->sought, grouping_pick(&screening->grouping, outcome->row, values));
    screening->work += outcome_work(outcome, screening->grouping.count);
    if (number != MAP_ABSENT && !screening->found[number]) {
        screening->found[number] = true;
        screening->missing--;
    }
    return screening->missing || FAIL_AS(error, ERROR_CANCELLED, "all are found");
}

static bool screen_part(const struct model *model, const struct held_rows *held,
                        const struct exact_request *request, bool *all_possible, uint64_t *work,
                        struct error *error)
{
    struct screening screening = {.grouping = grouping_of(request->fields), .work = WALK_WORK};
    screening.sought.width = screening.grouping.count;
    struct held_row next;
    struct value values[MAX_FIELDS];
    bool ok = true;
    for (size_t offset = 0; ok && held_rows_next(held, &offset, &next);)
        ok = outcome_list_add(&screening.sought,
                              grouping_pick(&screening.grouping, &next.row, values)) != MAP_ABSENT;
    screening.missing = screening.sought.count;
    screening.found = calloc(screening.missing + 1, sizeof *screening.found);
    ok = ((ok && screening.found) || FAIL_MEMORY(error)) &&
         (model_exact(model, request, tick_off, &screening, error) || !screening.missing);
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
