/* rollcheck analyze: a stored run beside the exact odds, or beside another run. */
#include "analysis/runs/run_analysis.h"
#include "analysis/stats/stats.h"
#include "cli/commands/list.h"
#include "cli/exit_status.h"
#include "cli/stored.h"

static enum exit_status run(struct call *call)
{
    const char *by[MAX_FLAGS + 1];
    flag_list(call, "by", by);
    struct analysis_request request = {.run = flag_text(call, "run"),
                                       .against = flag_text(call, "against"),
                                       .by = by,
                                       .tests_only = flag_text(call, "tests"),
                                       .alpha = DEFAULT_ALPHA};
    if (!flag_chance(call, "alpha", &request.alpha) || !flag_threads(call, &request.threads))
        return EXIT_TROUBLE;
    request.store = call_store(call, false);
    enum standing standing;
    const bool ok = request.store && analyze_run(&request, &call->out, &standing, &call->error);
    store_close(request.store);
    return ok ? exit_status_of(standing) : EXIT_TROUBLE;
}

static const struct flag flags[] = {
    DB_FLAG,
    {"run", "ID", "the run (the newest complete one)"},
    {"by", "F[,F]", "test these fields jointly; may be repeated (each main field alone)",
     FLAG_REPEATS},
    {"against", "ID", "compare with another run, not with the exact odds"},
    {"tests", NULL, "print the tests alone; the way to get them in tsv, csv or json"},
    {"alpha", "P", "the false-alarm rate of all the tests together (0.001)"},
    THREADS_FLAG,
    {0},
};

const struct command analyze_command = {
    .name = "analyze",
    .usage = "[--db FILE] [--run ID] [--by F[,F...]]",
    .summary = "Test a stored run against the exact odds",
    .examples = "rollcheck analyze\nrollcheck analyze --run 1 --by length,words --tests",
    .flags = flags,
    .run = run,
};
