/* Runs one function on several threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { MOST_THREADS = 256 };

/* Calls work(shared, 0) to work(shared, count - 1) and waits for all. Number 0 runs on the caller's
 * thread, and so does any that cannot be started. */
void parallel_run(size_t count, void (*work)(void *shared, size_t number), void *shared);

/* Seconds on a clock that only goes forward. */
double seconds_now(void);

#endif
