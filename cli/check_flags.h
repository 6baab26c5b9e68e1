/* The flags that the commands which give a verdict share: --alpha, --all, --tap and --junit. */
#ifndef CLI_CHECK_FLAGS_H
#define CLI_CHECK_FLAGS_H

#include "analysis/findings/findings_output.h"
#include "cli/command.h"

/* Also calls findings_report_start. */
struct findings_report check_report_start(struct call *call);

/* Leaves `alpha` alone if it was not given. */
bool check_flags_read(struct call *call, double *alpha);

#endif
