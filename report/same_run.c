#include "report/same_run.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/runs/stored_runs.h"
#include "base/map.h"
#include "base/parallel.h"
#include "db/scan.h"

/* A sum of the rows' hashes, which does not depend on the order in which they come. */
struct rows_digest {
    const struct generator *generator;
    struct {
        _Alignas(64) uint64_t sum; /* a cache line for each thread */
    } threads[MOST_THREADS];
};

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static bool digest_row(void *context, size_t thread, const struct row *row)
{
    struct rows_digest *digest = context;
    assert(thread < MOST_THREADS);
    uint64_t hash = 1;
    for (size_t at = 0; at < digest->generator->field_count; at++) {
        const struct value value = row->values[at];
        if (!digest->generator->fields[at].derived)
            hash = mix(hash + at) ^ (value.text ? hash_bytes(value.text, strlen(value.text))
                                                : (uint64_t)value.number);
    }
    digest->threads[thread].sum += mix(hash);
    return true;
}

static bool digest_rows(void *context, size_t thread, uint64_t seed, const struct row *rows,
                        size_t count)
{
    (void)seed;
    for (size_t at = 0; at < count; at++)
        digest_row(context, thread, &rows[at]);
    return true;
}

static uint64_t digest_total(const struct rows_digest *digest)
{
    uint64_t total = 0;
    for (size_t at = 0; at < MOST_THREADS; at++)
        total += digest->threads[at].sum;
    return total;
}

struct twin_search {
    const struct seed_range *range;
    const char *options;
    int64_t newest;
};

static bool is_text(const char *column, const char *text)
{
    return strcmp(column ? column : "", text) == 0;
}

static void match_run(void *context, const char *const columns[RUN_COLUMNS])
{
    struct twin_search *search = context;
    const struct seed_range *range = search->range;
    const struct generator *generator = range->model->generator;
    const int64_t id = strtoll(columns[RUN_ID], NULL, 10);
    if (is_text(columns[RUN_GENERATOR], generator->name) &&
        is_text(columns[RUN_VERSION], range->model->version) &&
        is_text(columns[RUN_OPTIONS], search->options) && is_text(columns[RUN_PORT], "") &&
        is_text(columns[RUN_SEED], seed_text(generator, range->first).text) &&
        strtoull(columns[RUN_SIZE], NULL, 10) == range->count && id > search->newest)
        search->newest = id;
}

/* `id` is 0 if there is none. */
static bool find_twin(struct store *store, const struct seed_range *range, int64_t *id,
                      struct error *error)
{
    struct buffer options = {0};
    model_describe_options(range->model, &options);
    const char *text = buffer_text(&options);
    struct twin_search search = {.range = range, .options = text + strspn(text, " ")};
    const bool ok = (!options.failed || FAIL_MEMORY(error)) &&
                    store_list_runs(store, match_run, &search, error);
    *id = search.newest;
    buffer_free(&options);
    return ok;
}

static bool has_same_settings(const struct model *left, const struct model *right)
{
    if (left->generator != right->generator)
        return false;
    for (size_t at = 0; at < left->generator->option_count; at++)
        if (strcmp(left->settings.values[at], right->settings.values[at]) != 0)
            return false;
    return true;
}

static bool compare_rows(struct store *store, int64_t id, const struct seed_range *range,
                         bool *same, struct error *error)
{
    const struct generator *generator = range->model->generator;
    struct rows_digest stored = {.generator = generator};
    struct rows_digest fresh = {.generator = generator};
    struct run run = {0};
    struct error cause = {0};
    const bool found = store_find_run(store, id, &run, &cause) &&
                       run.fields == generator_all_fields(generator) &&
                       has_same_settings(run.model, range->model);
    bool ok =
        !found || run.complete || stored_fill(store, &run, range->threads, range->progress, error);
    const bool read =
        ok && found && store_scan(store, &run, range->threads, digest_row, &stored, &cause);
    run_free(&run);
    /* A run that is damaged, or that this program cannot open, is just not the same. */
    if (ok && !read && cause.kind != ERROR_INPUT) {
        *error = cause;
        return false;
    }
    ok = ok && (!read || census_visit(range, digest_rows, &fresh, error));
    *same = read && digest_total(&stored) == digest_total(&fresh);
    return ok;
}

bool same_run_provide(struct store *store, const struct seed_range *range, int64_t *id,
                      bool *passed_over, struct error *error)
{
    bool same = false;
    if (!find_twin(store, range, id, error) ||
        (*id && !compare_rows(store, *id, range, &same, error)))
        return false;
    *passed_over = *id && !same;
    if (same)
        return true;
    const struct model *model = range->model;
    struct run run = {.model = model_open(model->generator, &model->settings, error),
                      .fields = generator_all_fields(model->generator),
                      .seed = range->first,
                      .size = range->count};
    const bool ok = run.model && store_add_run(store, &run, error) &&
                    stored_fill(store, &run, range->threads, range->progress, error);
    *id = run.id;
    run_free(&run);
    return ok;
}
