/* What the commands that use the store share. */
#ifndef CLI_STORED_H
#define CLI_STORED_H

#include "analysis/runs/stored_runs.h"
#include "cli/command.h"

#define DB_FLAG                                                                                    \
    {                                                                                              \
        "db", "FILE", "the store (" DEFAULT_STORE ")", FLAG_READS                                  \
    }

/* Opens the store that --db names. It says on standard error when it has to wait. */
struct store *call_store(struct call *call, bool create);

/* For store_open: says on standard error what a store waits for. */
struct progress *store_wait_notices(void);

#endif
