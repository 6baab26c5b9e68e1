#include "report/kept_runs.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/runs/stored_runs.h"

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

bool kept_runs_add(struct store *store, const struct seed_range *range, struct error *error)
{
    const struct model *model = range->model;
    struct run run = {0};
    int64_t id;
    bool ok = find_twin(store, range, &id, error);
    if (ok && id) {
        ok = store_find_run(store, id, &run, error);
    } else if (ok) {
        run = (struct run){.model = model_open(model->generator, &model->settings, error),
                           .fields = generator_all_fields(model->generator),
                           .seed = range->first,
                           .size = range->count};
        ok = run.model && store_add_run(store, &run, error);
    }
    if (ok && !run.complete)
        ok = stored_fill(store, &run, range->threads, range->progress, error);
    run_free(&run);
    return ok;
}
