/* rollcheck vectors: test vectors for a porter's own suite. */
#include "analysis/verify/replay/vectors.h"
#include "analysis/verify/forced/forced_vectors.h"
#include "cli/commands/list.h"
#include "cli/meter.h"

static bool write_vectors(struct call *call)
{
    struct meter meter;
    struct seed_range range = {
        .model = call_model(call), .count = 1000000, .progress = meter_start(&meter, "Searching")};
    if (!flag_text(call, "format"))
        call->out.format = FORMAT_TSV;
    if (!range.model)
        return false;
    if (flag_text(call, "forced")) {
        if (flag_text(call, "seed") || flag_text(call, "n"))
            return FAIL_FLAG(
                &call->error, "forced",
                "--forced chooses dice and searches no seeds, so it takes no --seed or -n");
        return forced_vectors_write(range.model, range.progress, &call->out, &call->error);
    }
    if (!flag_seed(call, &range.first) || !flag_count(call, "n", 1, UINT64_MAX, &range.count))
        return false;
    return vectors_write(&range, &call->out, &call->error);
}

static enum exit_status run(struct call *call)
{
    return done_if(write_vectors(call));
}

static const struct flag flags[] = {
    {"forced", NULL, "choose the dice, not seeds: for a port whose RNG is stubbed"},
    {"seed", "S", "the first seed to search (0)"},
    {"n", "N", "how many seeds to search (1,000,000)"},
    {0},
};

const struct command vectors_command = {
    .name = "vectors",
    .usage = "GENERATOR [--forced | [--seed S] [-n N]]",
    .summary = "Write test vectors: seeds or dice chosen to reach every rule, with outputs",
    .details = "The format is tsv unless you ask for another. The file is valid input to verify, "
               "or with --forced to verify --forced.",
    .examples = "rollcheck vectors crawl-name --kind jiyva -n 20000 > vectors.tsv\n"
                "rollcheck vectors nethack-dice --roll 'rnz(350)' --xl 30 --forced > forced.tsv",
    .flags = flags,
    .generator_use = NAMED_GENERATOR,
    .run = run,
};
