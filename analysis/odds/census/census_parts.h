/* Saved tables of a census, which `census --sum` adds up. Each row says what was counted and over
 * which seeds, so that parts which do not belong together are refused. */
#ifndef ANALYSIS_ODDS_CENSUS_CENSUS_PARTS_H
#define ANALYSIS_ODDS_CENSUS_CENSUS_PARTS_H

#include "analysis/odds/census/seed_list.h"
#include "gen/engine/distribution.h"
#include "table/write/output.h"

#define CENSUS_OF_COLUMN "census_of"
#define CENSUS_SEEDS_COLUMN "census_seeds"

/* "count", unless a grouped field has that name. */
const char *census_count_column(const struct generator *generator, const struct grouping *grouping);

/* Adds all that decides a seed's row: "crawl-name --kind scroll (Crawl 0.34.1)". */
void census_subject(const struct model *model, struct buffer *text);

struct census_counts {
    const struct model *model;
    struct grouping grouping;
    struct distribution counts;
    struct seed_list seeds;
    bool seeds_unknown; /* some part does not say what it counted */
};

/* Adds the parts in a NULL-terminated list of files. Warnings go to `out`. */
bool census_add_parts(struct census_counts *census, const char *const *paths, struct output *out,
                      struct error *error);

#endif
