#include "plots/plot.h"

#include <assert.h>
#include <float.h>
#include <math.h>

#include "analysis/runs/stored_runs.h"
#include "db/scan.h"
#include "plots/gnuplot.h"
#include "plots/wording.h"

struct plot {
    const struct plot_request *request;
    size_t series_count;
    struct dataset dataset;
    struct wording wording;
    struct warnings *warnings;
    struct error *error;
};

static bool add_table(struct plot *plot, size_t series, const struct query_result *answer)
{
    if (answer->by_count < 1 || answer->by_count > 2)
        return FAIL(plot->error,
                    "a plot needs --by with one field or two, or --where with a --sweep");
    if (plot->request->wishes.accumulation != EACH_VALUE &&
        distribution_has_empty(&answer->odds, 0))
        warnings_add(plot->warnings, "empty on a curve",
                     "Outcomes whose %s is empty are not on the curve.", answer->by[0]->name);
    return dataset_add_table(&plot->dataset, series, answer, plot->error);
}

struct run_counter {
    const struct grouping *grouping;
    struct distribution *counts;
    struct error *error;
};

static bool count_row(void *context, size_t thread, const struct row *row)
{
    (void)thread;
    const struct run_counter *counter = context;
    struct value values[MAX_FIELDS];
    return distribution_add_count(counter->counts, grouping_pick(counter->grouping, row, values), 1,
                                  counter->error);
}

static double missing_chance(const struct distribution *odds)
{
    mpq_t rest;
    mpq_init(rest);
    mpq_set_ui(rest, 1, 1);
    for (size_t at = 0; at < distribution_size(odds); at++)
        mpq_sub(rest, rest, distribution_at(odds, at)->probability);
    const double missing = mpq_sgn(rest) > 0 ? fmax(mpq_get_d(rest), DBL_MIN) : 0;
    mpq_clear(rest);
    return missing;
}

/* A run's counts, beside its exact odds if those are within reach. */
static bool count_run(const struct plot *plot, const struct run *run,
                      const struct grouping *grouping, struct query_result *answer)
{
    const struct plot_request *request = plot->request;
    if (stored_tables(request->store, run, grouping, 1, request->threads, &answer->odds,
                      plot->error)) {
        answer->remainder = missing_chance(&answer->odds);
        return true;
    }
    if (!error_is_out_of_reach(plot->error))
        return false;
    distribution_free(&answer->odds);
    answer->odds = distribution_of_width(grouping->count);
    struct run_counter counter = {grouping, &answer->odds, plot->error};
    const bool ok = store_scan(request->store, run, 1, count_row, &counter, plot->error);
    answer->samples = answer->odds.total;
    return ok;
}

static bool add_run(struct plot *plot, const struct run *runs, size_t index)
{
    const struct plot_request *request = plot->request;
    const struct run *run = &runs[index];
    const struct generator *generator = run->model->generator;
    struct grouping grouping;
    if (request->generator && strcmp(request->generator->name, generator->name) != 0)
        return FAIL(plot->error, "run %lld is of %s, not %s", (long long)run->id, generator->name,
                    request->generator->name);
    if (!request->by && generator->field_count > 1)
        return FAIL(plot->error, "plot needs --by FIELD");
    if (!grouping_parse(generator, request->by ? request->by : generator->fields[0].name, &grouping,
                        plot->error))
        return false;
    if (grouping.count > 2)
        return FAIL(plot->error, "a plot shows one field or two");
    struct query_result answer = {.model = run->model, .by_count = grouping.count};
    for (size_t column = 0; column < grouping.count; column++)
        answer.by[column] = &generator->fields[grouping.fields[column]];
    const bool ok = count_run(plot, run, &grouping, &answer) && add_table(plot, index, &answer);
    if (ok && index + 1 == request->run_count)
        wording_of_runs(&plot->wording, runs, request->run_count, &answer,
                        request->wishes.accumulation);
    distribution_free(&answer.odds);
    return ok;
}

static bool add_runs(struct plot *plot)
{
    const struct plot_request *request = plot->request;
    struct run runs[MOST_SERIES] = {{0}};
    assert(request->run_count <= MOST_SERIES);
    bool ok = true;
    for (size_t at = 0; ok && at < request->run_count; at++)
        ok = progress_may_go_on(request->progress, plot->error) &&
             stored_find(request->store, request->runs[at], &runs[at], plot->error) &&
             add_run(plot, runs, at);
    for (size_t at = 0; at < request->run_count; at++)
        run_free(&runs[at]);
    return ok;
}

static bool add_answer(struct plot *plot, const struct survey *survey,
                       const struct query_result *answer)
{
    const struct sweep *swept = &survey->sweeps[SWEPT];
    const size_t series = answer->steps[SERIES];
    if (!swept->name.text[0])
        return add_table(plot, series, answer);
    if (!dataset_add_step(&plot->dataset, series, sweep_value(swept, answer->steps[SWEPT]), answer,
                          plot->error))
        return false;
    if (answer->by_count)
        query_result_warn_of_empty(answer, plot->warnings);
    return true;
}

static bool add_survey(struct plot *plot)
{
    const struct plot_request *request = plot->request;
    if (request->samples && request->survey->question.rule)
        return FAIL(
            plot->error,
            "-n does not go with --rule, since the draws of one sample are not independent");
    struct survey survey = *request->survey;
    survey.progress = request->progress;
    survey.samples = request->samples ? request->samples : FALLBACK_SAMPLES;
    survey.is_hurried = !request->samples;
    survey.beside = (struct seed_range){
        .count = request->samples, .threads = request->threads, .progress = request->progress};
    const size_t steps = survey.sweeps[SWEPT].count;
    assert(request->samples <= UINT64_MAX / steps);
    bool ok =
        seed_range_check(survey.generator, request->seed, request->samples * steps, plot->error);
    struct query_result answer = {0};
    for (size_t at = 0; ok && at < survey_size(&survey); at++) {
        /* With the same seeds at every step, one stroke of luck would look like a trend. */
        survey.seed = survey.beside.first = request->seed + at % steps * survey.samples;
        ok = survey_answer(&survey, at, &answer, plot->warnings, plot->error) &&
             add_answer(plot, &survey, &answer);
        if (ok)
            wording_of_survey(&plot->wording, &survey, &answer, request->wishes.accumulation);
    }
    query_result_free(&answer);
    return ok;
}

static const char *own_or(const char *own, const struct buffer *fallback)
{
    return own ? own : buffer_text(fallback);
}

static bool draw(const struct plot *plot)
{
    const struct plot_request *request = plot->request;
    const struct wording *wording = &plot->wording;
    if (wording_has_failed(wording))
        return FAIL_MEMORY(plot->error);
    struct value names[MOST_SERIES];
    for (size_t at = 0; at < plot->series_count; at++)
        names[at] = TEXT_VALUE(
            own_or(request->legend_count ? request->legends[at] : NULL, &wording->names[at]));
    struct picture picture = {
        .chart = {.look = request->look,
                  .title = own_or(request->title, &wording->title),
                  .x_label = own_or(request->x_label, &wording->x_label),
                  .y_label = own_or(request->y_label, &wording->y_label),
                  .credit = request->credit,
                  .value_label = plot->dataset.most_samples ? "share of the samples" : "chance",
                  .series = {.values = names, .count = plot->series_count}}};
    bool ok =
        picture_compose(&picture, &plot->dataset, &request->wishes, plot->warnings, plot->error) &&
        progress_may_go_on(request->progress, plot->error);
    const struct chart_axis *xs = &picture.chart.xs;
    const struct phrase per_group =
        phrase_of("%.40s, per %s values", buffer_text(&wording->y_label),
                  with_commas((uint64_t)xs->pitch).text);
    if (xs->is_binned && !request->y_label && picture.chart.kind != HEAT_MAP)
        picture.chart.y_label = per_group.text;
    if (ok && request->memory)
        ok = chart_render(&picture.chart, request->format, request->memory, plot->error);
    else if (ok)
        ok = chart_draw(&picture.chart, request->path, plot->error);
    picture_free(&picture);
    return ok;
}

bool plot_draw(const struct plot_request *request, struct warnings *warnings, struct error *error)
{
    struct plot plot = {.request = request,
                        .series_count = request->survey ? request->survey->sweeps[SERIES].count
                                                        : request->run_count,
                        .warnings = warnings,
                        .error = error};
    enum picture_format format;
    if (!request->memory && !picture_format_of(request->path, &format, error))
        return false;
    if (plot.series_count > MOST_SERIES)
        return FAIL(error, "a plot has room for %d series", MOST_SERIES);
    if (request->legend_count && request->legend_count != plot.series_count)
        return FAIL(error,
                    "the plot has %zu series, so give --legend once for each, not %zu in all",
                    plot.series_count, request->legend_count);
    const bool ok = (request->survey ? add_survey : add_runs)(&plot) && draw(&plot);
    dataset_free(&plot.dataset);
    wording_free(&plot.wording);
    return ok;
}
