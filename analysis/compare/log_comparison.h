/* Compares two call logs or games, and finds the first call that differs. */
#ifndef ANALYSIS_COMPARE_LOG_COMPARISON_H
#define ANALYSIS_COMPARE_LOG_COMPARISON_H

#include "analysis/compare/compare_request.h"
#include "analysis/findings/findings.h"
#include "table/read/source.h"

bool log_comparison_run(struct source *const sources[SIDES], const struct compare_request *request,
                        struct findings *findings, struct error *error);

#endif
