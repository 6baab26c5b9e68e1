/* Checks each summary in a stream of calls against the few draws before it. */
#ifndef ANALYSIS_VERIFY_LOGS_GAME_SUMMARIES_H
#define ANALYSIS_VERIFY_LOGS_GAME_SUMMARIES_H

#include "analysis/calls/game_reader.h"
#include "analysis/findings/findings.h"
#include "analysis/verify/logs/call_log.h"
#include "base/map.h"

/* Starts as {.model = ..., .findings = ...}. Any model of the generator will do. */
struct game_summaries {
    const struct model *model;
    struct findings *findings;
    uint64_t checked;

    /* The rest is private. */
    struct log_format plain;
    struct call_log recent;
    struct map functions;
};

/* Refuses a single draw that is out of its range. */
bool game_summaries_add(struct game_summaries *summaries, const struct logged_call *call,
                        struct game_place place, struct error *error);

/* Adds a finding for each function, with how many of its calls were right. */
void game_summaries_report(const struct game_summaries *summaries);
void game_summaries_free(struct game_summaries *summaries);

#endif
