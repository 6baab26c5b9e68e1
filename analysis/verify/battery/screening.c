#include "analysis/verify/battery/screening.h"

#include <stdlib.h>

#include "analysis/verify/battery/baseline.h"
#include "gen/engine/row_key.h"

struct screening {
    struct grouping grouping;
    struct buffer key;
    struct map is_missing; /* a bool for the row key of each output of the port */
    size_t missing;
    uint64_t work;
};

static bool make_key(struct screening *screening, const struct row *row)
{
    struct value values[MAX_FIELDS];
    grouping_pick(&screening->grouping, row, values);
    return row_key_set(&screening->key, values, screening->grouping.count);
}

/* Failing is a sink's only way to end a walk, so it cancels the walk once nothing is missing. */
static bool tick_off(void *context, const struct outcome *outcome, struct error *error)
{
    struct screening *screening = context;
    if (!make_key(screening, outcome->row))
        return FAIL_MEMORY(error);
    screening->work += outcome_work(outcome, screening->grouping.count);
    bool *is_missing =
        map_find(&screening->is_missing, screening->key.bytes, screening->key.length);
    if (is_missing && *is_missing) {
        *is_missing = false;
        screening->missing--;
    }
    return screening->missing > 0 || FAIL_AS(error, ERROR_CANCELLED, "cancelled");
}

static bool list_outputs(struct screening *screening, const struct held_rows *held)
{
    struct held_row next;
    for (size_t offset = 0; held_rows_next(held, &offset, &next);) {
        if (!make_key(screening, &next.row))
            return false;
        bool *is_missing =
            map_insert(&screening->is_missing, screening->key.bytes, screening->key.length, NULL);
        if (!is_missing)
            return false;
        *is_missing = true;
    }
    screening->missing = screening->is_missing.count;
    return true;
}

static bool screen_part(const struct model *model, const struct held_rows *held,
                        const struct exact_request *request, bool *all_possible, uint64_t *work,
                        struct error *error)
{
    struct screening screening = {
        .grouping = grouping_of(request->fields), .is_missing = MAP_OF(bool), .work = WALK_WORK};
    bool ok = list_outputs(&screening, held) || FAIL_MEMORY(error);
    if (ok && !model_exact(model, request, tick_off, &screening, error))
        ok = !screening.missing; /* tick_off ended the walk */
    *all_possible = !screening.missing;
    *work += screening.work;
    buffer_free(&screening.key);
    map_free(&screening.is_missing);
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
