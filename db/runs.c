#include "db/runs.h"

#include <stdlib.h>
#include <string.h>

#include "db/run_models.h"
#include "gen/registry.h"

#define RUN_COLUMN_NAMES "id, generator, version, options, port, seed, n, stored, complete, created"

/* The keys of a later run would not fit in 64 bits. */
#define LAST_RUN_ID (INT64_MAX / (int64_t)MOST_SAMPLES - 1)

void run_free(struct run *run)
{
    model_close(run->model);
    kept_model_release(run->kept);
    free(run->port);
    *run = (struct run){0};
}

static bool read_option(sqlite3_stmt *row, const struct generator *generator,
                        struct settings *settings, struct error *error)
{
    const int index = generator_option(generator, connection_text(row, 0));
    if (index < 0)
        return FAIL(error, "this rollcheck knows no option --%s", connection_text(row, 0));
    free((char *)settings->values[index]);
    settings->values[index] = strdup(connection_text(row, 1));
    return settings->values[index] || FAIL_MEMORY(error);
}

static bool open_run_model(struct store *store, const struct generator *generator, struct run *run,
                           struct error *error)
{
    sqlite3_stmt *options = connection_prepare(
        store, error, "SELECT name, value FROM run_options WHERE run = %lld", (long long)run->id);
    struct settings settings = {{0}};
    bool ok = options;
    for (int code; ok && (code = sqlite3_step(options)) != SQLITE_DONE;)
        ok = code == SQLITE_ROW ? read_option(options, generator, &settings, error)
                                : connection_fail(store, error);
    sqlite3_finalize(options);
    run->model = ok ? model_open(generator, &settings, error) : NULL;
    for (size_t at = 0; at < MAX_OPTIONS; at++)
        free((char *)settings.values[at]);
    return run->model;
}

/* Reads "name,length". A field that the generator has since lost is passed over. */
static field_set fields_named(const struct generator *generator, const char *names)
{
    field_set fields = 0;
    while (*names) {
        const int length = (int)strcspn(names, ",");
        const int field = generator_field(generator, phrase_of("%.*s", length, names).text);
        if (field >= 0)
            fields |= FIELD_BIT(field);
        names += length;
        names += strspn(names, ",");
    }
    return fields;
}

static bool read_run(struct store *store, sqlite3_stmt *row, struct run *run, struct error *error)
{
    run->id = sqlite3_column_int64(row, RUN_ID);
    run->size = (uint64_t)sqlite3_column_int64(row, RUN_SIZE);
    run->stored = (uint64_t)sqlite3_column_int64(row, RUN_STORED);
    run->complete = sqlite3_column_int(row, RUN_COMPLETE);

    const char *name = connection_text(row, RUN_GENERATOR);
    if (!run_models_load(store, run->id, name, &run->kept, error))
        return false;
    const struct generator *generator =
        run->kept ? kept_model_generator(run->kept) : registry_find(name, error);
    if (!generator)
        return false;
    if (run->id < 1 || run->id > LAST_RUN_ID || run->size > MOST_SAMPLES ||
        run->stored > MOST_SAMPLES || (run->complete && run->stored != run->size))
        return FAIL(error, "its record is damaged");
    if (*connection_text(row, RUN_PORT)) {
        run->port = strdup(connection_text(row, RUN_PORT));
        if (!run->port)
            return FAIL_MEMORY(error);
    } else if (!seed_parse(generator, connection_text(row, RUN_SEED), &run->seed, error)) {
        return false;
    }
    run->fields = fields_named(generator, connection_text(row, RUN_COLUMNS));
    /* A derived field that is newer than the run follows from what the run has. */
    const field_set stored = rows_stored_fields(generator);
    if ((run->fields & stored) == stored)
        run->fields = generator_all_fields(generator);
    return open_run_model(store, generator, run, error);
}

bool store_find_run(struct store *store, int64_t id, struct run *run, struct error *error)
{
    *run = (struct run){0};
    sqlite3_stmt *row = connection_prepare(
        store, error,
        "SELECT " RUN_COLUMN_NAMES
        ", fields FROM runs WHERE id = %lld OR (%d AND complete) ORDER BY id DESC",
        (long long)id, id == 0);
    if (!row)
        return false;
    const int code = sqlite3_step(row);
    bool ok = false;
    if (code == SQLITE_ROW)
        ok = read_run(store, row, run, error) ||
             FAIL_IN(error, "%s, run %lld", store->path, (long long)run->id);
    else if (code != SQLITE_DONE)
        connection_fail(store, error);
    else if (id)
        error_set(error, "%s has no run %lld; 'rollcheck runs' lists them", store->path,
                  (long long)id);
    else
        error_set(error,
                  "%s has no complete run; 'rollcheck runs --resume ID' finishes an unfinished one",
                  store->path);
    sqlite3_finalize(row);
    if (!ok)
        run_free(run);
    return ok;
}

bool store_view_of_run(struct store *store, const struct run *run, struct phrase *view,
                       struct error *error)
{
    struct rows_table table;
    if (!run_models_table(store, run->id, &table, error))
        return false;
    *view = table.view;
    return true;
}

bool store_list_runs(struct store *store, run_visitor *visit, void *context, struct error *error)
{
    sqlite3_stmt *rows =
        connection_prepare(store, error, "SELECT " RUN_COLUMN_NAMES " FROM runs ORDER BY id");
    if (!rows)
        return false;
    int code;
    while ((code = sqlite3_step(rows)) == SQLITE_ROW) {
        const char *columns[RUN_COLUMNS];
        for (int column = 0; column < RUN_COLUMNS; column++)
            columns[column] = connection_text(rows, column);
        visit(context, columns);
    }
    const bool ok = code == SQLITE_DONE || connection_fail(store, error);
    sqlite3_finalize(rows);
    return ok;
}

static bool insert_run(struct store *store, struct run *run, struct error *error)
{
    const struct model *model = run->model;
    const struct generator *generator = model->generator;
    struct buffer description = {0};
    struct buffer fields = {0};
    model_describe_options(model, &description);
    for (size_t at = 0; at < generator->field_count; at++)
        if (run->fields & FIELD_BIT(at))
            buffer_add_item(&fields, ",", generator->fields[at].name);
    const char *options = buffer_text(&description);
    options += strspn(options, " ");
    const struct phrase seed = seed_text(generator, run->seed);
    bool ok = ((!description.failed && !fields.failed) || FAIL_MEMORY(error)) &&
              connection_run(store, error,
                             "INSERT INTO runs (" RUN_COLUMN_NAMES ", fields, program) "
                             "VALUES (NULL, %Q, %Q, %Q, %Q, %Q, %llu, 0, 0, datetime(), %Q, %Q)",
                             generator->name, model->version, options, run->port,
                             run->port ? NULL : seed.text, (unsigned long long)run->size,
                             buffer_text(&fields), ROLLCHECK_VERSION);
    buffer_free(&description);
    buffer_free(&fields);
    run->id = sqlite3_last_insert_rowid(store->database);
    for (size_t at = 0; ok && at < generator->option_count; at++)
        ok = connection_run(store, error, "INSERT INTO run_options VALUES (%lld, %Q, %Q)",
                            (long long)run->id, generator->options[at].name,
                            model->settings.values[at]);
    return ok;
}

bool store_add_run(struct store *store, struct run *run, struct error *error)
{
    run->stored = 0;
    run->complete = false;
    const bool ok = connection_run(store, error, "BEGIN IMMEDIATE") &&
                    insert_run(store, run, error) &&
                    run_models_add(store, run->id, run->model->generator, error);
    return connection_settle(store, ok, error);
}

static bool delete_run(struct store *store, int64_t id, struct error *error)
{
    struct rows_table table;
    if (!run_models_table(store, id, &table, error))
        return false;
    if (id > LAST_RUN_ID)
        return FAIL(error, "%s, run %lld: its record is damaged", store->path, (long long)id);
    if (!connection_run(
            store, error,
            "DELETE FROM \"%w\" WHERE id >= %lld AND id < %lld;"
            "DELETE FROM run_options WHERE run = %lld; DELETE FROM runs WHERE id = %lld",
            table.name.text, row_key(id, 0), row_key(id + 1, 0), (long long)id, (long long)id))
        return false;
    return run_models_remove(store, id, &table, error);
}

bool store_delete_run(struct store *store, int64_t id, struct error *error)
{
    /* Some builds overwrite what is deleted, which would need a journal as large as the run. */
    const bool ok = connection_run(store, error, "PRAGMA secure_delete = OFF; BEGIN IMMEDIATE") &&
                    delete_run(store, id, error);
    return connection_settle(store, ok, error);
}
