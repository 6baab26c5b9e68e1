/* Sentences that say where a question may have been misunderstood, each said once. */
#ifndef ANALYSIS_ODDS_WARNINGS_H
#define ANALYSIS_ODDS_WARNINGS_H

#include "base/buffer.h"
#include "base/map.h"

/* Starts as {0}. A failed allocation sets `failed` for good. */
struct warnings {
    struct map topics;
    bool failed;
    bool is_in_doubt; /* one of them is reason enough to give no verdict */
};

/* Only a topic's first sentence is kept, so that the steps of a sweep do not repeat it. */
void warnings_add(struct warnings *warnings, const char *topic, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Nothing is said on this topic, whether it was added before or is later. */
void warnings_withdraw(struct warnings *warnings, const char *topic);

/* NULL after the last. Only the first few are given. */
const char *warnings_at(const struct warnings *warnings, size_t index);

/* Adds them all, with spaces between. */
void warnings_join(const struct warnings *warnings, struct buffer *text);
void warnings_free(struct warnings *warnings);

#endif
