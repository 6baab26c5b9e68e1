/* Reads a run back; declared in store.h. Each thread has a connection and a range of keys of its
 * own. Rows arrive through an aggregate function, which is faster than stepping a statement. */
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "db/connection.h"

enum { LEAST_ROWS_A_THREAD = 100000 };

struct scan {
    const char *path;
    const struct run *run;
    size_t threads;
    row_visitor *visit;
    void *context;
    struct reader *readers;
};

struct reader {
    const struct scan *scan;
    size_t number;
    uint64_t rows;
    bool ok;
    struct error error;
    struct row row;
};

static void take_row(sqlite3_context *call, int count, sqlite3_value **columns)
{
    (void)count;
    struct reader *reader = sqlite3_user_data(call);
    const struct generator *generator = reader->scan->run->model->generator;
    for (size_t at = 0; at < generator->field_count; at++) {
        if (generator->fields[at].derived)
            continue;
        sqlite3_value *column = *columns++;
        if (!generator->fields[at].is_text && sqlite3_value_type(column) == SQLITE_INTEGER) {
            reader->row.values[at] = NUMBER_VALUE(sqlite3_value_int64(column));
        } else {
            const char *text = (const char *)sqlite3_value_text(column);
            reader->row.values[at] = TEXT_VALUE(text ? text : "");
        }
    }
    if (generator->derive)
        generator->derive(&reader->row);
    reader->rows++;
    if (!reader->scan->visit(reader->scan->context, reader->number, &reader->row))
        sqlite3_result_error_nomem(call);
}

static void end_rows(sqlite3_context *call)
{
    sqlite3_result_null(call);
}

static void read_range(void *shared, size_t number)
{
    const struct scan *scan = shared;
    const struct run *run = scan->run;
    struct reader *reader = &scan->readers[number];
    struct error *error = &reader->error;
    struct store store = {.path = (char *)scan->path};
    struct buffer columns = {0};
    reader->scan = scan;
    reader->number = number;
    schema_stored_columns(run->model->generator, &columns);
    const uint64_t share = run->size / scan->threads;
    reader->ok =
        (!columns.failed || FAIL_MEMORY(error)) && connection_open(&store, false, error) &&
        (sqlite3_create_function(store.database, "take_row", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                 reader, NULL, take_row, end_rows) == SQLITE_OK ||
         connection_fail(&store, error)) &&
        connection_run(
            &store, error, "SELECT take_row(%s) FROM %s WHERE id >= %lld AND id < %lld",
            buffer_text(&columns) + 1, schema_table(run->model->generator).text,
            row_key(run->id, share * number),
            row_key(run->id, number + 1 < scan->threads ? share * (number + 1) : MOST_SAMPLES));
    sqlite3_close(store.database);
    buffer_free(&columns);
}

bool store_scan(struct store *store, const struct run *run, size_t threads, row_visitor *visit,
                void *context, struct error *error)
{
    if (!run->complete)
        return FAIL(error,
                    "run %lld is unfinished, with %s of %s rows; 'rollcheck runs --resume %lld' "
                    "finishes it",
                    (long long)run->id, with_commas(run->stored).text, with_commas(run->size).text,
                    (long long)run->id);
    if (threads > run->size / LEAST_ROWS_A_THREAD + 1)
        threads = (size_t)(run->size / LEAST_ROWS_A_THREAD + 1);
    struct scan scan = {store->path, run,     threads,
                        visit,       context, calloc(threads + 1, sizeof *scan.readers)};
    if (!scan.readers)
        return FAIL_MEMORY(error);
    parallel_run(threads, read_range, &scan);
    uint64_t rows = 0;
    bool ok = true;
    for (size_t at = 0; ok && at < threads; at++) {
        rows += scan.readers[at].rows;
        ok = scan.readers[at].ok || FAIL(error, "%s", scan.readers[at].error.message);
    }
    free(scan.readers);
    return ok && (rows == run->size ||
                  FAIL(error, "%s is damaged (run %lld has %s rows, not %s)", store->path,
                       (long long)run->id, with_commas(rows).text, with_commas(run->size).text));
}
