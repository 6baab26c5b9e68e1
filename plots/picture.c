#include "plots/picture.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/odds/margins.h"
#include "plots/caption.h"
#include "plots/layout.h"

enum {
    MOST_LABELS = 60,
    MOST_GROUPED_BARS = 64, /* several series with more bars than this are better as curves */
    MOST_SWEPT_BARS = 12,
    MOST_LONE_DOTS = 6, /* more numbers than this on a logarithmic axis are joined */
    MOST_BINS = 200,
    MOST_HEAT_BINS = 100,
    MOST_CURVE_BINS = 2000,
};

/* A long tail with no more chance than this is cut from a linear axis. */
#define FAINT_TAIL 0.001
/* A chance that is not this many times the remainder may be visibly too low. */
#define CLEAR_OF_REMAINDER 100
/* An interval shorter than this share of its axis says little to the eye. */
#define LEAST_VISIBLE_INTERVAL 0.04

struct composer {
    struct picture *picture;
    const struct dataset *dataset;
    const struct picture_wishes *wishes;
    struct error *error;
    size_t most_xs, most_rows;
};

void picture_free(struct picture *picture)
{
    axis_free(&picture->xs);
    axis_free(&picture->rows);
    free(picture->points);
    free(picture->highlighted);
    buffer_free(&picture->caption);
    picture->points = NULL;
    picture->highlighted = NULL;
}

static struct value x_value(const struct dataset *dataset, size_t index)
{
    return distribution_at(&dataset->xs, index)->values[0];
}

static bool is_named(struct value value, const char *name)
{
    struct phrase room;
    return strcmp(value_label(value, &room), name) == 0;
}

static bool is_highlighted(const struct picture_wishes *wishes, struct value value)
{
    for (size_t at = 0; at < wishes->highlight_count; at++)
        if (is_named(value, wishes->highlights[at]))
            return true;
    return false;
}

static double weight_of(const struct dataset *dataset, const struct datum *datum)
{
    const struct share *share = &datum->share;
    if (dataset->are_means)
        return isnan(point_shown(&datum->mean)) ? 0 : point_shown(&datum->mean);
    return isnan(share->exact) ? (double)share->count / (double)share->total : share->exact;
}

/* A value that came far more often than it should is what a reader must not miss. */
static bool is_alarming(const struct share *share)
{
    const double expected = share->exact * (double)share->total;
    return share->count && (share->exact == 0 || (double)share->count > 10 * expected + 10);
}

static bool choose_axis(const struct composer *composer, bool is_rows, struct axis_wishes wishes)
{
    const struct dataset *dataset = composer->dataset;
    const struct distribution *values = is_rows ? &dataset->rows : &dataset->xs;
    struct axis *axis = is_rows ? &composer->picture->rows : &composer->picture->xs;
    const size_t count = distribution_size(values);
    assert(count > 0);
    struct axis_candidate *candidates = calloc(count, sizeof *candidates);
    if (!candidates)
        return FAIL_MEMORY(composer->error);
    for (size_t at = 0; at < count; at++) {
        const struct value value = distribution_at(values, at)->values[0];
        candidates[at] = (struct axis_candidate){
            value, 0, !is_rows && is_highlighted(composer->wishes, value), at};
    }
    double total = 0;
    for (const struct datum *datum = dataset->list; datum < dataset->list + dataset->count;
         datum++) {
        struct axis_candidate *candidate = &candidates[is_rows ? datum->row : datum->x];
        candidate->weight += weight_of(dataset, datum);
        candidate->must_show = candidate->must_show || is_alarming(&datum->share);
        total += weight_of(dataset, datum);
    }
    wishes.is_tail_unsure = composer->picture->chart.look.logarithmic;
    if (wishes.is_tail_unsure)
        wishes.tail = dataset->remainder > 0
                          ? CLEAR_OF_REMAINDER * fmax(dataset->remainder, UNLISTED_CHANCE)
                          : 0;
    else
        wishes.tail = FAINT_TAIL * fmin(total, 1);
    if (dataset->is_swept)
        wishes.tail = 0;
    axis_free(axis);
    const bool ok = axis_choose(candidates, count, &wishes, axis, composer->error);
    free(candidates);
    return ok;
}

static struct axis_wishes wishes_for_xs(const struct composer *composer)
{
    const struct picture_wishes *wishes = composer->wishes;
    const struct dataset *dataset = composer->dataset;
    const size_t steps = distribution_size(&dataset->xs) * distribution_size(&dataset->rows);
    const bool is_long_sweep = dataset->is_swept && steps > MOST_SWEPT_BARS;
    const bool accumulates = wishes->accumulation != EACH_VALUE;
    struct axis_wishes xs = {
        .order = wishes->order,
        .most_labels = composer->most_xs,
        .is_top = wishes->top > 0,
        .is_curve = accumulates || wishes->lines == PREFER_YES ||
                    (is_long_sweep && wishes->lines == AS_IT_SUITS),
        .is_sum = accumulates,
        .is_swept = dataset->is_swept,
        .most_bins = accumulates || wishes->lines == PREFER_YES ? MOST_CURVE_BINS : MOST_BINS,
        .bin = wishes->bin,
        .has_range = wishes->has_range,
        .from = wishes->from,
        .to = wishes->to};
    if (dataset->two_fields)
        xs.most_bins = MOST_HEAT_BINS;
    if (xs.order == NATURAL_ORDER && dataset->is_swept)
        xs.order = AS_THEY_CAME;
    else if (xs.order == NATURAL_ORDER && (wishes->top || dataset->lacks_open_values))
        xs.order = BY_CHANCE;
    return xs;
}

static enum chart_kind kind_of(const struct composer *composer, const struct axis_wishes *xs)
{
    const struct chart *chart = &composer->picture->chart;
    const struct chart_axis *shown = &composer->picture->xs.shown;
    const enum chart_kind bars = chart->look.logarithmic ? DOT_CHART : BAR_CHART;
    if (composer->dataset->two_fields)
        return HEAT_MAP;
    if (composer->wishes->lines != AS_IT_SUITS)
        return composer->wishes->lines == PREFER_YES ? LINE_CHART : bars;
    if (!shown->is_scale || composer->wishes->horizontal == PREFER_YES)
        return bars;
    const bool is_crowded =
        chart->series.count > 1 && shown->count * chart->series.count > MOST_GROUPED_BARS;
    const bool is_slope = chart->look.logarithmic && shown->count > MOST_LONE_DOTS;
    return xs->is_curve || is_crowded || is_slope ? LINE_CHART : bars;
}

static bool lies_flat(const struct composer *composer, const struct axis_wishes *xs)
{
    const struct chart *chart = &composer->picture->chart;
    const struct chart_axis *shown = &composer->picture->xs.shown;
    if (chart->kind != BAR_CHART && chart->kind != DOT_CHART)
        return false;
    if (composer->wishes->horizontal != AS_IT_SUITS)
        return composer->wishes->horizontal == PREFER_YES;
    /* A ranking reads downwards, and there every bar has room for its figure. */
    return xs->order == BY_CHANCE || !layout_fits_upright(&chart->look, shown);
}

static bool choose_kind_and_axes(const struct composer *composer)
{
    struct picture *picture = composer->picture;
    struct chart *chart = &picture->chart;
    const struct picture_wishes *wishes = composer->wishes;
    struct axis_wishes xs = wishes_for_xs(composer);
    if (!choose_axis(composer, false, xs))
        return false;
    const struct chart_axis *shown = &picture->xs.shown;
    chart->kind = kind_of(composer, &xs);
    chart->horizontal = lies_flat(composer, &xs);
    /* Numbers keep their order, and words that are read down a page go by chance. */
    if (chart->horizontal && xs.order == NATURAL_ORDER && shown->values[0].text) {
        xs.order = BY_CHANCE;
        if (!choose_axis(composer, false, xs))
            return false;
    }
    chart->xs = *shown;
    if (chart->kind != HEAT_MAP)
        return true;
    const struct axis_wishes rows = {.order = wishes->order,
                                     .most_labels = composer->most_rows,
                                     .is_top = wishes->top > 0,
                                     .most_bins = MOST_HEAT_BINS};
    const bool ok = choose_axis(composer, true, rows);
    chart->series = picture->rows.shown;
    return ok;
}

/* A sum holds at one edge of a group, not across it. */
static void unbin_sums(struct picture *picture, enum accumulation way)
{
    struct chart_axis *xs = &picture->chart.xs;
    for (size_t at = 0; xs->is_binned && way == AT_MOST && at < xs->count; at++)
        picture->xs.values[at].number += xs->pitch - 1;
    xs->is_binned = false;
}

static bool lay_points(const struct composer *composer)
{
    struct picture *picture = composer->picture;
    struct chart *chart = &picture->chart;
    const struct grid grid = {composer->dataset, &picture->xs,
                              chart->kind == HEAT_MAP ? &picture->rows : NULL, chart->series.count,
                              composer->wishes->accumulation};
    chart->points = picture->points = grid_points(&grid);
    if (grid.accumulation != EACH_VALUE)
        unbin_sums(picture, grid.accumulation);
    return picture->points || FAIL_MEMORY(composer->error);
}

static bool mark_highlights(const struct composer *composer)
{
    struct picture *picture = composer->picture;
    if (!composer->wishes->highlight_count)
        return true;
    picture->chart.highlighted = picture->highlighted =
        calloc(picture->chart.xs.count, sizeof(bool));
    if (!picture->highlighted)
        return FAIL_MEMORY(composer->error);
    for (size_t at = 0; at < distribution_size(&composer->dataset->xs); at++)
        if (picture->xs.slots[at] < picture->chart.xs.count &&
            is_highlighted(composer->wishes, x_value(composer->dataset, at)))
            picture->highlighted[picture->xs.slots[at]] = true;
    return true;
}

static bool wants_residuals(const struct composer *composer)
{
    const struct chart *chart = &composer->picture->chart;
    if (composer->wishes->residuals != AS_IT_SUITS)
        return composer->wishes->residuals == PREFER_YES;
    double longest = 0;
    double highest = 0;
    bool has_any = false;
    for (const struct point *point = chart->points;
         point < chart->points + chart->xs.count * chart->series.count; point++) {
        if (isinf(point->residual))
            return true;
        has_any = has_any || !isnan(point->residual);
        longest = fmax(longest, point->high - point->low);
        highest = fmax(highest, fabs(point_reach(point)));
    }
    return has_any && longest < LEAST_VISIBLE_INTERVAL * highest && chart->look.height >= 360 &&
           chart->look.width >= 480;
}

static bool lay_out(const struct composer *composer)
{
    struct picture *picture = composer->picture;
    if (!choose_kind_and_axes(composer) || !lay_points(composer) || !mark_highlights(composer))
        return false;
    picture->chart.has_residuals = wants_residuals(composer);
    caption_write(&picture->caption, composer->dataset, &picture->xs,
                  picture->chart.kind == HEAT_MAP ? &picture->rows : NULL,
                  composer->wishes->accumulation != EACH_VALUE);
    picture->chart.caption = buffer_text(&picture->caption);
    return !picture->caption.failed || FAIL_MEMORY(composer->error);
}

/* Lowers the limits to what has room, and says whether that changed them. */
static bool is_too_full(struct composer *composer)
{
    const struct chart *chart = &composer->picture->chart;
    struct chart_layout layout;
    layout_chart(chart, &layout);
    const bool too_many_xs = !chart->xs.is_scale && chart->xs.count > layout.room_for_xs;
    const bool too_many_rows = chart->series.count > layout.room_for_rows;
    if (too_many_xs)
        composer->most_xs = layout.room_for_xs;
    if (too_many_rows)
        composer->most_rows = layout.room_for_rows;
    layout_free(&layout);
    return too_many_xs || too_many_rows;
}

static bool check_sums(const struct composer *composer)
{
    const struct dataset *dataset = composer->dataset;
    const struct picture_wishes *wishes = composer->wishes;
    const char *name = wishes->accumulation == AT_LEAST ? "at-least" : "at-most";
    if (dataset->two_fields)
        return FAIL(composer->error, "a heat map of two fields shows one series, and no %s curve",
                    name);
    if (wishes->top || wishes->order == BY_CHANCE)
        return FAIL(composer->error,
                    "an %s curve shows every value in order, so it takes no --top or --sort", name);
    for (size_t at = 0; at < distribution_size(&dataset->xs); at++) {
        const struct value value = x_value(dataset, at);
        if (value.text && (*value.text || distribution_size(&dataset->xs) == 1))
            return FAIL(composer->error, "an %s curve needs a numeric field", name);
    }
    return true;
}

static bool check_wishes(const struct composer *composer)
{
    const struct dataset *dataset = composer->dataset;
    const struct picture_wishes *wishes = composer->wishes;
    struct error *error = composer->error;
    if (!dataset->count && dataset->lacks_open_values)
        return FAIL(error, "the field has too many values to list those that meet this condition");
    if (!dataset->count)
        return FAIL(error, "there is nothing to plot: no outcome meets the condition");
    if (wishes->residuals == PREFER_YES &&
        (dataset->two_fields || !dataset->most_samples || !dataset->has_exact))
        return FAIL(error, "--residuals sets samples against exact odds, so it needs both: give -n "
                           "or --run, and one field");
    if (wishes->highlight_count &&
        (dataset->two_fields || composer->picture->chart.series.count > 1))
        return FAIL(error,
                    "--highlight is for a plot of one series, where colour means nothing else");
    if (wishes->bin && (dataset->is_swept || wishes->top || wishes->order == BY_CHANCE))
        return FAIL(error, "--bin does not go with a sweep, --top or --sort chance");
    if (wishes->horizontal == PREFER_YES && (wishes->lines == PREFER_YES || dataset->two_fields))
        return FAIL(error, "--horizontal is for bars, not for curves or a heat map");
    return wishes->accumulation == EACH_VALUE || check_sums(composer);
}

static void warn_of_unseen(const struct composer *composer, struct warnings *warnings)
{
    const struct dataset *dataset = composer->dataset;
    const struct chart *chart = &composer->picture->chart;
    for (size_t at = 0; at < composer->wishes->highlight_count; at++) {
        const char *name = composer->wishes->highlights[at];
        bool is_shown = false;
        for (size_t x = 0; !is_shown && x < distribution_size(&dataset->xs); x++)
            is_shown = is_named(x_value(dataset, x), name) &&
                       composer->picture->xs.slots[x] < chart->xs.count;
        if (!is_shown)
            warnings_add(warnings, name,
                         "'%s' is not among the values shown, so it is not highlighted.", name);
    }
    for (size_t at = 0; chart->look.logarithmic && dataset->are_means && at < dataset->count; at++)
        if (point_shown(&dataset->list[at].mean) <= 0)
            warnings_add(warnings, "off a log axis",
                         "A logarithmic axis cannot show a mean of 0 or less.");
}

bool picture_compose(struct picture *picture, const struct dataset *dataset,
                     const struct picture_wishes *wishes, struct warnings *warnings,
                     struct error *error)
{
    struct picture_wishes applied = *wishes;
    if (dataset->is_swept && wishes->accumulation != EACH_VALUE) {
        warnings_add(
            warnings, "sums in a sweep",
            "--at-least and --at-most add nothing up in a sweep. Put the bound in --where.");
        applied.accumulation = EACH_VALUE;
    }
    const size_t most = wishes->top ? wishes->top : MOST_LABELS;
    struct composer composer = {picture, dataset, &applied, error, most, most};
    picture->chart.percent = !dataset->are_means;
    picture->chart.exact_name =
        dataset->remainder > 0 || dataset->is_rounded ? "computed" : "exact";
    if (!check_wishes(&composer) || !lay_out(&composer))
        return false;
    while (is_too_full(&composer)) {
        picture_free(picture);
        if (!lay_out(&composer))
            return false;
    }
    warn_of_unseen(&composer, warnings);
    return true;
}
