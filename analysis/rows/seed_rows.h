/* Prints what a generator gives for many seeds, on several threads with the output of one. */
#ifndef ANALYSIS_ROWS_SEED_ROWS_H
#define ANALYSIS_ROWS_SEED_ROWS_H

#include "gen/engine/generator.h"
#include "table/write/output.h"

struct seed_rows {
    const struct model *model;
    bool in_batches; /* only if they suit, and the model came from model_open */
    uint64_t first, count;
    bool scattered; /* the seeds are unrelated, and `first` only chooses among such lists */
    bool with_draws;
    size_t threads;
    const struct progress *progress; /* for cancelling; may be NULL */
};

/* Whether a model that is ready for fast batches would repay the cost of opening it. */
bool seed_rows_suit_batches(const struct generator *generator, const struct seed_rows *request);

/* A table or, as text for a generator that has them, sentences. If a row fails, those before it are
 * still written. */
bool seed_rows_write(struct output *out, const struct seed_rows *request, struct error *error);

#endif
