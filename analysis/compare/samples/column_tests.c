#include "analysis/compare/samples/column_tests.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/compare/samples/cell_form.h"
#include "analysis/stats/tails.h"

/* The values that share one place of a VIEW_HASH. */
struct collision_search {
    const struct sample_pair *pair;
    const struct value_view *view;
    size_t column, place;
    struct map values;
};

static bool collect(void *context, const struct sample_row *row, struct error *error)
{
    struct collision_search *search = context;
    const bool is_whole = search->column == WHOLE_ROWS;
    struct viewed_value value = {.bytes = row->cells[is_whole ? 0 : search->column],
                                 .length = is_whole ? row->length : row->lengths[search->column]};
    value.hash = hash_bytes(value.bytes, value.length);
    if (value_view_place(search->view, &value) != search->place)
        return true;
    struct value_tally *tally = map_insert(&search->values, value.bytes, value.length, NULL);
    if (!tally)
        return FAIL_MEMORY(error);
    tally->counts[row->side] += row->count;
    return true;
}

static double lead_of(const struct collision_search *search, size_t index)
{
    const struct value_tally *tally = map_value(&search->values, index);
    const uint64_t *rows = search->pair->rows;
    return fabs((double)tally->counts[0] / (double)rows[0] -
                (double)tally->counts[1] / (double)rows[1]);
}

static void name_found(const void *context, uint32_t place, struct buffer *name)
{
    const struct collision_search *search = context;
    const char *cell = map_key(&search->values, place);
    if (search->column != WHOLE_ROWS) {
        cell_form_quote(cell, name);
        return;
    }
    for (size_t at = 0; at < search->pair->column_count; at++, cell += strlen(cell) + 1) {
        if (!*cell)
            continue;
        buffer_printf(name, "%s%s ", name->length ? ", " : "the row with ",
                      search->pair->columns[at]);
        cell_form_quote(cell, name);
    }
    if (!name->length)
        buffer_add_text(name, "an empty row");
}

/* A place mixes several values, so the rows are read again for the one that stands out. */
static bool describe_by_hash(struct collision_search *search, struct count_gap gap, double level,
                             struct finding *finding, struct error *error)
{
    struct surprise *surprise = &gap.values.surprises[0];
    const struct sample_pair *pair = search->pair;
    if (finding->standing != FAILED) {
        finding_say(finding, "no value stands out");
        return true;
    }
    if (surprise->p >= level || surprise->span != ONE_VALUE) {
        finding_say(finding, "no one value stands out, but the two favour different ones, or one "
                             "repeats itself more, as it would with a weak RNG");
        return true;
    }
    search->place = surprise->place;
    if (!sample_pair_visit(pair, collect, search, error))
        return false;
    surprise->place = 0;
    for (uint32_t at = 1; at < search->values.count; at++)
        if (lead_of(search, at) > lead_of(search, surprise->place))
            surprise->place = at;
    const struct value_tally *tally = map_value(&search->values, surprise->place);
    surprise->count = tally->counts[0];
    surprise->chance =
        (double)(tally->counts[0] + tally->counts[1]) / (double)(pair->rows[0] + pair->rows[1]);
    gap.values.surprises[1].p = gap.values.surprises[2].p = 1;
    count_gap_describe(&gap, level, (struct gap_wording){pair->names, name_found, search}, finding);
    return true;
}

static void name_value(const void *context, uint32_t place, struct buffer *name)
{
    cell_form_quote(map_key(context, place), name);
}

/* With no view, it tests the values themselves. */
static bool test_view(const struct column_counts *column, const struct value_view *view,
                      double level, struct count_gap *gap, struct error *error)
{
    size_t count = column->values.count;
    struct gap_cell *cells =
        view ? value_view_cells(view, &count, error) : column_counts_cells(column, error);
    const bool ok = cells && count_gap_test(cells, count, level, gap, error);
    free(cells);
    return ok;
}

/* The view with the highest rank is reported. One that has something to name tells more, and a
 * whole value tells more than its letters do, unless their evidence is far stronger. */
static double report_rank(const struct count_gap *gap, const struct value_view *view, double level)
{
    const double evidence = -log(gap->p);
    if (gap->p >= level || gap->values.surprises[0].p >= level)
        return evidence;
    const bool names_value = !view || view->kind == VIEW_HASH;
    return -log(P_FLOOR) + (names_value ? 2 * evidence : evidence);
}

bool column_test(const struct sample_pair *pair, const struct column_counts *column, size_t index,
                 double share, struct error *error)
{
    const struct value_view *views[VIEW_KINDS + 1] = {NULL};
    size_t count = column->overflowed ? 0 : 1;
    for (size_t kind = 0; kind < VIEW_KINDS; kind++)
        if (column->views[kind].counts)
            views[count++] = &column->views[kind];
    share /= (double)count;
    const double level = share * pair->alpha;
    struct count_gap best = {0};
    double best_rank = -1;
    const struct value_view *best_view = NULL;
    double least_p = 1;
    double detectable = NAN;
    for (size_t at = 0; at < count; at++) {
        struct count_gap gap;
        if (!test_view(column, views[at], level, &gap, error))
            return false;
        least_p = fmin(least_p, gap.p);
        detectable = fmax(detectable, gap.detectable);
        const double rank = report_rank(&gap, views[at], level);
        if (rank > best_rank) {
            best_rank = rank;
            best = gap;
            best_view = views[at];
        }
    }
    struct finding *finding = sample_pair_judge(
        pair, index == WHOLE_ROWS ? CHECK_COMBINATION : CHECK_VALUE, least_p, share);
    finding->name = phrase_of("%s", column->name);
    finding->detectable = index == WHOLE_ROWS ? NAN : detectable;
    if (best_view && best_view->kind == VIEW_HASH) {
        struct collision_search search = {pair, best_view, index, 0, MAP_OF(struct value_tally)};
        const bool ok = describe_by_hash(&search, best, level, finding, error);
        map_free(&search.values);
        return ok;
    }
    const struct gap_wording by_view = {pair->names, value_view_name, best_view};
    const struct gap_wording by_value = {pair->names, name_value, &column->values};
    count_gap_describe(&best, level, best_view ? by_view : by_value, finding);
    return true;
}
