/* The quantile at 95% is the least value that 95% of the outcomes do not pass. */
#ifndef ANALYSIS_ODDS_LAYOUT_QUANTILES_H
#define ANALYSIS_ODDS_LAYOUT_QUANTILES_H

#include "analysis/odds/sweep.h"

/* Reads "95", "97.5%" or "100/3" as a share from 0 to 1. */
bool quantile_parse(const char *text, mpq_ptr share, struct error *error);

/* Each is empty where it is not known: if it may lie among outcomes that were not reached, or
 * beyond all the samples. */
struct quantile {
    struct value value;
    struct value low, high; /* of a sampled one, at SHOWN_CONFIDENCE */
};

/* Of the outcomes that are numbers, in the odds of one field. It is found in fractions. */
struct quantile quantile_of(const struct query_result *result, mpq_srcptr share);

#endif
