/* rollcheck runs: lists, resumes and deletes runs. */
#include "cli/commands/list.h"
#include "cli/meter.h"
#include "cli/stored.h"

static bool resume_run(struct call *call, struct store *store, const char *id, size_t threads)
{
    struct run run;
    struct meter meter;
    const bool ok = stored_find(store, id, &run, &call->error) &&
                    (run.complete || stored_fill(store, &run, threads,
                                                 meter_start(&meter, "Sampling"), &call->error));
    run_free(&run);
    return ok;
}

static enum exit_status run(struct call *call)
{
    size_t threads;
    if (!flag_threads(call, &threads))
        return EXIT_TROUBLE;
    struct store *store = call_store(call, false);
    bool ok = store;
    const char *id;
    for (size_t at = 0; ok && (id = flag_repeat(call, "delete", at)) != NULL; at++)
        ok = stored_delete(store, id, &call->error) || BLAME_FLAG(&call->error, "delete");
    for (size_t at = 0; ok && (id = flag_repeat(call, "resume", at)) != NULL; at++)
        ok = resume_run(call, store, id, threads) || BLAME_FLAG(&call->error, "resume");
    ok = ok && stored_list(&call->out, store, 0, &call->error);
    store_close(store);
    return done_if(ok);
}

static const struct flag flags[] = {
    DB_FLAG,
    {"resume", "ID", "finish an unfinished run, with the rows that it would have had",
     FLAG_REPEATS},
    {"delete", "ID", "delete a run and its rows", FLAG_REPEATS},
    THREADS_FLAG,
    {0},
};

const struct command runs_command = {
    .name = "runs",
    .usage = "[--db FILE] [--resume ID] [--delete ID]",
    .summary = "List, resume or delete the stored runs",
    .examples = "rollcheck runs\nrollcheck runs --resume 1",
    .flags = flags,
    .run = run,
};
