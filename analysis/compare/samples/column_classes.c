#include "analysis/compare/samples/column_classes.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/compare/samples/cell_form.h"

enum { LETTERS = 26 };

static size_t class_by_rule(const struct column_classes *classes, const char *cell)
{
    const double number = classes->ranges ? cell_form_number(cell) : NAN;
    if (!isnan(number)) {
        size_t range = 0;
        while (range + 1 < classes->ranges && number >= classes->starts[range + 1])
            range++;
        return range;
    }
    const int letter = (*cell | ('a' - 'A')) - 'a';
    if (!classes->ranges && letter >= 0 && letter < LETTERS)
        return classes->first_letter + (size_t)letter;
    return classes->count - 1;
}

size_t column_class_of(const struct column_classes *classes, const char *cell, size_t length)
{
    if (classes->column->overflowed)
        return class_by_rule(classes, cell);
    const struct value_tally *tally = map_find(&classes->column->values, cell, length);
    assert(tally);
    return tally->class;
}

/* `cells` are sorted, and hold a number. */
static void make_ranges(struct column_classes *classes, const struct gap_cell *cells, size_t count)
{
    uint64_t rows = 0;
    for (size_t at = 0; at < count && !isnan(cells[at].number); at++)
        rows += gap_cell_total(&cells[at]);
    uint64_t in_range = 0;
    for (size_t at = 0; at < count && !isnan(cells[at].number); at++) {
        if (!at || (in_range * NUMBER_RANGES >= rows && classes->ranges < NUMBER_RANGES)) {
            classes->starts[classes->ranges++] = cells[at].number;
            in_range = 0;
        }
        in_range += gap_cell_total(&cells[at]);
    }
    for (size_t at = 0; at < classes->ranges; at++)
        classes->names[classes->count++] =
            at + 1 < classes->ranges
                ? phrase_of("from %.8g to under %.8g", classes->starts[at], classes->starts[at + 1])
                : phrase_of("from %.8g up", classes->starts[at]);
    classes->names[classes->count++] = phrase_of("not a number");
}

static void make_letters(struct column_classes *classes)
{
    const char *others = classes->count ? " (but for the commonest)" : "";
    classes->first_letter = classes->count;
    for (int letter = 'a'; letter <= 'z'; letter++)
        classes->names[classes->count++] = phrase_of("starting with %c%s", letter, others);
    classes->names[classes->count++] = phrase_of("starting with no letter%s", others);
}

static void give_own_class(struct column_classes *classes, struct column_counts *column,
                           uint32_t place)
{
    struct buffer name = {0};
    cell_form_quote(map_key(&column->values, place), &name);
    ((struct value_tally *)map_value(&column->values, place))->class = (uint8_t)classes->count;
    classes->names[classes->count++] = phrase_of("%s", buffer_text(&name));
    buffer_free(&name);
}

bool column_classes_make(struct column_classes *classes, struct column_counts *column,
                         struct error *error)
{
    *classes = (struct column_classes){.column = column};
    const bool has_numbers = column->views[VIEW_REMAINDER].counts;
    size_t count = column->values.count;
    struct gap_cell *cells = column->overflowed && has_numbers
                                 ? value_view_cells(&column->views[VIEW_SIZE], &count, error)
                                 : column_counts_cells(column, error);
    if (!cells)
        return false;
    gap_cells_sort(cells, count);
    const bool has_few = !column->overflowed && count <= MOST_CLASSES;
    size_t own = has_few ? count : 0;
    if (!has_few && !has_numbers && !column->overflowed)
        own = MOST_CLASSES - LETTERS - 1;
    for (size_t at = count - own; at < count; at++)
        give_own_class(classes, column, cells[at].place);
    if (has_numbers)
        make_ranges(classes, cells, count);
    else if (!has_few)
        make_letters(classes);
    for (size_t at = 0; !column->overflowed && at < count - own; at++) {
        struct value_tally *tally = map_value(&column->values, cells[at].place);
        tally->class = (uint8_t)class_by_rule(classes, map_key(&column->values, cells[at].place));
    }
    free(cells);
    return true;
}
