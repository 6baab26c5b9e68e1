#include "plots/drawn_table.h"

#include <math.h>

#include "plots/ticks.h"
#include "table/write/table.h"

static void write_key(struct output *out, const struct axis *axis, size_t slot, bool has_ends)
{
    if (!axis->shown.is_binned) {
        table_value(out, axis->values[slot]);
        return;
    }
    const struct bin bin =
        bins_describe(&axis->bins, axis->least + (int64_t)slot * axis->bins.width);
    table_text(out, bin.label.text);
    if (has_ends) {
        table_value(out, bin.from);
        table_value(out, bin.to);
    }
}

/* The sheet gives a figure only the digits that a remainder could not change. */
static bool write_figures(struct output *out, const struct chart *chart,
                          const struct dataset *dataset, const struct point *point,
                          struct error *error)
{
    const enum entry_kind kind = chart->percent ? ENTRY_CHANCE : ENTRY_REAL;
    const bool is_too_small = chart->percent && point->exact > 0 && point->exact < LEAST_DRAWN;
    const struct entry entries[] = {
        {kind, .real = is_too_small ? NAN : point->exact,
         .margin = chart->percent ? dataset->remainder : point->margin},
        {kind, .real = point->sampled},
        {kind, .real = point->low},
        {kind, .real = point->high},
        {ENTRY_REAL, .real = point->residual},
    };
    struct sheet sheet = {.out = out, .width = dataset->most_samples ? COUNT_OF(entries) : 1};
    return sheet_add(&sheet, entries, error);
}

bool drawn_table_write(struct output *out, const struct picture *picture,
                       const struct dataset *dataset, const struct drawn_keys *keys,
                       struct error *error)
{
    const struct chart *chart = &picture->chart;
    const bool is_heat = chart->kind == HEAT_MAP;
    const char *const names[] = {keys->series_name, keys->x_name, keys->y_name};
    const char *const version = out->version;
    out->version = dataset->versions.length ? buffer_text(&dataset->versions) : NULL;
    table_begin(out, "odds");
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (names[at])
            table_column(out, names[at]);
    if (picture->xs.shown.is_binned && !is_heat)
        table_columns(out, "from,to");
    table_columns(out, statistic_names[picture->shown]);
    if (dataset->most_samples)
        table_columns(out, "observed,low,high,residual");
    bool ok = true;
    for (size_t at = 0; ok && at < chart_size(chart); at++) {
        const size_t series = at / chart->xs.count;
        const struct point *point = &chart->points[at];
        if (is_heat && !(point->exact > 0 || point->sampled > 0))
            continue;
        if (keys->series_name)
            table_value(out, keys->series[is_heat ? 0 : series]);
        write_key(out, &picture->xs, at % chart->xs.count, !is_heat);
        if (is_heat)
            write_key(out, &picture->rows, series, false);
        ok = write_figures(out, chart, dataset, point, error);
    }
    table_end(out);
    out->version = version;
    output_remark(out, "%s", chart->caption);
    return ok;
}
