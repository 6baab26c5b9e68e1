#include "analysis/odds/census/census_parts.h"

#include "analysis/rows/field_values.h"
#include "base/integer.h"
#include "gen/engine/model.h"
#include "gen/registry.h"
#include "table/read/reader.h"
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

const char *census_count_column(const struct generator *generator, const struct grouping *grouping)
{
    const int field = generator_field(generator, "count");
    return field >= 0 && (grouping_fields(grouping) & FIELD_BIT(field)) ? "census_count" : "count";
}

/* Stands for a text that is too long to repeat in every row. */
static struct phrase checksum(const char *text)
{
    return phrase_of("crc:%08" PRIx32, registry_checksum(text));
}

static void add_option(const struct option_spec *option, const char *value, struct buffer *text)
{
    /* 1000 and 1e3 are one value. */
    struct phrase plain;
    int64_t number;
    if (parse_signed(value, option->name, INT64_MIN, INT64_MAX, &number, &(struct error){0})) {
        plain = phrase_of("%" PRId64, number);
        value = plain.text;
    }
    if (option->fallback && strcmp(value, option->fallback) == 0)
        return;
    buffer_printf(text, " --%s ", option->name);
    shell_quote(text, option->is_table ? checksum(value).text : value);
}

void census_subject(const struct model *model, struct buffer *text)
{
    const struct generator *generator = model->generator;
    /* A model's file may have another name on the machine that counted another part. */
    if (generator->source)
        buffer_printf(text, "model %s", checksum(generator->source).text);
    else
        buffer_add_text(text, generator->name);
    /* The version stands for --rules, which has several spellings for one. */
    const int rules = generator->rule_sets ? generator_option(generator, "rules") : -1;
    for (size_t at = 0; at < generator->option_count; at++)
        if ((int)at != rules)
            add_option(&generator->options[at], model->settings.values[at], text);
    if (rules >= 0)
        buffer_printf(text, " (%s)", model->version);
}

/* These follow the grouped fields. */
enum { COLUMN_COUNT, COLUMN_OF, COLUMN_SEEDS, EXTRA_COLUMNS };

struct part_reading {
    struct census_counts *census;
    const char *subject;
    struct reader reader;
    struct field_values values;
    /* The total count for each text in the column of seeds, since a file may be several parts. */
    struct distribution totals;
};

static bool add_row(struct part_reading *part, struct error *error)
{
    struct census_counts *census = part->census;
    const struct reader *reader = &part->reader;
    const size_t width = census->grouping.count;
    for (size_t at = 0; at <= width + COLUMN_COUNT; at++)
        if (!reader->cells[at])
            return FAIL(error, "it has no %s", reader->shape->columns[at]);
    const char *subject = reader_filled(reader, width + COLUMN_OF);
    if (subject && strcmp(subject, part->subject) != 0)
        return FAIL(error,
                    "this part is a census of %.200s, but the sum is of %.200s; give the options "
                    "that made the parts",
                    subject, part->subject);
    struct value values[MAX_FIELDS];
    for (size_t at = 0; at < width; at++) {
        const struct cell_text cell = reader_cell(reader, at);
        if (!field_values_read(&part->values, &census->model->settings, census->grouping.fields[at],
                               &cell, &values[at], error))
            return false;
    }
    const char *seeds = subject ? reader_filled(reader, width + COLUMN_SEEDS) : NULL;
    uint64_t count;
    if (!parse_unsigned(reader->cells[width + COLUMN_COUNT], "count", 0,
                        INT64_MAX - census->counts.total, &count, error))
        return false;
    return distribution_add_count(&census->counts, values, count, error) &&
           distribution_add_count(&part->totals, &TEXT_VALUE(seeds ? seeds : ""), count, error);
}

static bool read_rows(struct part_reading *part, const char *path, struct error *error)
{
    const struct generator *generator = part->census->model->generator;
    const struct grouping *grouping = &part->census->grouping;
    const char *columns[MAX_FIELDS + EXTRA_COLUMNS];
    for (size_t at = 0; at < grouping->count; at++)
        columns[at] = generator->fields[grouping->fields[at]].name;
    columns[grouping->count + COLUMN_COUNT] = census_count_column(generator, grouping);
    columns[grouping->count + COLUMN_OF] = CENSUS_OF_COLUMN;
    columns[grouping->count + COLUMN_SEEDS] = CENSUS_SEEDS_COLUMN;
    const struct table_shape shape = {.columns = columns,
                                      .count = grouping->count + EXTRA_COLUMNS,
                                      .needs = "the --by fields and count"};
    struct source *source = source_open(path, error);
    if (!source)
        return false;
    part->values = (struct field_values){.generator = generator};
    enum row_result result = ROWS_FAILED;
    bool ok = reader_open(&part->reader, source, &shape, error);
    while (ok && (result = reader_next(&part->reader, error)) == ROW_READ)
        ok = add_row(part, error) || reader_locate(&part->reader, error);
    reader_close(&part->reader);
    field_values_free(&part->values);
    source_close(source);
    if (!ok || result != ROWS_ENDED)
        return false;
    return part->totals.total > 0 || FAIL(error, "%s holds no counts", path);
}

/* Each seed gives one row, so a part that is cut short or pasted twice shows. */
static bool add_seeds(struct census_counts *census, const char *seeds, uint64_t counted,
                      struct error *error)
{
    const uint64_t before = seed_list_size(&census->seeds);
    if (!seed_list_add_text(&census->seeds, census->model->generator, seeds, error))
        return false;
    const uint64_t due = seed_list_size(&census->seeds) - before;
    return counted == due || FAIL(error,
                                  "its counts add up to %s, but its seeds (%.80s) are %s; rows are "
                                  "missing or repeated",
                                  with_commas(counted).text, seeds, with_commas(due).text);
}

static bool add_part(struct census_counts *census, const char *subject, const char *path,
                     struct output *out, struct error *error)
{
    struct part_reading part = {
        .census = census, .subject = subject, .totals = distribution_of_width(1)};
    bool ok = read_rows(&part, path, error);
    for (size_t at = 0; ok && at < distribution_size(&part.totals); at++) {
        const struct cell *total = distribution_at(&part.totals, at);
        if (*total->values[0].text) {
            ok = add_seeds(census, total->values[0].text, total->count, error) ||
                 FAIL_IN(error, "%s", path);
        } else {
            census->seeds_unknown = true;
            output_warn(out,
                        "warning: %s does not say which options and seeds it counted, so a "
                        "mismatch or an overlap would go unseen",
                        path);
        }
    }
    distribution_free(&part.totals);
    return ok;
}

/* A file that is given twice is refused even if it does not name its seeds. */
static bool check_not_repeated(const char *const *paths, size_t index, struct error *error)
{
    struct stat file;
    struct stat earlier;
    if (stat(paths[index], &file) != 0 || !S_ISREG(file.st_mode))
        return true;
    for (size_t at = 0; at < index; at++)
        if (stat(paths[at], &earlier) == 0 && earlier.st_dev == file.st_dev &&
            earlier.st_ino == file.st_ino)
            return FAIL(error, "the parts overlap: %s is given twice", paths[index]);
    return true;
}

bool census_add_parts(struct census_counts *census, const char *const *paths, struct output *out,
                      struct error *error)
{
    struct buffer subject = {0};
    census_subject(census->model, &subject);
    bool ok = !subject.failed || FAIL_MEMORY(error);
    for (size_t at = 0; ok && paths[at]; at++)
        ok = check_not_repeated(paths, at, error) &&
             add_part(census, buffer_text(&subject), paths[at], out, error);
    buffer_free(&subject);
    return ok;
}
