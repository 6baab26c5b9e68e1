/* A census from request to table: counts over real seeds, beside what ideal dice would give. */
#ifndef ANALYSIS_ODDS_LAYOUT_CENSUS_TABLE_H
#define ANALYSIS_ODDS_LAYOUT_CENSUS_TABLE_H

#include "analysis/odds/census/census.h"
#include "table/write/output.h"

enum { MOST_HIGHEST_SEEDS = 100 };

struct census_request {
    /* A count of 0 stands for all seeds from the first on. */
    struct seed_range range;
    const char *by;
    /* At most one of these three is set. */
    bool of_seed_set;         /* count the generator's seed set, not the range */
    const char *const *parts; /* add up these files, NULL-terminated, and count nothing */
    size_t highest;           /* list this many seeds with the highest value of the field */
};

/* Checks that a generator has the seed set of this name, and sets the option that goes with it. */
bool census_choose_seed_set(const struct generator *generator, const char *name,
                            struct settings *settings, struct error *error);

bool census_write(const struct census_request *request, struct output *out, struct error *error);

#endif
