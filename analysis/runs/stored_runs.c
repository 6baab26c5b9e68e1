#include "analysis/runs/stored_runs.h"

#include <stdlib.h>

#include "analysis/odds/census/tally.h"
#include "analysis/odds/query.h"
#include "base/integer.h"
#include "db/fill.h"
#include "db/scan.h"
#include "table/write/table.h"

/* Each reading thread has tallies of its own, and more threads than this gain nothing. */
enum { MOST_READERS = 8 };

static bool parse_run_id(const char *text, int64_t *id, struct error *error)
{
    return parse_signed(text, "a run's id", 1, INT32_MAX, id, error);
}

bool stored_find(struct store *store, const char *text, struct run *run, struct error *error)
{
    int64_t id = 0;
    *run = (struct run){0};
    return (!text || parse_run_id(text, &id, error)) && store_find_run(store, id, run, error);
}

bool stored_delete(struct store *store, const char *text, struct error *error)
{
    int64_t id;
    return parse_run_id(text, &id, error) && store_delete_run(store, id, error);
}

bool stored_fill(struct store *store, struct run *run, size_t threads, struct progress *progress,
                 struct error *error)
{
    if (store_fill_run(store, run, threads, progress, error))
        return true;
    const long long id = run->id;
    /* After a model's failure the same seed would fail again, so there is no use in resuming. */
    if (error->kind == ERROR_MODEL)
        error_append(error, ". Run %lld is unfinished; 'rollcheck runs --delete %lld' removes it",
                     id, id);
    else if (!run->port)
        error_append(error,
                     ". Run %lld is unfinished, and earlier runs are whole; 'rollcheck runs "
                     "--resume %lld' goes on with it",
                     id, id);
    return false;
}

struct counting {
    struct tally *tallies;
    size_t count;
};

static bool count_row(void *context, size_t thread, const struct row *row)
{
    const struct counting *counting = context;
    struct tally *tallies = counting->tallies + thread * counting->count;
    for (size_t at = 0; at < counting->count; at++)
        if (!tally_rows(&tallies[at], row, 1))
            return false;
    return true;
}

bool stored_tables(struct store *store, const struct run *run, const struct grouping *groupings,
                   size_t count, size_t threads, struct distribution *tables, struct error *error)
{
    for (size_t at = 0; at < count; at++)
        tables[at] = distribution_of_width(groupings[at].count);
    for (size_t at = 0; at < count; at++) {
        const struct grouping lacking = grouping_of(grouping_fields(&groupings[at]) & ~run->fields);
        if (lacking.count)
            return FAIL(error, "run %lld has no field %s", (long long)run->id,
                        run->model->generator->fields[lacking.fields[0]].name);
        if (!exact_by(run->model, &groupings[at], &tables[at], error))
            return false;
    }
    threads = threads < MOST_READERS ? threads : MOST_READERS;
    struct counting counting = {tallies_new(groupings, count, count * threads), count};
    bool ok = (counting.tallies || FAIL_MEMORY(error)) &&
              store_scan(store, run, threads, count_row, &counting, error);
    for (size_t at = 0; ok && at < count * threads; at++)
        ok = distribution_merge_counts(&tables[at % count], &counting.tallies[at].counts, error) &&
             distribution_sort(&tables[at % count], error);
    tallies_free(counting.tallies, count * threads);
    return ok;
}

struct listing {
    struct output *out;
    int64_t only;
};

static void list_run(void *context, const char *const columns[RUN_COLUMNS])
{
    const struct listing *listing = context;
    if (listing->only && strtoll(columns[RUN_ID], NULL, 10) != listing->only)
        return;
    for (enum run_column column = 0; column < RUN_COLUMNS; column++) {
        const uint64_t number = strtoull(columns[column], NULL, 10);
        if (column == RUN_COMPLETE && output_for_people(listing->out))
            table_text(listing->out, number ? "complete" : "unfinished");
        else if (column == RUN_ID || column == RUN_SIZE || column == RUN_STORED ||
                 column == RUN_COMPLETE)
            table_count(listing->out, number);
        else
            table_value(listing->out, TEXT_VALUE(columns[column]));
    }
}

bool stored_list(struct output *out, struct store *store, int64_t only, struct error *error)
{
    table_begin(out, "runs");
    table_columns(out, "id,generator,version,options,port,seed,n,stored,complete,created");
    const bool ok = store_list_runs(store, list_run, &(struct listing){out, only}, error);
    table_end(out);
    return ok;
}

bool stored_sample(struct output *out, struct store *store, struct run *run, size_t threads,
                   struct progress *progress, struct error *error)
{
    const struct model *model = run->model;
    struct phrase view;
    run->fields = generator_all_fields(model->generator);
    if (!store_add_run(store, run, error) || !stored_fill(store, run, threads, progress, error))
        return false;
    if (!store_view_of_run(store, run, &view, error) || !stored_list(out, store, run->id, error))
        return false;
    if (model->generator->source)
        output_remark(out, "In SQL, its rows are: SELECT * FROM \"%s\" WHERE run = %lld", view.text,
                      (long long)run->id);
    output_caution(out, model->caveat);
    return true;
}
