#include "analysis/compare/samples/column_counts.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/compare/samples/cell_form.h"

/* In bytes, with what a map spends on each value. */
enum { ROOMY_COLUMN = 6 << 20, FRUGAL_COLUMN = 1 << 20, BYTES_A_VALUE = 80 };
/* With more values than this, a column has views too. */
enum { MOST_PLAIN_VALUES = 64 };

static void note_kind(struct column_counts *column, const char *cell, uint64_t count)
{
    const double number = cell_form_number(cell);
    if (isnan(number)) {
        column->text_rows += *cell ? count : 0;
        return;
    }
    if (!column->number_rows || number < column->least)
        column->least = number;
    column->number_rows += count;
}

static void note_kinds(struct column_counts *column)
{
    for (size_t at = 0; at < column->values.count; at++) {
        const struct value_tally *tally = map_value(&column->values, at);
        note_kind(column, map_key(&column->values, at), tally->counts[0] + tally->counts[1]);
    }
}

bool column_counts_add(struct column_counts *column, const char *cell, size_t length, size_t side,
                       uint64_t count, struct error *error)
{
    if (column->overflowed) {
        note_kind(column, cell, count);
        return true;
    }
    bool added;
    struct value_tally *tally = map_insert(&column->values, cell, length, &added);
    if (!tally)
        return FAIL_MEMORY(error);
    tally->counts[side] += count;
    if (added)
        column->bytes += BYTES_A_VALUE + length;
    if (column->bytes > (column->frugal ? FRUGAL_COLUMN : ROOMY_COLUMN)) {
        note_kinds(column);
        map_free(&column->values);
        column->overflowed = true;
    }
    return true;
}

void column_counts_view(struct column_counts *column, const char *cell, size_t length, size_t side,
                        uint64_t count)
{
    const bool has_numbers = column->views[VIEW_REMAINDER].counts;
    const struct viewed_value value = {cell, length, hash_bytes(cell, length),
                                       has_numbers ? cell_form_number(cell) : NAN};
    for (struct value_view *view = column->views; view < column->views + VIEW_KINDS; view++)
        if (view->counts)
            view->counts[value_view_place(view, &value)][side] += count;
}

static bool needs_view(const struct column_counts *column, enum view_kind kind)
{
    const bool has_numbers = column->number_rows > column->text_rows;
    if (kind == VIEW_HASH)
        return column->overflowed;
    if (kind == VIEW_SIZE)
        return column->overflowed && has_numbers;
    return kind == VIEW_REMAINDER ? has_numbers : !has_numbers;
}

bool column_counts_settle(struct column_counts *column, struct error *error)
{
    if (!column->overflowed && column->values.count <= MOST_PLAIN_VALUES)
        return true;
    note_kinds(column);
    for (enum view_kind kind = 0; kind < VIEW_KINDS; kind++)
        if (needs_view(column, kind) &&
            !value_view_open(&column->views[kind], kind, column->least, column->frugal, error))
            return false;
    for (size_t at = 0; at < column->values.count; at++) {
        const struct value_tally *tally = map_value(&column->values, at);
        for (size_t side = 0; side < SIDES; side++)
            column_counts_view(column, map_key(&column->values, at),
                               map_key_length(&column->values, at), side, tally->counts[side]);
    }
    return true;
}

struct gap_cell *column_counts_cells(const struct column_counts *column, struct error *error)
{
    const struct map *values = &column->values;
    struct gap_cell *cells = calloc(values->count + 1, sizeof *cells);
    if (!cells)
        (void)FAIL_MEMORY(error);
    for (uint32_t at = 0; cells && at < values->count; at++) {
        const struct value_tally *tally = map_value(values, at);
        const char *cell = map_key(values, at);
        cells[at] = (struct gap_cell){{tally->counts[0], tally->counts[1]},
                                      cell_form_number(cell),
                                      hash_bytes(cell, map_key_length(values, at)),
                                      at};
    }
    return cells;
}

void column_counts_free(struct column_counts *column)
{
    map_free(&column->values);
    for (size_t kind = 0; kind < VIEW_KINDS; kind++)
        value_view_close(&column->views[kind]);
}
