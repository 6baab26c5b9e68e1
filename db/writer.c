/* SQLite pulls each batch from a virtual table, which is faster than binding values to a statement.
 * A run's count of stored rows changes in the same transaction as its rows, so after any failure
 * the two agree. */
#include "db/writer.h"

#include <stdlib.h>

#include "db/run_models.h"

enum { COMMIT_ROWS = 1 << 20 };

struct writer {
    struct store *store;
    struct run *run;
    /* `append` lets SQLite number the rows, which saves a search for each. It serves while the
     * run's last row is the table's last, as `at_end` says. */
    sqlite3_stmt *insert, *append, *last_key;
    bool at_end;
    uint64_t pending; /* rows in the open transaction */
    const struct row *rows;
    size_t count;
    struct stored_columns columns;
};

struct batch_table {
    sqlite3_vtab base;
    struct writer *writer;
};

struct batch_cursor {
    sqlite3_vtab_cursor base;
    struct writer *writer;
    size_t at;
};

static int batch_connect(sqlite3 *database, void *context, int argc, const char *const *argv,
                         sqlite3_vtab **table, char **message)
{
    (void)argc, (void)argv, (void)message;
    struct writer *writer = context;
    char *schema = sqlite3_mprintf("CREATE TABLE x(id%s)", buffer_text(&writer->columns.names));
    const int code = schema ? sqlite3_declare_vtab(database, schema) : SQLITE_NOMEM;
    sqlite3_free(schema);
    struct batch_table *batch = code == SQLITE_OK ? calloc(1, sizeof *batch) : NULL;
    if (!batch)
        return SQLITE_NOMEM;
    batch->writer = writer;
    *table = &batch->base;
    return SQLITE_OK;
}

static int batch_disconnect(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

static int batch_plan(sqlite3_vtab *table, sqlite3_index_info *plan)
{
    (void)table, (void)plan;
    return SQLITE_OK;
}

static int batch_open(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
    struct batch_cursor *batch = calloc(1, sizeof *batch);
    if (!batch)
        return SQLITE_NOMEM;
    batch->writer = ((struct batch_table *)table)->writer;
    *cursor = &batch->base;
    return SQLITE_OK;
}

static int batch_close(sqlite3_vtab_cursor *cursor)
{
    free(cursor);
    return SQLITE_OK;
}

static int batch_rewind(sqlite3_vtab_cursor *cursor, int plan, const char *name, int argc,
                        sqlite3_value **argv)
{
    (void)plan, (void)name, (void)argc, (void)argv;
    ((struct batch_cursor *)cursor)->at = 0;
    return SQLITE_OK;
}

static int batch_next(sqlite3_vtab_cursor *cursor)
{
    ((struct batch_cursor *)cursor)->at++;
    return SQLITE_OK;
}

static int batch_ended(sqlite3_vtab_cursor *cursor)
{
    const struct batch_cursor *batch = (struct batch_cursor *)cursor;
    return batch->at >= batch->writer->count;
}

static sqlite3_int64 key_at(const struct batch_cursor *batch)
{
    const struct writer *writer = batch->writer;
    return row_key(writer->run->id, writer->run->stored + writer->pending + batch->at);
}

static int batch_key(sqlite3_vtab_cursor *cursor, sqlite3_int64 *key)
{
    *key = key_at((struct batch_cursor *)cursor);
    return SQLITE_OK;
}

static int batch_column(sqlite3_vtab_cursor *cursor, sqlite3_context *result, int column)
{
    const struct batch_cursor *batch = (struct batch_cursor *)cursor;
    const struct writer *writer = batch->writer;
    if (column == 0) {
        sqlite3_result_int64(result, key_at(batch));
        return SQLITE_OK;
    }
    const size_t place = writer->columns.fields[column - 1];
    const struct value value = writer->rows[batch->at].values[place];
    if (!value.text)
        sqlite3_result_int64(result, value.number);
    else if (*value.text || writer->run->model->generator->fields[place].is_text)
        sqlite3_result_text(result, value.text, -1, SQLITE_STATIC);
    return SQLITE_OK;
}

static const sqlite3_module batch_module = {
    .xConnect = batch_connect,
    .xBestIndex = batch_plan,
    .xDisconnect = batch_disconnect,
    .xOpen = batch_open,
    .xClose = batch_close,
    .xFilter = batch_rewind,
    .xNext = batch_next,
    .xEof = batch_ended,
    .xColumn = batch_column,
    .xRowid = batch_key,
};

static bool prepare_statements(struct writer *writer, struct error *error)
{
    /* OR ROLLBACK spares SQLite a journal for each statement. */
    static const char copy[] =
        "INSERT OR ROLLBACK INTO \"%w\" (id%s) SELECT %s%s FROM rollcheck_batch";
    struct store *store = writer->store;
    struct rows_table table;
    if (writer->columns.names.failed)
        return FAIL_MEMORY(error);
    if (!run_models_table(store, writer->run->id, &table, error))
        return false;
    if (sqlite3_create_module(store->database, "rollcheck_batch", &batch_module, writer) !=
        SQLITE_OK)
        return connection_fail(store, error);
    const char *name = table.name.text;
    const char *columns = buffer_text(&writer->columns.names);
    writer->insert = connection_prepare(store, error, copy, name, columns, "id", columns);
    writer->append = connection_prepare(store, error, copy, name, columns, "NULL", columns);
    writer->last_key = connection_prepare(store, error, "SELECT max(id) FROM \"%w\"", name);
    return writer->insert && writer->append && writer->last_key;
}

struct writer *writer_open(struct store *store, struct run *run, struct error *error)
{
    const struct generator *generator = run->model->generator;
    struct writer *writer = calloc(1, sizeof *writer);
    if (!writer) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    writer->store = store;
    writer->run = run;
    writer->columns = rows_stored_columns(generator, run->fields);
    if (prepare_statements(writer, error))
        return writer;
    writer_close(writer);
    return NULL;
}

/* Takes the lock, and makes sure that no other process has written to this run or deleted it. */
static bool begin(struct writer *writer, struct error *error)
{
    struct store *store = writer->store;
    if (!sqlite3_get_autocommit(store->database))
        return true;
    writer->at_end = false;
    return connection_run(
               store, error,
               "BEGIN IMMEDIATE; UPDATE runs SET stored = stored WHERE id = %lld AND stored = %llu",
               (long long)writer->run->id, (unsigned long long)writer->run->stored) &&
           (sqlite3_changes(store->database) == 1 ||
            FAIL(error, "%s: another process has resumed or deleted run %lld", store->path,
                 (long long)writer->run->id));
}

static bool commit(struct writer *writer, bool complete, struct error *error)
{
    struct run *run = writer->run;
    const unsigned long long stored = run->stored + writer->pending;
    const bool updated =
        begin(writer, error) &&
        connection_run(
            writer->store, error,
            "UPDATE runs SET stored = %llu, n = max(n, %llu), complete = %d WHERE id = %lld",
            stored, stored, complete, (long long)run->id);
    if (!connection_settle(writer->store, updated, error))
        return false;
    run->stored = stored;
    run->complete = complete;
    writer->pending = 0;
    return true;
}

bool writer_add(struct writer *writer, const struct row *rows, size_t count, struct error *error)
{
    if ((writer->pending >= COMMIT_ROWS && !commit(writer, false, error)) || !begin(writer, error))
        return false;
    writer->rows = rows;
    writer->count = count;
    sqlite3_stmt *statement = writer->at_end ? writer->append : writer->insert;
    const bool ok = sqlite3_step(statement) == SQLITE_DONE || connection_fail(writer->store, error);
    sqlite3_reset(statement);
    writer->pending += count;
    if (ok && !writer->at_end) {
        const sqlite3_int64 next = row_key(writer->run->id, writer->run->stored + writer->pending);
        writer->at_end = sqlite3_step(writer->last_key) == SQLITE_ROW &&
                         sqlite3_column_int64(writer->last_key, 0) + 1 == next;
        sqlite3_reset(writer->last_key);
    }
    return ok;
}

bool writer_finish(struct writer *writer, struct error *error)
{
    return commit(writer, true, error);
}

void writer_close(struct writer *writer)
{
    if (!writer)
        return;
    sqlite3_finalize(writer->insert);
    sqlite3_finalize(writer->append);
    sqlite3_finalize(writer->last_key);
    connection_settle(writer->store, false, NULL);
    sqlite3_create_module(writer->store->database, "rollcheck_batch", NULL, NULL);
    buffer_free(&writer->columns.names);
    free(writer);
}
