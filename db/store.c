#include "db/store.h"

#include <stdlib.h>
#include <string.h>

#include "db/connection.h"
#include "db/kept_model.h"
#include "db/schema.h"

static bool open_file(struct store *store, bool create, struct error *error)
{
    if (!store || !store->path)
        return FAIL_MEMORY(error);
    if (!schema_check_file(store->path, create, error))
        return false;
    return connection_open(store, create, error) && schema_prepare(store, create, error);
}

struct store *store_open(const char *path, bool create, struct progress *progress,
                         struct error *error)
{
    struct store *store = calloc(1, sizeof *store);
    if (store)
        *store = (struct store){.path = strdup(path), .progress = progress};
    if (open_file(store, create, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    kept_models_forget(store);
    sqlite3_close(store->database);
    free(store->path);
    free(store);
}
