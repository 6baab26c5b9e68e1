/* rollcheck compare: do two programs agree, with no model of either? */
#include <unistd.h>

#include "analysis/compare/compare.h"
#include "analysis/findings/findings_output.h"
#include "analysis/stats/stats.h"
#include "cli/check_flags.h"
#include "cli/commands/list.h"
#include "cli/exit_status.h"

static bool read_flags(struct call *call, struct compare_request *request)
{
    if (call->argument_count != SIDES)
        return FAIL(&call->error,
                    "compare takes two files: the original's output, then the port's");
    request->paths[0] = call->arguments[0];
    request->paths[1] = call->arguments[1];
    return check_flags_read(call, &request->alpha);
}

static bool finds_file(const char *path)
{
    return path && (strcmp(path, "-") == 0 || access(path, F_OK) == 0);
}

static enum exit_status run(struct call *call)
{
    const char *ignored[MAX_FLAGS + 1];
    const char *options[MAX_FLAGS + 1];
    struct compare_request request = {.alpha = DEFAULT_ALPHA,
                                      .lists_every_mismatch = !output_for_people(&call->out),
                                      .ignored =
                                          flag_list(call, "ignore", ignored) ? ignored : NULL,
                                      .options = flag_list(call, "by", options) ? options : NULL,
                                      .field = flag_text(call, "field")};
    struct findings findings = {0};
    struct findings_report report = check_report_start(call);
    const bool compared =
        read_flags(call, &request) && compare_outputs(&request, &findings, &call->error);
    report.alpha = request.alpha;
    report.has_no_model = true;
    enum exit_status status = EXIT_TROUBLE;
    if (!compared)
        findings_report_trouble(&call->error,
                                finds_file(request.paths[0]) && finds_file(request.paths[1]),
                                &report, &call->out);
    else if (findings_report(&findings, &report, &call->out, &call->error))
        status = exit_status_of(findings_standing(&findings));
    findings_free(&findings);
    return status;
}

static const struct flag flags[] = {
    {"ignore", "NAME", "leave out this column, or a log's calls of this function; may be repeated",
     FLAG_REPEATS},
    {"by", "COLUMN", "this column is an option, and not a result; may be repeated", FLAG_REPEATS},
    {"field", "COLUMN", "the column that a list with no header holds"},
    {"alpha", "P", "the false-alarm rate of the whole comparison (0.001)"},
    {"all", NULL, "show the tests that pass too"},
    {"tap", "FILE", "write TAP too; - puts it in place of the report", FLAG_WRITES},
    {"junit", "FILE", "write JUnit XML too; - puts it in place of the report", FLAG_WRITES},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .usage = "A B",
    .summary = "Compare two tables, call logs or games, with no model",
    .details = "A is the original's output and B is the port's; one may be - for standard input.\n"
               "Logs are compared call by call, tables with seeds row by row, and other tables by "
               "their odds.",
    .examples = "rollcheck gen crawl-name -n 5000 --format tsv > original.tsv\n"
                "rollcheck gen crawl-name -n 5000 --format json | rollcheck compare original.tsv -",
    .flags = flags,
    .takes_argument = true,
    .takes_more_arguments = true,
    .run = run,
};
