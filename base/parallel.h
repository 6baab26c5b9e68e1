/* Runs one function on several threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <pthread.h>
#include <stddef.h>

#include "base/error.h"

enum { MOST_THREADS = 256 };

/* Starts a thread with a stack of the same size on every system. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);

/* Calls work(shared, 0) to work(shared, count - 1) and waits for all. Number 0 runs on the caller's
 * thread, and so does any that cannot be started. */
void parallel_run(size_t count, void (*work)(void *shared, size_t number), void *shared);

/* The same, for work that may fail. The error is that of the lowest number that does. */
typedef bool parallel_job(void *shared, size_t number, struct error *error);
bool parallel_try(size_t count, parallel_job *work, void *shared, struct error *error);

/* Seconds on a clock that only goes forward. */
double seconds_now(void);

/* Seconds that the calling thread has worked, which a busy machine does not stretch. Where a thread
 * has no such clock, it is seconds_now. */
double seconds_worked(void);

#endif
