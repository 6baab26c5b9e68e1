#include "analysis/rows/tables_file.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "gen/engine/model.h"
#include "table/read/reader.h"
#include "table/write/table.h"

enum { TABLE, KEY, VALUE, COLUMNS };
enum { LARGEST_TABLES = 16 << 20 };

static void add_cell(struct buffer *lines, const char *text)
{
    const size_t start = lines->length;
    buffer_add_text(lines, text);
    if (lines->failed)
        return;
    const char *tidy = text_tidy(lines->bytes + start);
    lines->length = start + strlen(tidy);
    memmove(lines->bytes + start, tidy, strlen(tidy) + 1);
    buffer_add_char(lines, '\t');
}

static void add_row(const struct reader *reader, struct buffer *lines)
{
    const char *table = reader_filled(reader, TABLE);
    /* No table's name starts with #, so this row has been commented out. */
    if (table && *table == '#')
        return;
    for (size_t column = 0; column < COLUMNS; column++) {
        const struct cell_text cell = reader_cell(reader, column);
        /* R writes an empty key as NA. */
        add_cell(lines, column == KEY && strcmp(cell.tidy, "NA") == 0 ? "" : cell.exact);
    }
    buffer_printf(lines, "%" PRIu64 "\n", reader->line);
}

static bool read_rows(struct reader *reader, struct buffer *lines, struct error *error)
{
    if (!reader->present[TABLE] || !reader->present[VALUE]) {
        error_set(error, "%s needs the columns %s", source_name(reader->source),
                  reader->shape->needs);
        return BLAME_LINE(error, reader->line);
    }
    enum row_result result;
    while ((result = reader_next(reader, error)) == ROW_READ) {
        add_row(reader, lines);
        if (lines->failed)
            return FAIL_MEMORY(error);
        if (lines->length > LARGEST_TABLES) {
            error_set(error, "the tables are larger than 16 MiB");
            return reader_locate(reader, error);
        }
    }
    if (result != ROWS_ENDED)
        return false;
    return lines->length || FAIL(error, "%s has no rows", source_name(reader->source));
}

static void warn_of_unknown(const struct reader *reader, struct output *out)
{
    struct buffer sentence = {0};
    for (size_t at = 0; reader_unknown(reader, at); at++) {
        buffer_clear(&sentence);
        reader_explain_unknown(reader, at, &sentence);
        output_warn(out, "%s", buffer_text(&sentence));
    }
    buffer_free(&sentence);
}

bool tables_file_load(const struct generator *generator, size_t option, const char *path,
                      struct buffer *lines, struct output *out, struct error *error)
{
    static const char *const columns[] = {[TABLE] = "table", [KEY] = "key", [VALUE] = "value"};
    static const struct table_shape shape = {
        .columns = columns, .count = COLUMNS, .needs = "table, key and value"};
    struct source *source = source_open(path, error);
    if (!source)
        return false;
    struct reader reader;
    const bool ok = reader_open(&reader, source, &shape, error) && read_rows(&reader, lines, error);
    warn_of_unknown(&reader, out);
    reader_close(&reader);
    source_close(source);
    if (!ok)
        return false;
    struct settings settings = {{0}};
    settings.values[option] = buffer_text(lines);
    struct model *model = model_open_for_replay(generator, &settings, error);
    if (!model)
        return FAIL_IN(error, "%s", path);
    model_close(model);
    return true;
}

/* Returns what follows the line's last cell. */
static const char *write_line(struct output *out, const char *line, struct buffer *cell)
{
    for (int column = 0; column < COLUMNS; column++) {
        const size_t length = strcspn(line, "\t\n");
        buffer_clear(cell);
        buffer_add(cell, line, length);
        table_text(out, buffer_text(cell));
        line += length;
        if (*line == '\t')
            line++;
    }
    return line;
}

bool tables_file_write(struct output *out, const struct model *model, struct error *error)
{
    assert(model->generator->tables);
    struct buffer cell = {0};
    table_begin(out, "lists");
    table_columns(out, "table,key,value");
    for (const char *line = model->generator->tables(model); *line;) {
        if (*line != '#' && strncmp(line, "table\t", strlen("table\t")) != 0)
            line = write_line(out, line, &cell);
        line += strcspn(line, "\n");
        if (*line)
            line++;
    }
    table_end(out);
    const bool ok = !cell.failed || FAIL_MEMORY(error);
    buffer_free(&cell);
    return ok;
}
