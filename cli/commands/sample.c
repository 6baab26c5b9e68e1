/* rollcheck sample: stores a run. */
#include "cli/commands/list.h"
#include "cli/meter.h"
#include "cli/stored.h"

static enum exit_status run(struct call *call)
{
    struct run run = {.size = 1000000};
    size_t threads;
    struct meter meter;
    if (!flag_count(call, "n", 1, MOST_SAMPLES, &run.size) || !flag_seed(call, &run.seed) ||
        !flag_threads(call, &threads))
        return EXIT_TROUBLE;
    if (!seed_range_check(call->generator, run.seed, run.size, &call->error) || !call_model(call))
        return EXIT_TROUBLE;
    run.model = call->model;
    struct store *store = call_store(call, true);
    const bool ok = store && stored_sample(&call->out, store, &run, threads,
                                           meter_start(&meter, "Sampling"), &call->error);
    store_close(store);
    return done_if(ok);
}

static const struct flag flags[] = {
    {"n", "N", "how many rows (1,000,000)"},
    {"seed", "S", "the first seed (0)"},
    DB_FLAG,
    THREADS_FLAG,
    {0},
};

const struct command sample_command = {
    .name = "sample",
    .usage = "GENERATOR -n N [--seed S] [--db FILE] [--threads T]",
    .summary = "Draw samples into the SQLite store, as a new run",
    .details = "The rows are those that gen prints, whatever the number of threads.",
    .examples = "rollcheck sample crawl-name -n 100000 --seed 1",
    .flags = flags,
    .generator_use = NAMED_GENERATOR,
    .run = run,
};
