/* Replays a long stretch of seeded rows of one model in batches, which draw consecutive seeds
 * together, keep no trace and run on all cores. They only find the rows that differ; those are then
 * replayed one by one, in order, so the findings are the same. */
#ifndef ANALYSIS_VERIFY_REPLAY_REPLAY_QUEUE_H
#define ANALYSIS_VERIFY_REPLAY_REPLAY_QUEUE_H

#include "analysis/verify/port/held_rows.h"
#include "analysis/verify/replay/replay.h"

/* The first three are the caller's; the rest starts as 0. Free `held` at the end. */
struct replay_queue {
    struct replay *replay;
    struct findings *findings;
    size_t threads;

    const struct model *model;
    uint64_t stretch;      /* rows since the model changed */
    struct held_rows held; /* each with its seed in place of a count */
};

/* Replays the row, now or later. */
bool replay_queue_add(struct replay_queue *queue, const struct model *model,
                      const struct port_row *port, struct error *error);

/* Replays the rows that wait. Call it before their model is closed, and before replay_finish. */
bool replay_queue_end_stretch(struct replay_queue *queue, struct error *error);

#endif
