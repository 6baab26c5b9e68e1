#include "db/schema.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "db/rows_table.h"
#include "gen/registry.h"

enum { APPLICATION_ID = 0x526f6c6c /* "Roll" */, FORMAT_VERSION = 1 };
enum { HEADER_SIZE = 100, VERSION_OFFSET = 60, APPLICATION_OFFSET = 68 };

static const char base_schema[] =
    "CREATE TABLE runs (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  generator TEXT NOT NULL,\n"
    "  version TEXT NOT NULL, -- of the game\n"
    "  options TEXT NOT NULL, -- as on the command line\n"
    "  port TEXT, -- where a port's rows came from; NULL for rollcheck's own\n"
    "  seed TEXT, -- the first; text, since it may not fit a signed integer\n"
    "  n INTEGER NOT NULL, -- rows when complete\n"
    "  stored INTEGER NOT NULL,\n"
    "  complete INTEGER NOT NULL,\n"
    "  created TEXT NOT NULL, -- UTC\n"
    "  fields TEXT NOT NULL, -- those that its rows have\n"
    "  program TEXT NOT NULL -- the version of rollcheck\n"
    ");\n"
    "CREATE TABLE run_options (\n"
    "  run INTEGER NOT NULL REFERENCES runs,\n"
    "  name TEXT NOT NULL,\n"
    "  value TEXT NOT NULL,\n"
    "  PRIMARY KEY (run, name)\n"
    ");";

static bool check_marks(const char *path, int64_t application, int64_t version, struct error *error)
{
    if (application != APPLICATION_ID)
        return FAIL(error, "%s is another program's database, not a rollcheck store", path);
    if (version > FORMAT_VERSION)
        return FAIL(error, "%s has format %lld, from a newer rollcheck; this one reads up to %d",
                    path, (long long)version, FORMAT_VERSION);
    return version >= 1 || FAIL(error, "%s is damaged (it has no format version)", path);
}

static int64_t big_endian(const unsigned char *bytes)
{
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Reads the header without SQLite, which would replay another program's journal on opening. */
bool schema_check_file(const char *path, bool create, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT && *path)
            return create ||
                   FAIL(error, "there is no store %s; 'rollcheck sample' makes one", path);
        return FAIL(error, "cannot open '%s': %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode))
        return FAIL(error, "%s is not a plain file", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "cannot open %s: %s", path, strerror(errno));
    unsigned char header[HEADER_SIZE];
    const size_t size = fread(header, 1, sizeof header, file);
    fclose(file);
    if (size == 0)
        return true;
    if (size < sizeof header || memcmp(header, "SQLite format 3", sizeof "SQLite format 3") != 0)
        return FAIL(error, "%s is not an SQLite database", path);
    return check_marks(path, big_endian(header + APPLICATION_OFFSET),
                       big_endian(header + VERSION_OFFSET), error);
}

static bool read_pragma(struct store *store, const char *name, int64_t *number, struct error *error)
{
    struct phrase answer;
    if (!connection_ask(store, &answer, error, "PRAGMA %s", name))
        return false;
    *number = strtoll(answer.text, NULL, 10);
    return true;
}

/* Another process may be doing the same, so the file is looked at again under the lock. */
static bool make_tables(struct store *store, struct error *error)
{
    int64_t changes = 0;
    bool ok = connection_run(store, error, "PRAGMA page_size = 8192; BEGIN IMMEDIATE") &&
              read_pragma(store, "schema_version", &changes, error);
    if (ok && !changes) {
        ok =
            connection_run(store, error, "PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                           APPLICATION_ID, FORMAT_VERSION, base_schema);
        for (size_t at = 0; ok && registry_name(at); at++)
            if (!registry_is_shipped(at) && !registry_at(at)->source)
                ok = rows_table_add_empty(store, registry_at(at), error);
    }
    return connection_settle(store, ok, error);
}

bool schema_prepare(struct store *store, bool create, struct error *error)
{
    int64_t pages;
    int64_t application;
    int64_t version;
    struct phrase health;
    if (!read_pragma(store, "page_count", &pages, error))
        return false;
    if (!pages && !create)
        return FAIL(error, "%s is empty; 'rollcheck sample' fills it", store->path);
    if (!pages && !make_tables(store, error))
        return false;
    if (!read_pragma(store, "application_id", &application, error))
        return false;
    if (!read_pragma(store, "user_version", &version, error))
        return false;
    if (!check_marks(store->path, application, version, error))
        return false;
    if (!connection_ask(store, &health, error, "PRAGMA quick_check(1)"))
        return false;
    return strcmp(health.text, "ok") == 0 ||
           FAIL(error, "%s is damaged (%s)", store->path, health.text);
}
