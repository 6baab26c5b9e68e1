/* Reads a table of claims, and judges it row by row. */
#ifndef ANALYSIS_CLAIMS_CLAIMS_FILE_H
#define ANALYSIS_CLAIMS_CLAIMS_FILE_H

#include "analysis/claims/claim.h"
#include "table/read/source.h"

#define DEFAULT_SAMPLING ((struct sampling){.seed = 0, .budget = 10000000, .alpha = 0.001})

/* The texts last until the next row. */
struct judged_claim {
    const char *wording, *claimed, *observed, *source, *expect; /* "" where the row has none */
    const struct model *model;
    enum measure measure;
    struct ruling ruling;
    struct buffer sentence; /* what is true */
    bool unexpected;
    bool among_observations; /* it has an observed count, or its file has a column for them */
};

struct claims_job {
    /* What rows fall back on; the settings apply to rows of this generator. */
    const struct generator *generator;
    struct settings settings;
    struct sampling sampling;
    void (*take)(void *context, const struct judged_claim *claim);
    void (*refuse)(void *context, const struct error *error); /* a bad row, named by its line */
    void (*warn)(void *context, const char *sentence);        /* about a whole file; may be NULL */
    void *context;
};

/* The columns that are not options. */
enum claim_column {
    CLAIM_WORDING = MEASURES,
    CLAIM_GENERATOR,
    CLAIM_GIVEN,
    CLAIM_RULE,
    CLAIM_CLAIMED,
    CLAIM_SUBJECT,
    CLAIM_SOURCE,
    CLAIM_EXPECT,
    CLAIM_OBSERVED,
    CLAIM_LUA,
    CLAIM_COLUMNS
};

const char *claim_column_name(size_t column);

/* Judges one claim. `cells` are by column, and NULL where empty. */
bool claims_judge_one(const struct claims_job *job, const char *const cells[CLAIM_COLUMNS],
                      struct error *error);

/* Judges a file's claims. False if it cannot be read on. */
bool claims_judge_file(const struct claims_job *job, const char *path, struct error *error);

/* What public sources say is kept apart from what we infer or add. */
enum built_in_list { PUBLIC_CLAIMS, OWN_FINDINGS };

bool claims_judge_built_in(const struct claims_job *job, enum built_in_list list,
                           struct error *error);

#endif
