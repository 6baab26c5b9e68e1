#include "report/excerpt.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "table/read/json.h"
#include "table/write/table.h"

enum { NUMBER_CELL = 'n', TEXT_CELL = 't' };
enum { DIGITS_IN_A_SENTENCE = 4, LONGEST_DENOMINATOR = 11 };

static bool take_token(struct answer_table *table, const struct json_token *token,
                       struct error *error)
{
    if (token->kind == JSON_OBJECT_END)
        table->rows++;
    if (token->depth != 2)
        return true;
    if (token->kind != JSON_KEY) {
        buffer_printf(&table->cells, "%c%s%c", token->kind == JSON_NUMBER ? NUMBER_CELL : TEXT_CELL,
                      token->kind == JSON_NULL ? "" : token->text, 0);
        return !table->cells.failed || FAIL_MEMORY(error);
    }
    bool added = true;
    if (!table->rows && !map_insert(&table->columns, token->text, strlen(token->text), &added))
        return FAIL_MEMORY(error);
    return added || FAIL(error, "the answer has two columns named '%.60s'", token->text);
}

bool answer_table_read(const char *json, struct answer_table *table, struct error *error)
{
    table->columns = MAP_OF(char);
    struct source *source = source_of_text(json, "the answer", error);
    struct json_reader *reader = source ? json_open(source, error) : NULL;
    struct json_token token = {.kind = JSON_NULL};
    bool ok = reader;
    /* A command prints one table as JSON, and so one array. */
    while (ok && token.kind != JSON_END && token.kind != JSON_ARRAY_END)
        ok = json_next(reader, &token, error) && take_token(table, &token, error);
    if (reader)
        json_close(reader);
    if (source)
        source_close(source);
    return ok && (token.kind == JSON_ARRAY_END || FAIL(error, "this question gives no table"));
}

void answer_table_free(struct answer_table *table)
{
    map_free(&table->columns);
    buffer_free(&table->cells);
}

static struct phrase trimmed(const char *text, size_t length)
{
    struct phrase room = phrase_of("%.*s", (int)length, text);
    return phrase_of("%s", text_trim(room.text));
}

static bool parse_filter(const char *step, struct excerpt *excerpt, struct error *error)
{
    if (excerpt->filter_count == COUNT_OF(excerpt->filters))
        return FAIL(error, "a tag chooses rows at most %zu times", COUNT_OF(excerpt->filters));
    const size_t length = strcspn(step, "=");
    const bool negated = length && step[length - 1] == '!';
    const char *value = step + length + 1;
    excerpt->filters[excerpt->filter_count++] =
        (struct row_filter){.column = trimmed(step, negated ? length - 1 : length),
                            .value = value + strspn(value, " "),
                            .keeps_equal = !negated};
    return true;
}

static bool set_rounding(struct excerpt *excerpt, const char *count, bool digits,
                         struct error *error)
{
    uint64_t places;
    if (excerpt->rounding.kind != ROUND_AS_USUAL)
        return FAIL(error, "this tag says twice how to round");
    if (!parse_unsigned(count, digits ? "the number of digits" : "the number of decimals",
                        digits ? 1 : 0, MOST_DIGITS, &places, error))
        return false;
    excerpt->rounding =
        (struct rounding){digits ? ROUND_TO_DIGITS : ROUND_TO_DECIMALS, (int)places};
    return true;
}

static bool parse_step(const char *step, struct excerpt *excerpt, struct error *error)
{
    const size_t length = strspn(step, "0123456789");
    const char *unit = step + length;
    const bool digits = strcmp(unit, " digits") == 0 || strcmp(unit, " digit") == 0;
    if (digits || strcmp(unit, " decimals") == 0 || strcmp(unit, " decimal") == 0)
        return set_rounding(excerpt, trimmed(step, length).text, digits, error);
    if (strcmp(step, NO_REMARKS) == 0)
        return FAIL(error, "'" NO_REMARKS "' is for a tag on a line of its own, with no other |");
    if (strcmp(step, "percent") == 0) {
        excerpt->percent = true;
    } else if (strchr(step, '=')) {
        return parse_filter(step, excerpt, error);
    } else if (excerpt->columns || excerpt->counts_rows) {
        return FAIL(error, "this tag has said what to show already, so '%.60s' is one too many",
                    step);
    } else if (strcmp(step, "rows") == 0) {
        excerpt->counts_rows = true;
    } else {
        excerpt->columns = step;
    }
    return true;
}

bool excerpt_parse(const char *const *steps, struct excerpt *excerpt, struct error *error)
{
    *excerpt = (struct excerpt){0};
    for (; *steps; steps++)
        if (!parse_step(*steps, excerpt, error))
            return false;
    return !excerpt->percent || !(excerpt_is_table(excerpt) || excerpt->counts_rows) ||
           FAIL(error, "'percent' is for the figure of one column");
}

bool excerpt_take_rounding(struct excerpt *excerpt, const char **words, struct error *error)
{
    if (strcmp(words[0], "exact") != 0)
        return true;
    const char **const first = words + 1;
    const char **kept = words;
    for (; *words; words++) {
        const size_t length = strcspn(*words, "=");
        const struct phrase flag = phrase_of("%.*s", (int)length, *words);
        const char *count = (*words)[length] ? *words + length + 1 : words[1];
        if (!count ||
            (strcmp(flag.text, "--digits") != 0 && strcmp(flag.text, "--decimals") != 0)) {
            *kept++ = *words;
            continue;
        }
        if (!set_rounding(excerpt, count, strcmp(flag.text, "--digits") == 0, error))
            return false;
        if (!(*words)[length])
            words++;
    }
    *kept = NULL;
    /* With digits named, exact never prints 1 for a chance that is just under it. */
    memmove(first + ADDED_WORDS, first, (size_t)(kept - first + 1) * sizeof *first);
    first[0] = "--digits";
    first[1] = "17";
    return true;
}

bool excerpt_is_table(const struct excerpt *excerpt)
{
    return excerpt->columns && strchr(excerpt->columns, ',');
}

static bool find_column(const struct answer_table *table, const char *name, size_t *index,
                        struct error *error)
{
    struct buffer names = {0};
    for (*index = 0; *index < table->columns.count; ++*index)
        if (text_same_name(map_key(&table->columns, *index), name))
            return true;
    for (size_t at = 0; at < table->columns.count; at++)
        buffer_add_item(&names, ", ", map_key(&table->columns, at));
    error_set(error, "the answer has no column '%.60s'; after a | name one of %s", name,
              buffer_text(&names));
    buffer_free(&names);
    return false;
}

/* Goes through the rows that an excerpt keeps. */
struct row_cursor {
    const struct excerpt *excerpt;
    const struct answer_table *table;
    size_t filtered[COUNT_OF(((struct excerpt *)0)->filters)];
    size_t offset;
    const char *cells[MAX_COLUMNS]; /* each starts with its kind */
};

static bool start_rows(struct row_cursor *cursor, const struct excerpt *excerpt,
                       const struct answer_table *table, struct error *error)
{
    assert(table->columns.count <= MAX_COLUMNS);
    *cursor = (struct row_cursor){.excerpt = excerpt, .table = table};
    for (size_t at = 0; table->rows && at < excerpt->filter_count; at++)
        if (!find_column(table, excerpt->filters[at].column.text, &cursor->filtered[at], error))
            return false;
    return true;
}

static bool next_row(struct row_cursor *cursor)
{
    const struct answer_table *table = cursor->table;
    while (cursor->offset < table->cells.length) {
        for (size_t at = 0; at < table->columns.count; at++) {
            cursor->cells[at] = table->cells.bytes + cursor->offset;
            cursor->offset += strlen(cursor->cells[at]) + 1;
        }
        bool kept = true;
        for (size_t at = 0; kept && at < cursor->excerpt->filter_count; at++) {
            const struct row_filter *filter = &cursor->excerpt->filters[at];
            const char *cell = cursor->cells[cursor->filtered[at]];
            assert(cell);
            kept = (strcmp(cell + 1, filter->value) == 0) == filter->keeps_equal;
        }
        if (kept)
            return true;
    }
    return false;
}

void excerpt_doubt(const struct excerpt *excerpt, const struct answer_table *table,
                   struct buffer *warnings)
{
    for (size_t at = 0; at < excerpt->filter_count; at++) {
        const struct row_filter *filter = &excerpt->filters[at];
        const struct excerpt alone = {.filters = {{filter->column, filter->value, true}},
                                      .filter_count = 1};
        struct row_cursor cursor;
        struct error ignored;
        if (start_rows(&cursor, &alone, table, &ignored) && !next_row(&cursor))
            buffer_printf(warnings, "No row's %s is '%.60s'.\n", filter->column.text,
                          filter->value);
    }
}

static bool holds_chances(const char *column)
{
    static const char *const names[] = {"probability", "at_least", "at_most", "chance", "observed"};
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (strcmp(column, names[at]) == 0)
            return true;
    return false;
}

/* The text of a row's cell, which is empty if there is no such column. */
static const char *text_under(const struct row_cursor *row, const char *column)
{
    const size_t place = map_index(&row->table->columns, column, strlen(column));
    return place == MAP_ABSENT ? "" : row->cells[place] + 1;
}

/* Reads "-12.5e-400", which no double holds. */
static void read_decimal(const char *text, mpq_ptr number)
{
    long exponent = 0;
    bool after_point = false;
    mpq_set_ui(number, 0, 1);
    const char *at = text;
    for (; *at && *at != 'e'; at++) {
        after_point = after_point || *at == '.';
        if (!isdigit((unsigned char)*at))
            continue;
        mpz_mul_ui(mpq_numref(number), mpq_numref(number), 10);
        mpz_add_ui(mpq_numref(number), mpq_numref(number), (unsigned)(*at - '0'));
        if (after_point)
            exponent--;
    }
    if (*at)
        exponent += strtol(at + 1, NULL, 10);
    mpz_ui_pow_ui(mpq_denref(number), 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(number), mpq_numref(number), mpq_denref(number));
        mpz_set_ui(mpq_denref(number), 1);
    }
    mpq_canonicalize(number);
    if (*text == '-')
        mpq_neg(number, number);
}

static struct phrase number_under(const struct row_cursor *row, const char *column)
{
    const char *text = text_under(row, column);
    if (strcmp(column, "seed") == 0)
        return phrase_of("%s", text);
    struct rounding rounding = row->excerpt->rounding;
    if (rounding.kind == ROUND_AS_USUAL)
        rounding = (struct rounding){ROUND_TO_DIGITS, DIGITS_IN_A_SENTENCE};
    const bool percent = row->excerpt->percent || holds_chances(column);
    if (!percent && rounding.kind == ROUND_TO_DIGITS && !strpbrk(text, ".e"))
        rounding = (struct rounding){ROUND_TO_DECIMALS, 0};
    mpq_t number;
    mpq_init(number);
    /* The fraction tells a chance of almost 1 from 1. */
    if (strcmp(column, "probability") != 0 ||
        mpq_set_str(number, text_under(row, "fraction"), 10) != 0)
        read_decimal(text, number);
    const struct phrase figure =
        (percent ? chance_for_people : number_for_people)(number, rounding);
    mpq_clear(number);
    return figure;
}

static bool is_estimate(const struct row_cursor *row, const char *column)
{
    static const char *const exact_anyway[] = {"samples", "low", "high"};
    for (size_t at = 0; at < COUNT_OF(exact_anyway); at++)
        if (strcmp(column, exact_anyway[at]) == 0)
            return false;
    return strtod(text_under(row, "samples"), NULL) > 0;
}

/* Unless a column was named, a chance comes with its fraction, if that is short. */
static void add_number(const struct row_cursor *row, const char *column, struct buffer *figure)
{
    const char *fraction = text_under(row, "fraction");
    const char *slash = strchr(fraction, '/');
    const struct phrase number = number_under(row, column);
    if (is_estimate(row, column))
        buffer_printf(figure, "about %s", number.text);
    else if (!row->excerpt->columns && !row->excerpt->percent && slash &&
             strlen(slash + 1) <= LONGEST_DENOMINATOR)
        buffer_printf(figure, "%s (%s)", fraction, number.text);
    else
        buffer_add_text(figure, number.text);
}

bool excerpt_figure(const struct excerpt *excerpt, const struct answer_table *table,
                    struct buffer *figure, struct error *error)
{
    struct row_cursor cursor;
    if (!start_rows(&cursor, excerpt, table, error))
        return false;
    struct row_cursor first = cursor;
    size_t rows = 0;
    while (next_row(&cursor))
        rows++;
    if (excerpt->counts_rows) {
        buffer_add_text(figure, with_commas(rows).text);
        return true;
    }
    if (!rows)
        return FAIL(error, "a figure needs one row of the answer, and there is none%s",
                    table->rows ? " with that value" : "");
    if (rows > 1)
        return FAIL(error,
                    "a figure needs one row of the answer, and there are %zu; choose one with "
                    "| COLUMN = VALUE, or give a whole table a line of its own",
                    rows);
    size_t column;
    if (!find_column(table, excerpt->columns ? excerpt->columns : "probability", &column, error))
        return false;
    next_row(&first);
    const char *name = map_key(&table->columns, column);
    const char *cell = first.cells[column];
    assert(cell);
    if (!cell[1])
        return FAIL(error, "the answer's %s is empty", name);
    if (*cell != NUMBER_CELL && (excerpt->percent || excerpt->rounding.kind != ROUND_AS_USUAL))
        return FAIL(error, "the answer's %s is text, which cannot be rounded", name);
    if (*cell != NUMBER_CELL)
        buffer_add_text(figure, cell + 1);
    else
        add_number(&first, name, figure);
    return true;
}

bool excerpt_table(const struct excerpt *excerpt, const struct answer_table *table,
                   struct output *out, struct error *error)
{
    struct row_cursor cursor;
    size_t columns[MAX_COLUMNS];
    size_t count = 0;
    for (const char *name = excerpt->columns; table->rows; name += strcspn(name, ",") + 1) {
        const size_t length = strcspn(name, ",");
        if (count == MAX_COLUMNS)
            return FAIL(error, "a table has at most %d columns", MAX_COLUMNS);
        if (!find_column(table, trimmed(name, length).text, &columns[count++], error))
            return false;
        if (!name[length])
            break;
    }
    if (!start_rows(&cursor, excerpt, table, error))
        return false;
    if (!next_row(&cursor)) {
        output_remark(out, "None.");
        return true;
    }
    bool has_estimates = false;
    for (size_t at = 0; at < count; at++)
        table_column(out, map_key(&table->columns, columns[at]));
    do {
        for (size_t at = 0; at < count; at++) {
            const char *name = map_key(&table->columns, columns[at]);
            const char *cell = cursor.cells[columns[at]];
            assert(cell);
            has_estimates = has_estimates || (*cell == NUMBER_CELL && is_estimate(&cursor, name));
            if (*cell == NUMBER_CELL)
                table_digits(out, number_under(&cursor, name).text);
            else
                table_text(out, cell + 1);
        }
    } while (next_row(&cursor));
    table_end(out);
    if (has_estimates)
        output_remark(out, "Some of these figures are estimates from samples.");
    return true;
}
