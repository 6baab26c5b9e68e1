#include "base/parallel.h"

#include <assert.h>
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

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    /* What Linux with glibc gives. Darwin would give 512 KB, and musl 128 KB. */
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    const bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_run(size_t count, void (*work)(void *shared, size_t number), void *shared)
{
    assert(count <= MOST_THREADS);
    struct worker workers[MOST_THREADS];
    for (size_t at = 0; at < count; at++) {
        workers[at] = (struct worker){.work = work, .shared = shared, .number = at};
        if (at > 0)
            workers[at].started = thread_start(&workers[at].thread, start, &workers[at]);
    }
    for (size_t at = 0; at < count; at++) {
        if (workers[at].started)
            pthread_join(workers[at].thread, NULL);
        else
            work(shared, at);
    }
}

struct attempt {
    parallel_job *work;
    void *shared;
    pthread_mutex_t lock; /* over the rest */
    size_t first_failed;
    struct error *error;
};

static void attempt_one(void *context, size_t number)
{
    struct attempt *attempt = context;
    struct error error;
    if (attempt->work(attempt->shared, number, &error))
        return;
    pthread_mutex_lock(&attempt->lock);
    if (number < attempt->first_failed) {
        attempt->first_failed = number;
        *attempt->error = error;
    }
    pthread_mutex_unlock(&attempt->lock);
}

bool parallel_try(size_t count, parallel_job *work, void *shared, struct error *error)
{
    struct attempt attempt = {work, shared, PTHREAD_MUTEX_INITIALIZER, count, error};
    parallel_run(count, attempt_one, &attempt);
    pthread_mutex_destroy(&attempt.lock);
    return attempt.first_failed == count;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double seconds_worked(void)
{
    struct timespec worked;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &worked) != 0)
        return seconds_now();
    return (double)worked.tv_sec + (double)worked.tv_nsec / 1e9;
}
