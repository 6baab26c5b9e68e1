#include "cli/stored.h"

#include <unistd.h>

#include "cli/flags.h"

static void print_wait(struct progress *progress, const char *what)
{
    (void)progress;
    /* A progress line may be on the screen. */
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    output_warn(&(struct output){.stream = stdout, .aside = stderr}, "waiting for %s", what);
}

struct progress *store_wait_notices(void)
{
    static struct progress notices = {.wait = print_wait};
    return &notices;
}

struct store *call_store(struct call *call, bool create)
{
    if (call->stranger) {
        error_set(&call->error, "%s cannot use a store", call->stranger);
        return NULL;
    }
    const char *path = flag_text(call, "db");
    struct store *store =
        store_open(path ? path : DEFAULT_STORE, create, store_wait_notices(), &call->error);
    if (!store && path)
        error_blame_flag(&call->error, "db");
    return store;
}
