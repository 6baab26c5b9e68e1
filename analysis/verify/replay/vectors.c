#include "analysis/verify/replay/vectors.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/rows/rows.h"
#include "analysis/verify/port/option_columns.h"
#include "analysis/verify/replay/coverage.h"
#include "gen/engine/model.h"
#include "table/write/table.h"

static bool write_rows(struct output *out, const struct model *model,
                       const struct coverage *coverage, struct error *error)
{
    const struct generator *generator = model->generator;
    table_begin(out, "vectors");
    option_columns_head(out, generator);
    rows_columns(out, generator, true);
    struct traced_dice trace = {0};
    struct row row;
    size_t written = 0;
    for (; written < coverage->count &&
           model_trace(model, coverage->seeds[written], &row, &trace, error);
         written++) {
        option_columns_write(out, model);
        rows_write(out, generator, coverage->seeds[written], &row, &trace);
    }
    table_end(out);
    traced_dice_free(&trace);
    return written == coverage->count;
}

static void say_what_is_reached(struct output *out, const struct seed_range *range,
                                const struct coverage *coverage)
{
    const struct model *model = range->model;
    struct buffer reached = {0};
    rule_marks_list(model, &coverage->reached, NULL, SIZE_MAX, &reached);
    output_remark(out, "%zu of %s seeds, for %s. They reach: %s.", coverage->count,
                  with_commas(range->count).text, model->version,
                  reached.length ? buffer_text(&reached) : "no draw");
    buffer_clear(&reached);
    for (size_t field = 0; field < model->generator->field_count; field++) {
        const struct seed_extreme *ends = coverage->extremes[field];
        if (ends[0].end.value != ends[1].end.value)
            buffer_printf(&reached, "%s%s %" PRId64 " to %" PRId64, reached.length ? ", " : "",
                          model->generator->fields[field].name, ends[0].end.value,
                          ends[1].end.value);
    }
    if (reached.length)
        output_remark(out, "Values: %s. What is rarer than these seeds takes --forced.",
                      buffer_text(&reached));
    output_caution(out, model->caveat);
    buffer_free(&reached);
}

bool vectors_write(const struct seed_range *range, struct output *out, struct error *error)
{
    struct coverage coverage = {.reached = {.generator = range->model->generator}};
    const bool ok = seed_range_check(range->model->generator, range->first, range->count, error) &&
                    coverage_search(range, &coverage, error) &&
                    write_rows(out, range->model, &coverage, error);
    if (ok)
        say_what_is_reached(out, range, &coverage);
    free(coverage.seeds);
    free(coverage.reached.marked);
    return ok;
}
