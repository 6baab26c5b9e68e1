/* Looks for options under which a log that failed would pass. */
#ifndef ANALYSIS_VERIFY_LOGS_LOG_OPTIONS_H
#define ANALYSIS_VERIFY_LOGS_LOG_OPTIONS_H

#include "analysis/verify/logs/log_replay.h"

/* Both try the options that no log shows: those with two values in every combination, and any one
 * more. */

/* For a log that failed: adds a note with what would fit, such as "--turn 1 --artifacts 3", or with
 * another reason why a true log may fail. */
bool log_add_hints(const struct call_log *log, const struct model *model,
                   const struct log_verdict *verdict, struct findings *findings,
                   struct error *error);

/* Opens the model that the log agrees with, or else follows furthest. `fixed` has a bit for each
 * option that must stay as it is in `model`. */
struct model *log_best_model(const struct call_log *log, const struct model *model, uint32_t fixed,
                             struct log_verdict *verdict, struct error *error);

#endif
