/* The features that the search for forced dice looks for in a run. */
#ifndef ANALYSIS_VERIFY_FORCED_RUN_FEATURES_H
#define ANALYSIS_VERIFY_FORCED_RUN_FEATURES_H

#include "analysis/verify/forced/steered_dice.h"
#include "analysis/verify/replay/novelty.h"

/* Which of them count, at this stage of the search. */
struct feature_choice {
    const struct generator *generator;
    bool wants_combinations; /* of fields; set it once their numbers of values are known */
    bool is_crowded;         /* rows are running out, so only branches and ends count */
};

/* Notes all that the last run of `dice` shows. True if any of it is new. */
bool run_features_note(struct novelty *novelty, struct feature_choice choice,
                       const struct steered_dice *dice, const struct row *row);

uint64_t hash_of_fields(const struct generator *generator, const struct row *row);

#endif
