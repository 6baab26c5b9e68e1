/* Looks for impossible outputs among a few rows, without the memory that a baseline takes. */
#ifndef ANALYSIS_VERIFY_BATTERY_SCREENING_H
#define ANALYSIS_VERIFY_BATTERY_SCREENING_H

#include "analysis/verify/port/held_rows.h"

/* Adds what it cost to `*work`, in the units of outcome_work. */
bool screen_rows(const struct model *model, const struct held_rows *held,
                 const struct progress *progress, bool *all_possible, uint64_t *work,
                 struct error *error);

#endif
