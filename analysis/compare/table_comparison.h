/* Compares two tables: row by row if both have seeds, and otherwise by their odds. */
#ifndef ANALYSIS_COMPARE_TABLE_COMPARISON_H
#define ANALYSIS_COMPARE_TABLE_COMPARISON_H

#include "analysis/compare/compare_request.h"
#include "analysis/findings/findings.h"
#include "table/read/source.h"

bool table_comparison_run(struct source *const sources[SIDES],
                          const struct compare_request *request, struct findings *findings,
                          struct error *error);

#endif
