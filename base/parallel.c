#include "base/parallel.h"

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

struct worker {
    pthread_t thread;
    void (*work)(void *shared, size_t number);
    void *shared;
    size_t number;
    bool started;
};

static void *start(void *argument)
{
    const struct worker *worker = argument;
    worker->work(worker->shared, worker->number);
    return NULL;
}

void parallel_run(size_t count, void (*work)(void *shared, size_t number), void *shared)
{
    struct worker workers[MOST_THREADS];
    for (size_t at = 0; at < count; at++) {
        workers[at] = (struct worker){.work = work, .shared = shared, .number = at};
        workers[at].started =
            at && pthread_create(&workers[at].thread, NULL, start, &workers[at]) == 0;
    }
    for (size_t at = 0; at < count; at++) {
        if (workers[at].started)
            pthread_join(workers[at].thread, NULL);
        else
            work(shared, at);
    }
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
