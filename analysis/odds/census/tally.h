/* Counts rows by their fields, fast enough to keep up with the generators. */
#ifndef ANALYSIS_ODDS_CENSUS_TALLY_H
#define ANALYSIS_ODDS_CENSUS_TALLY_H

#include "gen/engine/distribution.h"

enum { TALLY_SHORTCUTS = 1024, SHORTCUT_WIDTH = 4 };

struct tally {
    struct grouping grouping;
    struct distribution counts;
    /* Cells whose values each fit in a word, which can be found without building a key. */
    struct shortcut {
        uint64_t words[SHORTCUT_WIDTH];
        struct cell *cell;
    } shortcuts[TALLY_SHORTCUTS];
};

/* An array of `count` tallies, where tally i has groupings[i % grouping_count]. */
struct tally *tallies_new(const struct grouping *groupings, size_t grouping_count, size_t count);
void tallies_free(struct tally *tallies, size_t count);

/* False if memory ran out. */
bool tally_rows(struct tally *tally, const struct row *rows, size_t count);

#endif
