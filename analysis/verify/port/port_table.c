#include "analysis/verify/port/port_table.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/odds/query.h"
#include "analysis/rows/rows.h"
#include "base/integer.h"
#include "gen/engine/text_model.h"

/* The fields come first, then these, then the options. */
enum { SEED, COUNT, DRAWS, EXTRAS };
#define MOST_COUNT UINT64_C(1000000000000)

static const struct model *default_model(struct port_table *table)
{
    struct error ignored;
    if (!table->model)
        table->model = model_open(table->request->generator, &table->request->settings, &ignored);
    return table->model;
}

static bool is_possible_text(struct port_table *table, const char *text)
{
    const struct model *model = default_model(table);
    struct text_reading reading = {0};
    const bool possible = model && model->generator->text_model &&
                          model->generator->text_model->read(model, text, &reading) &&
                          reading.probability > 0;
    free(reading.uses);
    return possible;
}

static bool looks_like_text(struct port_table *table, const char *text)
{
    const struct text_model *text_model = table->request->generator->text_model;
    return text_model->looks_like ? text_model->looks_like(text) : is_possible_text(table, text);
}

/* A name such as "Length" could be a header or a value of an open field. It counts as a header only
 * if the lines around it are not such values. */
static bool is_header(void *context, size_t column, const char *above, const char *below)
{
    struct port_table *table = context;
    const struct generator *generator = table->request->generator;
    struct error ignored;
    struct value value;
    if (column >= generator->field_count || (above && is_possible_text(table, above)))
        return false;
    return !below || rows_parse_value(&generator->fields[column], below, &value, &ignored) ||
           !is_possible_text(table, below);
}

/* How many of the lines could be values of the field. A faulty port's need not be possible ones. */
static size_t count_fitting(struct port_table *table, size_t field, const char *const *lines,
                            size_t count)
{
    const struct generator *generator = table->request->generator;
    const struct field *described = &generator->fields[field];
    const struct grouping grouping = grouping_of(FIELD_BIT(field));
    const bool listed = !described->is_open && generator->field_count > 1;
    struct distribution values = distribution_of_width(1);
    struct error ignored;
    size_t fitting = 0;
    const bool known =
        !listed || (default_model(table) && exact_by(table->model, &grouping, &values, &ignored));
    for (size_t at = 0; known && at < count; at++) {
        struct phrase line = phrase_of("%s", lines[at]);
        const char *text = text_trim(line.text);
        struct value value;
        if (described->is_open ? looks_like_text(table, text)
                               : rows_parse_value(described, text, &value, &ignored) &&
                                     (!listed || distribution_index(&values, &value) != MAP_ABSENT))
            fitting++;
    }
    distribution_free(&values);
    return fitting;
}

/* Guesses the field that a list with no header holds: the one that most of its lines fit. */
static int bare_column(void *context, const char *const *lines, size_t count)
{
    struct port_table *table = context;
    const struct generator *generator = table->request->generator;
    const char *named = table->request->field;
    if (named)
        return generator_field(generator, named);
    int best = -1;
    size_t most = count / 2;
    for (size_t field = 0; field < generator->field_count; field++) {
        const size_t fitting = count_fitting(table, field, lines, count);
        if (fitting > most && generator->fields[field].is_open && strlen(lines[0]) > 1)
            return (int)field;
        if (fitting >= most && !generator->fields[field].is_open) {
            best = fitting > most ? (int)field : -1;
            most = fitting;
        }
    }
    return best;
}

static bool choose_fields(struct port_table *table, const char *name, struct error *error)
{
    const struct port_request *request = table->request;
    const size_t field_count = request->generator->field_count;
    const bool *present = table->reader.present;
    bool any = false;
    for (size_t column = 0; column < table->shape.count; column++) {
        table->fields |= column < field_count && present[column] ? FIELD_BIT(column) : 0;
        any = any || present[column];
    }
    table->reader.settled = generator_all_fields(request->generator) |
                            UINT64_C(1) << (field_count + SEED) |
                            UINT64_C(1) << (field_count + DRAWS);
    table->has_seeds = present[field_count + SEED];
    table->has_draws = present[field_count + DRAWS];
    for (size_t at = 0, field; request->ignored && request->ignored[at]; at++) {
        const char *ignored = request->ignored[at];
        if (strcmp(ignored, "seed") == 0)
            table->has_seeds = false;
        else if (strcmp(ignored, "draws") == 0)
            table->has_draws = false;
        else if (generator_need_field(request->generator, ignored, &field, error))
            table->fields &= ~FIELD_BIT(field);
        else
            return BLAME_FLAG(error, "ignore");
        table->reader.settled &= ~(UINT64_C(1) << shape_column(&table->shape, ignored));
    }
    if (request->is_forced)
        table->has_seeds = false;
    if (request->is_forced && any && !table->has_draws)
        return FAIL_FLAG(
            error, "forced",
            "%s: --forced needs the column draws, with the port's own draws as bound:value", name);
    if (!any || table->fields || request->is_forced || (table->has_seeds && table->has_draws))
        return true;
    error_set(error, "no column is a field of %s, such as %s", request->generator->name,
              request->generator->fields[0].name);
    return reader_locate(&table->reader, error);
}

bool port_table_open(struct port_table *table, const struct port_request *request,
                     struct source *source, struct error *error)
{
    static const char *const extras[] = {[SEED] = "seed", [COUNT] = "count", [DRAWS] = "draws"};
    const struct generator *generator = request->generator;
    *table = (struct port_table){.request = request, .values = {.generator = generator}};
    size_t count = 0;
    for (size_t at = 0; at < generator->field_count; at++)
        table->columns[count++] = generator->fields[at].name;
    for (size_t at = 0; at < EXTRAS; at++)
        table->columns[count++] = extras[at];
    for (size_t at = 0; at < generator->option_count; at++)
        table->columns[count++] = generator->options[at].name;
    table->shape =
        (struct table_shape){.columns = table->columns,
                             .count = count,
                             .needs = "a field, nor a value of one field (--field says which)",
                             .context = table,
                             .is_header = is_header,
                             .bare_column = bare_column};
    const char *named = request->field;
    size_t field;
    if (named && !generator_need_field(generator, named, &field, error))
        return BLAME_FLAG(error, "field");
    if (!reader_open(&table->reader, source, &table->shape, error))
        return false;
    return choose_fields(table, source_name(source), error);
}

void port_table_close(struct port_table *table)
{
    reader_close(&table->reader);
    field_values_free(&table->values);
    model_close(table->model);
}

static bool read_options(struct port_table *table, struct error *error)
{
    const struct generator *generator = table->request->generator;
    table->settings = table->request->settings;
    table->has_own_options = false;
    for (size_t at = 0; at < generator->option_count; at++) {
        const char *cell = reader_filled(&table->reader, generator->field_count + EXTRAS + at);
        if (cell && field_values_option_is_missing(&table->values, &table->settings, at, cell))
            continue;
        if (cell && generator->options[at].is_table)
            return FAIL(error, "a port's output cannot name a file; give --%s on the command line",
                        generator->options[at].name);
        if (cell) {
            table->settings.values[at] = cell;
            table->has_own_options = true;
        }
    }
    return true;
}

static bool read_row(struct port_table *table, struct error *error)
{
    const struct generator *generator = table->request->generator;
    const struct reader *reader = &table->reader;
    const size_t extras = generator->field_count;
    bool filled = false;
    if (!read_options(table, error))
        return false;
    for (size_t field = 0; table->fields >> field; field++) {
        if (!(table->fields & FIELD_BIT(field)))
            continue;
        const char *cell = reader->cells[field] ? reader->cells[field] : "";
        filled = filled || *cell;
        const struct cell_text readings = reader_cell(reader, field);
        if (!field_values_read(&table->values, &table->settings, field, &readings,
                               &table->row.values[field], error))
            return false;
        if (!*cell && (generator->fields[field].is_open || generator->field_count == 1) &&
            !reader->cells[field])
            return FAIL(error, "the row stops short of its %s", generator->fields[field].name);
    }
    const char *seed = reader_filled(reader, extras + SEED);
    const char *count = reader_filled(reader, extras + COUNT);
    const char *draws = reader->cells[extras + DRAWS] ? reader->cells[extras + DRAWS] : "";
    table->port = (struct port_row){.line = reader->line,
                                    .fields = table->fields,
                                    .row = &table->row,
                                    .draws = table->has_draws ? draws : NULL,
                                    .is_forced = table->request->is_forced};
    table->count = 1;
    if (reader->present[extras + COUNT] && !count)
        return FAIL(error, "the row's count is empty; write 0 if it never came");
    if (table->has_seeds && !seed)
        return FAIL(error, "the row has no seed");
    const bool has_several_fields = table->fields & (table->fields - 1);
    if (!table->has_seeds && !table->port.is_forced && !filled && has_several_fields)
        return FAIL(error, "the row has none of its fields");
    if (table->has_seeds && !seed_parse(generator, seed, &table->port.seed, error))
        return false;
    return !count || parse_unsigned(count, "count", 0, MOST_COUNT, &table->count, error);
}

/* Whether the table is of one field that the model may leave empty. */
static bool can_be_empty(struct port_table *table)
{
    if (table->knows_of_empty)
        return table->can_be_empty;
    table->knows_of_empty = true;
    const struct grouping grouping = grouping_of(table->fields);
    struct distribution values = distribution_of_width(1);
    struct error ignored;
    table->can_be_empty = grouping.count == 1 && default_model(table) &&
                          exact_by(table->model, &grouping, &values, &ignored) &&
                          distribution_has_empty(&values, 0);
    distribution_free(&values);
    return table->can_be_empty;
}

/* A blank line comes a row late, which does not matter to rows that have no seeds. */
static bool take_blank_line(struct port_table *table)
{
    if (table->blank_lines_taken == table->reader.blank_lines || !can_be_empty(table))
        return false;
    table->blank_lines_taken++;
    table->row.values[grouping_of(table->fields).fields[0]] = TEXT_VALUE("");
    table->settings = table->request->settings;
    table->port =
        (struct port_row){.line = table->reader.line, .fields = table->fields, .row = &table->row};
    table->count = 1;
    return true;
}

enum row_result port_table_next(struct port_table *table, struct error *error)
{
    while (!take_blank_line(table)) {
        if (table->has_ended)
            return ROWS_ENDED;
        const enum row_result result = reader_next(&table->reader, error);
        table->has_ended = result == ROWS_ENDED;
        if (table->has_ended)
            continue; /* blank lines may still be due */
        if (result != ROW_READ)
            return ROWS_FAILED;
        if (table->reader.is_lone_empty && !can_be_empty(table))
            continue;
        return read_row(table, error) || reader_locate(&table->reader, error) ? ROW_READ
                                                                              : ROWS_FAILED;
    }
    return ROW_READ;
}
