#include "report/sample_tests.h"

#include <string.h>

#include "analysis/runs/stored_runs.h"
#include "report/kept_runs.h"
#include "table/write/table.h"

static bool note_run(struct sample_tests *tests, const struct seed_range *range,
                     const struct buffer *command, struct error *error)
{
    bool added;
    if (command->failed || !map_insert(&tests->runs, command->bytes, command->length, &added))
        return FAIL_MEMORY(error);
    if (!added)
        return true;
    tests->samples += range->count;
    buffer_printf(&tests->commands, "%s\n", buffer_text(command));
    return !tests->store || kept_runs_add(tests->store, range, error);
}

/* The rows are drawn afresh, so that no figure depends on what a store held before. */
static bool count_rows(const struct seed_range *range, const struct grouping *grouping,
                       struct distribution *table, struct error *error)
{
    *table = distribution_of_width(grouping->count);
    return exact_by(range->model, grouping, table, error) &&
           census_count(range, grouping, table, error) && distribution_sort(table, error);
}

static bool add_test(struct sample_tests *tests, const char *name, const struct distribution *table,
                     struct error *error)
{
    if (tests->family.count == COUNT_OF(tests->family.tests))
        return FAIL(error, "a page holds at most %zu tests", COUNT_OF(tests->family.tests));
    struct named_fit *test = &tests->family.tests[tests->family.count++];
    test->name = phrase_of("%s", name);
    return stats_fit(table, LEAST_EXPECTED, &test->fit, error);
}

/* The counts of one run, which are tested the first time that they are asked for. */
static struct distribution *measure(struct sample_tests *tests, const struct seed_range *range,
                                    const struct grouping *grouping, struct error *error)
{
    const struct generator *generator = range->model->generator;
    const struct phrase fields = comparison_name(generator, grouping);
    struct buffer name = {0};
    struct buffer key = {0};
    model_describe(range->model, &name);
    buffer_printf(&key, "rollcheck sample %s -n %llu --seed %s", buffer_text(&name),
                  (unsigned long long)range->count, seed_text(generator, range->first).text);
    buffer_printf(&name, ": %s", fields.text);
    bool ok = note_run(tests, range, &key, error);
    /* Two models in different folders may have one name. */
    buffer_printf(&key, " %s %s", fields.text, generator->source ? generator->source : "");
    bool added = false;
    struct distribution *table = NULL;
    if (ok && !key.failed && !name.failed)
        table = map_insert(&tests->tested, key.bytes, key.length, &added);
    ok = ok && (table || FAIL_MEMORY(error)) &&
         (!added ||
          (count_rows(range, grouping, table, error) && add_test(tests, name.bytes, table, error)));
    buffer_free(&name);
    buffer_free(&key);
    return ok ? table : NULL;
}

static struct value wanted_value(const struct sample_test_request *request,
                                 const struct query_result *answer)
{
    const struct sweep *sweep = &request->survey->sweeps[SWEPT];
    if (strcmp(request->value, phrase_of("{%s}", sweep->name.text).text) == 0)
        return sweep_value(sweep, answer->steps[SWEPT]);
    return answer->by[0]->is_text && !answer->by[0]->is_untyped ? TEXT_VALUE(request->value)
                                                                : value_of_untyped(request->value);
}

/* `possible` is set if the value can come. */
static bool write_row(const struct sample_test_request *request, const struct query_result *answer,
                      const struct distribution *table, bool *possible, struct output *out,
                      struct error *error)
{
    const struct sweep *sweep = &request->survey->sweeps[SWEPT];
    const struct value value = wanted_value(request, answer);
    if (!answer->steps[SWEPT]) {
        table_begin(out, "counts");
        table_column(out, sweep->name.text);
        table_columns(out, "fraction," COMPARISON_COLUMNS);
    }
    struct distribution absent = distribution_of_width(1);
    const struct cell *cell = NULL;
    for (size_t at = 0; !cell && at < distribution_size(table); at++)
        if (value_compare(distribution_at(table, at)->values[0], value) == 0)
            cell = distribution_at(table, at);
    *possible = *possible || cell;
    cell = cell ? cell : distribution_cell(&absent, &value);
    const bool ok = cell || FAIL_MEMORY(error);
    if (cell) {
        table_value(out, sweep_value(sweep, answer->steps[SWEPT]));
        table_fraction(out, cell->probability);
        comparison_cells(out, cell, table->total);
    }
    distribution_free(&absent);
    return ok;
}

static void write_table(struct output *out, const char *name, const struct distribution *table)
{
    if (output_for_people(out)) {
        comparison_table(out, name, table);
        return;
    }
    comparison_columns(out);
    comparison_rows(out, name, table);
    table_end(out);
}

static bool check_request(const struct sample_test_request *request, const struct output *out,
                          struct grouping *grouping, struct error *error)
{
    const struct survey *survey = request->survey;
    const bool swept = survey->sweeps[SWEPT].name.text[0];
    if (!survey->question.by)
        return FAIL(error, "test needs --by FIELD");
    if (!grouping_parse(survey->generator, survey->question.by, grouping, error))
        return false;
    if (generator_has_open_field(survey->generator, grouping_fields(grouping)))
        return FAIL(error, "%s has too many values to test", survey->question.by);
    if (swept && !request->value && !request->quiet)
        return FAIL(error, "with --sweep, test needs --value, whose row it shows, or --quiet");
    if (request->value && (!swept || grouping->count > 1 || !output_for_people(out)))
        return FAIL(error, "--value makes a whole table, from --sweep and one field of --by");
    return seed_range_check(survey->generator, request->seed, request->size, error);
}

bool sample_tests_add(struct sample_tests *tests, const struct sample_test_request *request,
                      struct output *out, struct error *error)
{
    const struct survey *survey = request->survey;
    if (!tests->tested.value_size) {
        tests->runs = MAP_OF(char);
        tests->tested = MAP_OF(struct distribution);
    }
    struct grouping grouping;
    struct query_result answer = {0};
    struct warnings warnings = {0};
    struct buffer versions = {0};
    bool possible = false;
    bool ok =
        check_request(request, out, &grouping, error) && survey_versions(survey, &versions, error);
    out->version = buffer_text(&versions);
    for (size_t at = 0; ok && at < survey_size(survey); at++) {
        ok = survey_answer(survey, at, &answer, &warnings, error);
        const struct seed_range range = {answer.model, request->seed, request->size, tests->threads,
                                         tests->progress};
        const struct distribution *table = ok ? measure(tests, &range, &grouping, error) : NULL;
        ok = table;
        if (!table || request->quiet)
            continue;
        if (request->value)
            ok = write_row(request, &answer, table, &possible, out, error);
        else
            write_table(out, comparison_name(survey->generator, &grouping).text, table);
    }
    if (ok && request->value && !request->quiet) {
        table_end(out);
        ok = possible ||
             FAIL(error, "%s is never '%.60s' in this sweep", survey->question.by, request->value);
    }
    output_warn_of_all(out, &warnings);
    out->version = NULL;
    query_result_free(&answer);
    warnings_free(&warnings);
    buffer_free(&versions);
    return ok;
}

bool sample_tests_judge(struct sample_tests *tests, struct error *error)
{
    tests->family.alpha = DEFAULT_ALPHA;
    return (!tests->commands.failed || FAIL_MEMORY(error)) &&
           (!tests->family.count || family_judge(&tests->family, &tests->failures, error));
}

void sample_tests_free(struct sample_tests *tests)
{
    for (size_t at = 0; at < tests->tested.count; at++)
        distribution_free(map_value(&tests->tested, at));
    map_free(&tests->tested);
    map_free(&tests->runs);
    buffer_free(&tests->commands);
}
