#include "table/write/table.h"

#include "table/write/answer_json.h"
#include "table/write/headings.h"
#include "table/write/table_lines.h"

void table_begin(struct output *out, const char *name)
{
    out->table_name = name;
}

/* A program would lose one of two columns of the same name. A model's fields come before the
 * figures, which keep theirs. */
static void rename_field(struct output *out, const char *taken)
{
    struct buffer names = {.failed = out->names.failed};
    const char *name = buffer_text(&out->names);
    for (size_t at = 0; !names.failed && at < out->columns; at++, name += strlen(name) + 1)
        buffer_printf(&names, "%s%s%c", strcmp(name, taken) == 0 ? "field_" : "", name, '\0');
    buffer_free(&out->names);
    out->names = names;
}

static void add_column(struct output *out, const char *name, const char *heading)
{
    if (out->columns == MAX_COLUMNS) {
        out->failed = true;
        return;
    }
    rename_field(out, name);
    buffer_add(&out->names, name, strlen(name) + 1);
    buffer_add(&out->headings, heading, strlen(heading) + 1);
    out->widths[out->columns] = utf8_count(heading);
    out->contents[out->columns] = 0;
    out->numeric[out->columns++] = false;
}

void table_column_headed(struct output *out, const char *heading)
{
    add_column(out, heading, heading);
}

static void add_column_in_words(struct output *out, const char *name, const char *words)
{
    struct buffer heading = {0};
    heading_in_words(&heading, out->format, words);
    add_column(out, name, buffer_text(&heading));
    out->failed = out->failed || heading.failed;
    buffer_free(&heading);
}

void table_column(struct output *out, const char *name)
{
    add_column_in_words(out, name, name);
}

void table_columns(struct output *out, const char *names)
{
    for (;; names++) {
        const size_t length = strcspn(names, ",");
        const struct phrase name = phrase_of("%.*s", (int)length, names);
        add_column_in_words(out, name.text, heading_of_own_column(name.text));
        names += length;
        if (!*names)
            return;
    }
}

static void keep_cell(struct output *out, const struct entry *cell)
{
    enum { PUNCTUATION_A_CELL = 6 };
    struct kept_table *table = &out->answer->table;
    out->column = (out->column + 1) % out->columns;
    if (out->answer->has_table || table->bytes > LARGEST_KEPT_TABLE)
        return;
    table->bytes += strlen(entry_spell(cell, &out->style, false, &out->room).text) +
                    out->names.length / out->columns + PUNCTUATION_A_CELL;
    if (!answer_add_cell(out->answer, cell))
        out->failed = true;
}

static void keep_columns(struct output *out)
{
    struct kept_table *table = &out->answer->table;
    if (out->answer->has_table)
        return;
    out->answer->has_table = true;
    table->rounding = out->style.rounding;
    table->columns = MAP_OF(char);
    for (size_t at = 0; at < out->names.length && !output_lacks_memory(out);) {
        const char *name = out->names.bytes + at;
        out->failed = !map_insert(&table->columns, name, strlen(name), NULL);
        at += strlen(name) + 1;
    }
    table->width = out->columns;
}

/* Whether the cell is written just as its value is. Printing millions of rows is little else. */
static bool is_bare(const struct output *out, const struct entry *cell)
{
    if (out->format != FORMAT_TSV && out->format != FORMAT_CSV && out->format != FORMAT_JSON)
        return false;
    if (cell->kind != ENTRY_VALUE && cell->kind != ENTRY_UNSIGNED)
        return false;
    return cell->value.text ? *cell->value.text : (uint64_t)cell->value.number <= UINT32_MAX;
}

void table_entry(struct output *out, const struct entry *cell)
{
    if (is_bare(out, cell))
        table_lines_add_bare_value(out, cell->value);
    else if (output_is_lines(out))
        table_lines_add_cell(out,
                             entry_spell(cell, &out->style, output_is_document(out), &out->room));
    else if (output_is_answer(out))
        answer_json_add_cell(out, cell);
    else
        keep_cell(out, cell);
}

void table_textf(struct output *out, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    table_text(out, buffer_text(&text));
    out->failed = out->failed || text.failed;
    buffer_free(&text);
}

void table_end(struct output *out)
{
    while (out->column)
        table_empty(out);
    if (output_is_lines(out))
        table_lines_end(out);
    else if (output_is_answer(out))
        answer_json_end_table(out);
    else
        keep_columns(out);
    buffer_clear(&out->names);
    buffer_clear(&out->headings);
    out->columns = 0;
    out->rows = 0;
    out->header_written = false;
}
