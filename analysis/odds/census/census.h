/* Goes through a range of real seeds on several threads. */
#ifndef ANALYSIS_ODDS_CENSUS_CENSUS_H
#define ANALYSIS_ODDS_CENSUS_CENSUS_H

#include "base/progress.h"
#include "gen/engine/distribution.h"

struct seed_range {
    const struct model *model;
    uint64_t first, count;
    size_t threads;
    struct progress *progress;
};

/* Takes the rows of `count` seeds that start at `seed`, on the thread numbered `thread`. Returning
 * false stops the census once all earlier seeds are done. */
typedef bool census_visitor(void *context, size_t thread, uint64_t seed, const struct row *rows,
                            size_t count);

bool census_visit(const struct seed_range *range, census_visitor *visit, void *context,
                  struct error *error);

/* Adds the counts of the grouped fields to `counts`. */
bool census_count(const struct seed_range *range, const struct grouping *grouping,
                  struct distribution *counts, struct error *error);

/* The lowest seeds that give one value of a field, or the highest values of a numeric one. */
struct seed_search {
    size_t field;
    const char *text; /* NULL asks for the highest values */
    size_t wanted, found;
    struct found_seed {
        uint64_t seed;
        int64_t number;
    } * seeds; /* room for `wanted` */
};

bool census_search(const struct seed_range *range, struct seed_search *search, struct error *error);

#endif
