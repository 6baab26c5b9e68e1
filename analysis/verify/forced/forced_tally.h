/* Whether a port's rows of forced dice are enough for a pass, and which rules they leave untouched.
 * The measure is what `vectors --forced` writes for the same options. */
#ifndef ANALYSIS_VERIFY_FORCED_FORCED_TALLY_H
#define ANALYSIS_VERIFY_FORCED_FORCED_TALLY_H

#include "analysis/findings/findings.h"
#include "analysis/verify/port/option_sets.h"
#include "analysis/verify/replay/port_draws.h"

/* Starts as {.sets = ..., .touched = ...}. */
struct forced_tally {
    struct option_sets *sets;
    const struct rule_marks *touched;

    /* The rest is private. */
    uint64_t rows;
    struct map distinct; /* its keys are a set's number and a hash of draws */
    size_t distinct_counts[MOST_OPTION_SETS], set_rows[MOST_OPTION_SETS];
    bool overflowed;
};

bool forced_tally_add(struct forced_tally *tally, const struct settings *settings,
                      const struct port_draws *draws, struct error *error);

/* Call it after the mismatches have been added to the findings. */
bool forced_tally_finish(const struct forced_tally *tally, const struct progress *progress,
                         struct findings *findings, struct error *error);
void forced_tally_free(struct forced_tally *tally);

#endif
