/* A progress line with an ETA, on standard error when that is a terminal. */
#ifndef CLI_METER_H
#define CLI_METER_H

#include <stdbool.h>

#include "base/progress.h"

struct meter {
    struct progress progress;
    const char *doing;
    double started, last_shown;
    bool on_screen;
};

/* NULL when there is no terminal to show it on. */
struct progress *meter_start(struct meter *meter, const char *doing);

#endif
