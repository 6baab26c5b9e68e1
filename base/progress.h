/* How long jobs tell their caller how far they are. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdint.h>

/* Called on the caller's own thread. */
struct progress {
    void (*tell)(struct progress *progress, uint64_t done, uint64_t total);
};

/* `progress` may be NULL. */
static inline void progress_tell(struct progress *progress, uint64_t done, uint64_t total)
{
    if (progress)
        progress->tell(progress, done, total);
}

#endif
