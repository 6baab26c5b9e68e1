/* rollcheck census: counts over the real seeds. */
#include "analysis/odds/layout/census_table.h"
#include "cli/commands/list.h"
#include "cli/help.h"
#include "cli/meter.h"
#include "cli/stored.h"
#include "gen/games.h"

static bool refuse_pair(struct call *call, const char *one, const char *other)
{
    return !flag_text(call, one) || !flag_text(call, other) ||
           FAIL_FLAG(&call->error, one, "%s does not go with %s", flag_spelling(one).text,
                     flag_spelling(other).text);
}

static bool check_flags(struct call *call)
{
    if (!flag_text(call, "by"))
        return FAIL_FLAG(&call->error, "by", "census needs --by FIELD");
    if (flag_text(call, "sum") && (flag_text(call, "seed") || flag_text(call, "n")))
        output_warn(&call->out, "warning: --sum adds up whole parts, so --seed and -n are ignored");
    return refuse_pair(call, "top", "sum") && refuse_pair(call, SEED_SET_NAME, "top") &&
           refuse_pair(call, SEED_SET_NAME, "sum") && refuse_pair(call, SEED_SET_NAME, "seed") &&
           refuse_pair(call, SEED_SET_NAME, "n");
}

static enum exit_status run(struct call *call)
{
    const char *parts[MAX_FLAGS + 1];
    struct meter meter;
    uint64_t highest = 0;
    struct census_request request = {.by = flag_text(call, "by"),
                                     .of_seed_set = flag_text(call, SEED_SET_NAME),
                                     .parts = flag_list(call, "sum", parts) ? parts : NULL};
    struct seed_range *range = &request.range;
    if (!check_flags(call))
        return EXIT_TROUBLE;
    if (!flag_seed(call, &range->first) || !flag_count(call, "n", 1, UINT64_MAX, &range->count))
        return EXIT_TROUBLE;
    if (!flag_threads(call, &range->threads))
        return EXIT_TROUBLE;
    if (!flag_count(call, "top", 1, MOST_HIGHEST_SEEDS, &highest))
        return EXIT_TROUBLE;
    if (request.of_seed_set &&
        !census_choose_seed_set(call->generator, SEED_SET_NAME, &call->settings, &call->error))
        return EXIT_TROUBLE;
    request.highest = (size_t)highest;
    range->model = call_model(call);
    range->progress = meter_start(&meter, highest ? "Searching" : "Counting");
    return done_if(range->model && census_write(&request, &call->out, &call->error));
}

static const struct flag flags[] = {
    {"by", "F[,F]", "the fields to count by"},
    {"seed", "S", "the first seed (0)"},
    {"n", "N", "how many seeds (all from S on)"},
    {SEED_SET_NAME, NULL, SEED_SET_HELP},
    {"top", "K", "list the K seeds with the highest value of the field"},
    {"sum", "FILE", "add up saved parts in place of counting; repeat it for each",
     FLAG_READS | FLAG_REPEATS},
    THREADS_FLAG,
    {0},
};

const struct command census_command = {
    .name = "census",
    .usage = "GENERATOR --by F[,F...] [--seed S] [-n N] [--threads T]",
    .summary = "Count over the real seeds: all of them, where there are 2^32 at most",
    .examples = "rollcheck census crawl-name --by plog -n 1e6\n"
                "rollcheck census crawl-name --by length --" SEED_SET_NAME " --game-seed 7",
    .flags = flags,
    .generator_use = NAMED_GENERATOR,
    .run = run,
};
