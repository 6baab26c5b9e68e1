/* Feeds a log's own values to a model, and finds the first call that the model would not make. */
#ifndef ANALYSIS_VERIFY_LOGS_LOG_REPLAY_H
#define ANALYSIS_VERIFY_LOGS_LOG_REPLAY_H

#include "analysis/findings/findings.h"
#include "analysis/verify/logs/call_log.h"

struct log_verdict {
    bool agrees;
    bool draws_agree;        /* though a summary may not */
    size_t reach;            /* how many of the log's draws the model made */
    uint64_t last_call;      /* the number of the call that made the last of those, or 0 */
    size_t draws;            /* how many the log has */
    const struct rule *rule; /* where they part; may be NULL */
};

/* If `findings` is set, it gains one: a pass, or the first call that is missing, is extra, has the
 * wrong bound or sums up its draws wrongly. */
bool log_replay(const struct call_log *log, const struct model *model, struct log_verdict *verdict,
                struct findings *findings, struct error *error);

#endif
