#include "analysis/verify/battery/combination_tests.h"

#include <stdlib.h>

#include "analysis/verify/battery/evidence.h"

/* A combination of fields, or without one the whole outcomes of a part. */
struct joint_test {
    const struct baseline *baseline;
    const struct combination *combination;
    size_t part;
    struct value_test result;
};

static field_set fields_of(const struct joint_test *test)
{
    if (!test->combination)
        return grouping_fields(&test->baseline->parts[test->part].grouping);
    field_set fields = 0;
    for (size_t at = 0; at < test->combination->width; at++)
        fields |= FIELD_BIT(test->combination->columns[at]->field);
    return fields;
}

static bool is_switch(const struct baseline *baseline, const struct part_column *column)
{
    for (uint32_t number = 0; number < column->value_count; number++) {
        const struct value value = baseline_value(baseline, column, number);
        if (value.text || value.number < 0 || value.number > 1)
            return false;
    }
    return true;
}

/* "spe 3", or for a switch that is on, "greased". */
static void name_value(const struct baseline *baseline, const struct part_column *column,
                       uint32_t number, size_t said, struct buffer *name)
{
    const struct value value = baseline_value(baseline, column, number);
    if (said)
        buffer_add_text(name, said == 1 ? " together with " : " and ");
    buffer_add_text(name, baseline->model->generator->fields[column->field].name);
    if (value.number == 1 && is_switch(baseline, column))
        return;
    buffer_add_char(name, ' ');
    value_quote(value, name);
}

static void name_cell(const void *context, uint32_t place, struct buffer *name)
{
    const struct joint_test *test = context;
    const struct baseline *baseline = test->baseline;
    const struct combination *combination = test->combination;
    for (size_t at = 0; combination && at < combination->width; at++)
        name_value(baseline, combination->columns[at], combination_digit(combination, place, at),
                   at, name);
    for (size_t field = 0, said = 0; !combination && field < MAX_FIELDS; field++) {
        const struct part_column *column = &baseline->columns[field];
        if (column->value_count > 1 && column->part == test->part)
            name_value(baseline, column, column->numbers[place], said++, name);
    }
}

static struct value_count *whole_outcomes(const struct checker *checker, size_t index,
                                          size_t *count)
{
    const struct baseline_part *part = &checker->baseline->parts[index];
    *count = part->outcomes.count;
    struct value_count *cells = calloc(*count, sizeof *cells);
    for (uint32_t at = 0; cells && at < *count; at++)
        cells[at] =
            (struct value_count){part->chances[at], checker->counts[index][at], .place = at};
    return cells;
}

static bool run_test(const struct checker *checker, struct joint_test *test)
{
    size_t count = 0;
    struct value_count *cells =
        test->combination
            ? combination_cells(test->combination, checker->baseline, checker->counts, &count)
            : whole_outcomes(checker, test->part, &count);
    if (!cells)
        return false;
    test->result =
        value_test_singly(cells, count, (struct sample_sizes){.rows = checker->possible_rows});
    free(cells);
    return true;
}

static size_t width_of(const struct joint_test *test)
{
    return test->combination ? test->combination->width : MAX_FIELDS;
}

static struct phrase name_of(const struct joint_test *test)
{
    const struct field *fields = test->baseline->model->generator->fields;
    const struct grouping all = grouping_of(fields_of(test));
    if (!test->combination)
        return phrase_of("%s and the fields tied to it", fields[all.fields[0]].name);
    struct phrase name = phrase_of("%s", fields[all.fields[0]].name);
    for (size_t at = 1; at < all.count; at++)
        name = phrase_of("%s%s%s", name.text, at + 1 < all.count ? ", " : " and ",
                         fields[all.fields[at]].name);
    return name;
}

bool test_combinations(const struct checker *checker, field_set left_out, struct budget budget,
                       bool *failed, struct error *error)
{
    const struct baseline *baseline = checker->baseline;
    const struct combinations *combinations = &checker->combinations;
    const size_t tests = combinations->count + baseline->part_count;
    struct joint_test strongest = {0};
    budget.share /= (double)tests;
    *failed = false;
    for (size_t at = 0; at < tests; at++) {
        struct joint_test test = {.baseline = baseline};
        if (at < combinations->count)
            test.combination = &combinations->list[at];
        else
            test.part = at - combinations->count;
        if (*failed && width_of(&test) > width_of(&strongest))
            break;
        if ((fields_of(&test) & left_out) ||
            (!test.combination && baseline->parts[test.part].varying < 2))
            continue;
        if (!run_test(checker, &test))
            return FAIL_MEMORY(error);
        if (!strongest.baseline || test.result.surprises[0].p < strongest.result.surprises[0].p)
            strongest = test;
        *failed = strongest.result.surprises[0].p / budget.share < budget.alpha;
    }
    if (strongest.baseline)
        budget_add_value_test(budget, CHECK_COMBINATION, &strongest.result, name_cell, &strongest)
            ->name = name_of(&strongest);
    return true;
}
