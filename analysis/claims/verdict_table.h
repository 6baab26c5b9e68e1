/* Judges claims, and writes the verdicts with their evidence. */
#ifndef ANALYSIS_CLAIMS_VERDICT_TABLE_H
#define ANALYSIS_CLAIMS_VERDICT_TABLE_H

#include "analysis/claims/claims_file.h"
#include "table/write/output.h"

struct claims_request {
    /* What claims fall back on; the settings apply to claims about this generator. */
    const struct generator *generator;
    struct settings settings;
    struct sampling sampling;
    /* One claim, by column; else a file; with neither, the built-in claims. */
    const char *const *cells;
    const char *path;
};

/* Counts the claims whose verdict is not their `expect`. A bad row makes it fail, after the other
 * rows are written. */
bool verdict_table(struct output *out, const struct claims_request *request, size_t *unexpected,
                   struct error *error);

#endif
