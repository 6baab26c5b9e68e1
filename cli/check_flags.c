#include "cli/check_flags.h"

#include <unistd.h>

#include "analysis/stats/stats.h"
#include "cli/exit_status.h"
#include "cli/flags.h"

static bool is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

bool check_flags_read(struct call *call, struct findings_report *report)
{
    report->alpha = DEFAULT_ALPHA;
    report->all = flag_text(call, "all");
    report->tap = flag_text(call, "tap");
    report->junit = flag_text(call, "junit");
    findings_report_start(report, &call->out);
    if (is_dash(report->tap) && is_dash(report->junit))
        return FAIL_FLAG(&call->error, "junit",
                         "--tap and --junit cannot both go to standard output");
    return flag_chance(call, "alpha", &report->alpha);
}

bool check_input_exists(const char *path)
{
    return is_dash(path) || (path && access(path, F_OK) == 0);
}

enum exit_status check_conclude(struct call *call, const struct findings_report *report,
                                struct findings *findings, bool done, bool found_input)
{
    enum exit_status status = EXIT_TROUBLE;
    if (!done)
        findings_report_trouble(&call->error, found_input, report, &call->out);
    else if (findings_report(findings, report, &call->out, &call->error))
        status = exit_status_of(findings_standing(findings));
    findings_free(findings);
    return status;
}
