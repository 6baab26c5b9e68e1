/* How a port's row differs from the original's, in its draws and in its fields. */
#ifndef ANALYSIS_VERIFY_REPLAY_MISMATCH_H
#define ANALYSIS_VERIFY_REPLAY_MISMATCH_H

#include "analysis/findings/findings.h"
#include "analysis/verify/port/port_row.h"
#include "analysis/verify/replay/port_draws.h"

enum draw_fault { DRAWS_AGREE, DRAW_MISSING, DRAW_EXTRA, WRONG_BOUND, WRONG_VALUE };

struct mismatch {
    const struct model *model;
    const struct port_row *port;
    struct port_draws *draws; /* the port's; NULL if it gives none */
    const struct row *due;
    const struct traced_dice *trace; /* of the original's row */

    /* mismatch_find fills in the rest. */
    field_set differing;
    enum draw_fault draw_fault;
    size_t index;            /* of the first draw that differs */
    uint64_t bound, value;   /* the port's, there */
    const struct rule *rule; /* the original's there, or its last; NULL if the draws agree */
};

void mismatch_find(struct mismatch *mismatch);

static inline bool mismatch_is_found(const struct mismatch *mismatch)
{
    return mismatch->differing || mismatch->draw_fault != DRAWS_AGREE;
}

/* Mismatches whose causes have the same bytes are likely to come from one fault. */
struct mismatch_cause {
    uint64_t rule;
    uint32_t draw_fault;
    field_set differing, respelt, emptied;
};

struct mismatch_cause mismatch_cause(const struct mismatch *mismatch);

void mismatch_describe(const struct mismatch *mismatch, struct finding *finding);

/* Adds the rule set or the change of one forced draw that makes the row right, if any, and the
 * model's caveat. */
void mismatch_advise(const struct mismatch *mismatch, struct finding *finding);

/* Those of `fields` in which the rows differ. */
field_set differing_fields(field_set fields, const struct row *one, const struct row *other);

#endif
