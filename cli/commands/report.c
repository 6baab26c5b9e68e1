/* rollcheck report: the whole job, from samples to REPORT.md. */
#include "report/report.h"
#include "cli/commands/list.h"
#include "cli/meter.h"
#include "cli/page_questions.h"
#include "cli/stored.h"

enum { DEFAULT_SIZE = 10000000, LEAST_SIZE = 100000 };

static enum exit_status run(struct call *call)
{
    const enum format format = call_take_format(call);
    if (format != FORMAT_TEXT && format != FORMAT_MARKDOWN && format != FORMAT_WIKI)
        return done_if(
            FAIL_FLAG(&call->error, "format", "the report is written as markdown or wiki"));
    struct meter meter;
    const char *folder = flag_text(call, "o");
    struct report_request request = {.folder = folder && *folder ? folder : ".",
                                     .store_path = flag_text(call, "db"),
                                     .wiki = format == FORMAT_WIKI,
                                     .png = flag_text(call, "png"),
                                     .size = DEFAULT_SIZE,
                                     .progress = meter_start(&meter, "Sampling"),
                                     .ask = page_question_answer,
                                     .messages = &call->out};
    if (request.progress)
        request.progress->wait = store_wait_notices()->wait;
    else
        request.progress = store_wait_notices();
    struct report_result result = {0};
    const bool ok = flag_count(call, "n", LEAST_SIZE, UINT32_MAX, &request.size) &&
                    flag_count(call, "seed", 0, UINT32_MAX, &request.seed) &&
                    flag_threads(call, &request.threads) &&
                    report_write(&request, &result, &call->error);
    if (!ok)
        return EXIT_TROUBLE;
    output_verdict(&call->out, result.failures ? "fail" : "pass",
                   "Wrote %s/%s from %s samples; %s.", request.folder, result.file_name,
                   with_commas(result.samples).text,
                   result.failures ? phrase_of("%zu checks FAILED", result.failures).text
                                   : "every check passed");
    return result.failures ? EXIT_CHECK_FAILED : EXIT_DONE;
}

static const struct flag flags[] = {
    {"o", "DIR", "where REPORT.md and " PICTURE_FOLDER " go (here)"},
    {"n", "N", "about how many samples to draw in all (10,000,000)"},
    {"seed", "S", "the first seed of every run (0)"},
    {"db", "FILE", "the store (" DEFAULT_STORE " in DIR), which gains the runs that it lacks",
     FLAG_READS},
    {"png", NULL, "draw PNG pictures in place of SVG"},
    THREADS_FLAG,
    {0},
};

const struct command report_command = {
    .name = "report",
    .usage = "[-o DIR]",
    .summary = "Do the whole job: sample, analyse, judge claims, plot, and write REPORT.md",
    .details = "With --format wiki it writes REPORT.wiki.",
    .examples = "rollcheck report -o out -n 100000",
    .flags = flags,
    .run = run,
};
