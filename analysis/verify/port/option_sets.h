/* Numbers the sets of options that a port's rows have. Spellings of one set, such as 0, 0.0 and +0,
 * get one number. */
#ifndef ANALYSIS_VERIFY_PORT_OPTION_SETS_H
#define ANALYSIS_VERIFY_PORT_OPTION_SETS_H

#include "base/map.h"
#include "gen/engine/model.h"

enum { MOST_OPTION_SETS = 1000 };

/* Starts as {.generator = ..., .with_seeds = ...}. */
struct option_sets {
    const struct generator *generator;
    bool with_seeds; /* if not, an option that changes no odds makes no set */
    size_t count;
    struct model *models[MOST_OPTION_SETS]; /* opened for replay */

    /* The rest is private. */
    struct buffer plain[MOST_OPTION_SETS];
    struct map spellings;
    struct buffer spelling;
};

/* The options as they are written, in a form to compare. */
void settings_spell(const struct generator *generator, const struct settings *settings,
                    bool with_seeds, struct buffer *spelling);

bool option_sets_find(struct option_sets *sets, const struct settings *settings, size_t *number,
                      struct error *error);
void option_sets_free(struct option_sets *sets);

#endif
