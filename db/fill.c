/* Draws a run's rows on several threads while this one stores them; declared in store.h.
 * Batch i is drawn by thread i mod T and stored in order, so the rows do not depend on T. */
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "db/store.h"

/* One thread stores, so more drawers than this would only take memory. */
enum { BATCH_ROWS = 1024, BATCHES_AHEAD = 4, MOST_DRAWERS = 8 };

struct filling {
    const struct model *model;
    uint64_t seed, count;
    size_t drawers;
    atomic_bool stopped;
};

struct drawer {
    struct filling *filling;
    size_t number;
    pthread_t thread;
    bool started;
    sem_t drawn, free;
    struct row (*batches)[BATCH_ROWS];
};

static size_t batch_size(const struct filling *filling, uint64_t batch)
{
    const uint64_t start = batch * BATCH_ROWS;
    return start >= filling->count               ? 0
           : filling->count - start < BATCH_ROWS ? (size_t)(filling->count - start)
                                                 : BATCH_ROWS;
}

static struct row *batch_rows(const struct drawer *drawer, uint64_t batch)
{
    return drawer->batches[batch / drawer->filling->drawers % BATCHES_AHEAD];
}

static void draw_batch(const struct drawer *drawer, uint64_t batch)
{
    const struct filling *filling = drawer->filling;
    model_draw_many(filling->model, filling->seed + batch * BATCH_ROWS, batch_size(filling, batch),
                    batch_rows(drawer, batch));
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *draw_batches(void *argument)
{
    struct drawer *drawer = argument;
    const struct filling *filling = drawer->filling;
    for (uint64_t batch = drawer->number; batch_size(filling, batch); batch += filling->drawers) {
        await(&drawer->free);
        if (filling->stopped)
            break;
        draw_batch(drawer, batch);
        sem_post(&drawer->drawn);
    }
    return NULL;
}

static bool store_batches(struct writer *writer, struct drawer *drawers, struct progress *progress,
                          struct error *error)
{
    const struct filling *filling = drawers->filling;
    for (uint64_t batch = 0; batch_size(filling, batch); batch++) {
        struct drawer *drawer = &drawers[batch % filling->drawers];
        if (drawer->started)
            await(&drawer->drawn);
        else
            draw_batch(drawer, batch);
        if (!writer_add(writer, batch_rows(drawer, batch), batch_size(filling, batch), error))
            return false;
        sem_post(&drawer->free);
        progress_tell(progress, batch * BATCH_ROWS, filling->count);
    }
    return writer_finish(writer, error);
}

bool store_fill_run(struct store *store, struct run *run, size_t threads, struct progress *progress,
                    struct error *error)
{
    if (run->port)
        return FAIL(error, "run %lld holds a port's rows, which only the port can give",
                    (long long)run->id);
    struct filling filling = {.model = run->model,
                              .seed = run->seed + run->stored,
                              .count = run->size > run->stored ? run->size - run->stored : 0,
                              .drawers = threads > MOST_DRAWERS ? MOST_DRAWERS
                                         : threads              ? threads
                                                                : 1};
    struct drawer drawers[MOST_DRAWERS];
    struct writer *writer = writer_open(store, run, error);
    bool ok = writer;
    for (size_t at = 0; at < filling.drawers; at++) {
        struct drawer *drawer = &drawers[at];
        *drawer = (struct drawer){.filling = &filling,
                                  .number = at,
                                  .batches = malloc(BATCHES_AHEAD * sizeof *drawer->batches)};
        sem_init(&drawer->drawn, 0, 0);
        sem_init(&drawer->free, 0, BATCHES_AHEAD);
        ok = ok && (drawer->batches || FAIL_MEMORY(error));
        drawer->started =
            ok && threads > 1 && pthread_create(&drawer->thread, NULL, draw_batches, drawer) == 0;
    }
    ok = ok && store_batches(writer, drawers, progress, error);
    progress_tell(progress, filling.count, filling.count);

    filling.stopped = true;
    for (size_t at = 0; at < filling.drawers; at++) {
        sem_post(&drawers[at].free);
        if (drawers[at].started)
            pthread_join(drawers[at].thread, NULL);
        sem_destroy(&drawers[at].drawn);
        sem_destroy(&drawers[at].free);
        free(drawers[at].batches);
    }
    writer_close(writer);
    return ok;
}
