/* What a wish gives, in words, with equally likely numbers joined into ranges. */
#ifndef ANALYSIS_WISH_OUTCOMES_H
#define ANALYSIS_WISH_OUTCOMES_H

#include "analysis/wish/asks.h"
#include "gen/engine/distribution.h"

/* Bit i stands for enum ask i. */
typedef uint64_t ask_set;
#define ASK_BIT(ask) ((ask_set)1 << (ask))
#define ALL_ASKS UINT64_MAX

struct wish_outcomes {
    /* Besides the object and its charges, only what these asks are about is described. */
    ask_set described;
    struct distribution texts; /* one column; filled in by wish_outcomes_finish */

    /* The rest is private. */
    struct distribution numbered;
    struct buffer words;
};

struct wish_outcomes wish_outcomes_start(ask_set described);
/* `honoured` holds the requests of the wish that the item meets. */
bool wish_outcomes_add(struct wish_outcomes *outcomes, const struct world *world,
                       const struct item *item, ask_set honoured, mpq_srcptr probability,
                       struct error *error);
bool wish_outcomes_finish(struct wish_outcomes *outcomes, struct error *error);
void wish_outcomes_free(struct wish_outcomes *outcomes);

#endif
