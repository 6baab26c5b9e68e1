#include "analysis/compare/samples/pair_tests.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/compare/samples/column_classes.h"
#include "base/parallel.h"

/* The rows are read again for each batch of pairs that fits. */
enum { MOST_PAIR_CELLS = 1 << 21, MOST_PAIRS = MOST_COMPARED_COLUMNS * MOST_COMPARED_COLUMNS / 2 };

struct column_pair {
    const struct column_classes *one, *other;
    size_t one_at, other_at;
    size_t offset; /* of its cells */
};

struct pair_counts {
    const struct sample_pair *samples;
    uint64_t wanted;
    struct column_classes classes[MOST_COMPARED_COLUMNS];
    struct column_pair pairs[MOST_PAIRS];
    size_t pair_count, cell_count;
    uint64_t *counts[SIDES];
};

static bool count_row(void *context, const struct sample_row *row, struct error *error)
{
    const struct pair_counts *job = context;
    size_t classes[MOST_COMPARED_COLUMNS] = {0};
    uint64_t *counts = job->counts[row->side];
    (void)error;
    for (size_t at = 0; at < job->samples->column_count; at++)
        if (job->wanted >> at & 1)
            classes[at] = column_class_of(&job->classes[at], row->cells[at], row->lengths[at]);
    for (const struct column_pair *pair = job->pairs; pair < job->pairs + job->pair_count; pair++)
        counts[pair->offset + classes[pair->one_at] * pair->other->count +
               classes[pair->other_at]] += row->count;
    return true;
}

static bool count_side(void *context, size_t side, struct error *error)
{
    struct pair_counts *job = context;
    return sample_pair_visit_side(job->samples, side, count_row, job, error);
}

static void name_cell(const void *context, uint32_t place, struct buffer *name)
{
    const struct column_pair *pair = context;
    buffer_printf(name, "%s %s with %s %s", pair->one->column->name,
                  pair->one->names[place / pair->other->count].text, pair->other->column->name,
                  pair->other->names[place % pair->other->count].text);
}

static bool test_pair(const struct pair_counts *job, const struct column_pair *pair, double share,
                      struct error *error)
{
    const size_t count = pair->one->count * pair->other->count;
    const double level = share * job->samples->alpha;
    struct gap_cell *cells = calloc(count, sizeof *cells);
    if (!cells)
        return FAIL_MEMORY(error);
    for (uint32_t at = 0; at < count; at++)
        cells[at] = (struct gap_cell){
            {job->counts[0][pair->offset + at], job->counts[1][pair->offset + at]}, NAN, at, at};
    struct count_gap gap;
    const bool ok = count_gap_test(cells, count, level, &gap, error);
    free(cells);
    if (!ok)
        return false;
    struct finding *finding = sample_pair_judge(job->samples, CHECK_DEPENDENCE, gap.p, share);
    finding->name = phrase_of("%s and %s", pair->one->column->name, pair->other->column->name);
    finding->detectable = gap.detectable;
    count_gap_describe(&gap, level, (struct gap_wording){job->samples->names, name_cell, pair},
                       finding);
    return true;
}

static bool test_batch(struct pair_counts *job, double share, struct error *error)
{
    for (size_t side = 0; side < SIDES; side++)
        job->counts[side] = calloc(job->cell_count + 1, sizeof *job->counts[side]);
    bool ok = (job->counts[0] && job->counts[1]) || FAIL_MEMORY(error);
    ok = ok && parallel_try(SIDES, count_side, job, error);
    for (size_t at = 0; ok && at < job->pair_count; at++)
        ok = test_pair(job, &job->pairs[at], share, error);
    for (size_t side = 0; side < SIDES; side++)
        free(job->counts[side]);
    job->pair_count = job->cell_count = 0;
    return ok;
}

static bool add_pair(struct pair_counts *job, size_t one, size_t other, double share,
                     struct error *error)
{
    job->pairs[job->pair_count++] =
        (struct column_pair){&job->classes[one], &job->classes[other], one, other, job->cell_count};
    job->cell_count += job->classes[one].count * job->classes[other].count;
    return job->cell_count < MOST_PAIR_CELLS || test_batch(job, share, error);
}

bool pair_tests_run(const struct sample_pair *pair, struct column_counts *columns, uint64_t wanted,
                    double share, struct error *error)
{
    struct pair_counts *job = calloc(1, sizeof *job);
    if (!job)
        return FAIL_MEMORY(error);
    job->samples = pair;
    job->wanted = wanted;
    bool ok = true;
    for (size_t at = 0; ok && at < pair->column_count; at++)
        ok = !(wanted >> at & 1) || column_classes_make(&job->classes[at], &columns[at], error);
    for (size_t one = 0; one < pair->column_count; one++)
        for (size_t other = one + 1; ok && other < pair->column_count; other++)
            if (wanted >> one & wanted >> other & 1)
                ok = add_pair(job, one, other, share, error);
    ok = ok && (!job->pair_count || test_batch(job, share, error));
    free(job);
    return ok;
}
