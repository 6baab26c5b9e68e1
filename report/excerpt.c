#include "report/excerpt.h"

#include <string.h>

#include "base/integer.h"
#include "table/write/table.h"

enum { DIGITS_IN_A_SENTENCE = 4, LONGEST_DENOMINATOR = 11 };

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

bool excerpt_take_rounding(struct excerpt *excerpt, const struct kept_table *table,
                           struct error *error)
{
    if (table->rounding.kind == ROUND_AS_USUAL)
        return true;
    if (excerpt->rounding.kind != ROUND_AS_USUAL)
        return FAIL(error, "this tag says twice how to round");
    excerpt->rounding = table->rounding;
    return true;
}

bool excerpt_is_table(const struct excerpt *excerpt)
{
    return excerpt->columns && strchr(excerpt->columns, ',');
}

static bool find_column(const struct kept_table *table, const char *name, size_t *index,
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

/* A cell as a program would get it, which is what a tag names to choose a row. */
static struct spelling spell(const struct entry *cell, struct buffer *room)
{
    return entry_spell(cell, &(struct table_style){0}, false, room);
}

/* Goes through the rows that an excerpt keeps. */
struct row_cursor {
    const struct excerpt *excerpt;
    const struct kept_table *table;
    size_t filtered[COUNT_OF(((struct excerpt *)0)->filters)];
    size_t next;
    const struct entry *cells; /* of the row in hand */
};

static bool start_rows(struct row_cursor *cursor, const struct excerpt *excerpt,
                       const struct kept_table *table, struct error *error)
{
    *cursor = (struct row_cursor){.excerpt = excerpt, .table = table};
    if (table->columns.count != table->width)
        return FAIL(error, "the answer has two columns of one name");
    for (size_t at = 0; table->cell_count && at < excerpt->filter_count; at++)
        if (!find_column(table, excerpt->filters[at].column.text, &cursor->filtered[at], error))
            return false;
    return true;
}

static bool next_row(struct row_cursor *cursor)
{
    struct buffer room = {0};
    bool kept = false;
    while (!kept && cursor->next < cursor->table->cell_count) {
        cursor->cells = &cursor->table->cells[cursor->next];
        cursor->next += cursor->table->width;
        kept = true;
        for (size_t at = 0; kept && at < cursor->excerpt->filter_count; at++) {
            const struct row_filter *filter = &cursor->excerpt->filters[at];
            const char *text = spell(&cursor->cells[cursor->filtered[at]], &room).text;
            kept = (strcmp(text, filter->value) == 0) == filter->keeps_equal;
        }
    }
    buffer_free(&room);
    return kept;
}

void excerpt_doubt(const struct excerpt *excerpt, const struct kept_table *table,
                   struct output *out)
{
    for (size_t at = 0; at < excerpt->filter_count; at++) {
        const struct row_filter *filter = &excerpt->filters[at];
        const struct excerpt alone = {.filters = {{filter->column, filter->value, true}},
                                      .filter_count = 1};
        struct row_cursor cursor;
        struct error ignored;
        if (start_rows(&cursor, &alone, table, &ignored) && !next_row(&cursor))
            output_warn(out, "No row's %s is '%.60s'.", filter->column.text, filter->value);
    }
}

/* Templates have these columns as percentages, and any other chance only if they ask. */
static bool holds_chances(const char *column)
{
    static const char *const names[] = {"probability", "at_least", "at_most", "chance", "observed"};
    for (size_t at = 0; at < COUNT_OF(names); at++)
        if (strcmp(column, names[at]) == 0)
            return true;
    return false;
}

/* It is empty if there is no such column. */
static const struct entry *cell_under(const struct row_cursor *row, const char *column)
{
    static const struct entry none = {ENTRY_EMPTY};
    const size_t place = map_index(&row->table->columns, column, strlen(column));
    return place == MAP_ABSENT ? &none : &row->cells[place];
}

static struct phrase number_under(const struct row_cursor *row, const char *column)
{
    struct rounding rounding = row->excerpt->rounding;
    if (rounding.kind == ROUND_AS_USUAL)
        rounding = (struct rounding){ROUND_TO_DIGITS, DIGITS_IN_A_SENTENCE};
    mpq_t number;
    mpq_init(number);
    /* A chance that is only a double cannot tell almost 1 from 1, as its fraction can. */
    const struct entry *fraction = cell_under(row, "fraction");
    if (strcmp(column, "probability") == 0 && fraction->exact)
        mpq_set(number, fraction->exact);
    else if (strcmp(column, "probability") != 0 || !fraction->value.text ||
             !fraction_from_text(fraction->value.text, number))
        entry_number(cell_under(row, column), number);
    const bool percent = row->excerpt->percent || holds_chances(column);
    const bool is_whole = mpz_cmp_ui(mpq_denref(number), 1) == 0 &&
                          mpz_sizeinbase(mpq_numref(number), 10) <= MOST_DIGITS;
    if (!percent && rounding.kind == ROUND_TO_DIGITS && is_whole)
        rounding = (struct rounding){ROUND_TO_DECIMALS, 0};
    struct phrase figure = (percent ? chance_for_people : number_for_people)(number, rounding);
    if (strcmp(column, "seed") == 0)
        figure = number_for_programs(number, (struct rounding){ROUND_TO_DECIMALS, 0}, false);
    mpq_clear(number);
    return figure;
}

static bool is_estimate(const struct row_cursor *row, const char *column)
{
    static const char *const exact_anyway[] = {"samples", "low", "high"};
    for (size_t at = 0; at < COUNT_OF(exact_anyway); at++)
        if (strcmp(column, exact_anyway[at]) == 0)
            return false;
    return cell_under(row, "samples")->value.number > 0;
}

/* Unless a column was named, a chance comes with its fraction, if that is short. */
static void add_number(const struct row_cursor *row, const char *column, struct buffer *figure)
{
    struct buffer room = {0};
    const char *fraction = spell(cell_under(row, "fraction"), &room).text;
    const char *slash = strchr(fraction, '/');
    const struct phrase number = number_under(row, column);
    if (is_estimate(row, column))
        buffer_printf(figure, "about %s", number.text);
    else if (!row->excerpt->columns && !row->excerpt->percent && slash &&
             strlen(slash + 1) <= LONGEST_DENOMINATOR)
        buffer_printf(figure, "%s (%s)", fraction, number.text);
    else
        buffer_add_text(figure, number.text);
    buffer_free(&room);
}

static bool add_cell(const struct row_cursor *row, const char *column, struct buffer *figure,
                     struct error *error)
{
    const struct excerpt *excerpt = row->excerpt;
    struct buffer room = {0};
    const struct spelling cell = spell(cell_under(row, column), &room);
    bool ok = true;
    if (!*cell.text)
        ok = FAIL(error, "the answer's %s is empty", column);
    else if (cell.kind == SPELT_NUMBER)
        add_number(row, column, figure);
    else if (excerpt->percent || excerpt->rounding.kind != ROUND_AS_USUAL)
        ok = FAIL(error, "the answer's %s is text, which cannot be rounded", column);
    else
        buffer_add_text(figure, cell.text);
    buffer_free(&room);
    return ok;
}

bool excerpt_figure(const struct excerpt *excerpt, const struct kept_table *table,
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
                    table->cell_count ? " with that value" : "");
    if (rows > 1)
        return FAIL(error,
                    "a figure needs one row of the answer, and there are %zu; choose one with "
                    "| COLUMN = VALUE, or give a whole table a line of its own",
                    rows);
    size_t column;
    if (!find_column(table, excerpt->columns ? excerpt->columns : "probability", &column, error))
        return false;
    next_row(&first);
    return add_cell(&first, map_key(&table->columns, column), figure, error);
}

bool excerpt_table(const struct excerpt *excerpt, const struct kept_table *table,
                   struct output *out, struct error *error)
{
    struct row_cursor cursor;
    size_t columns[MAX_COLUMNS];
    size_t count = 0;
    for (const char *name = excerpt->columns; table->cell_count; name += strcspn(name, ",") + 1) {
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
    struct buffer room = {0};
    table_begin(out, "excerpt");
    for (size_t at = 0; at < count; at++)
        table_column(out, map_key(&table->columns, columns[at]));
    do {
        for (size_t at = 0; at < count; at++) {
            const char *name = map_key(&table->columns, columns[at]);
            const struct spelling cell = spell(&cursor.cells[columns[at]], &room);
            if (cell.kind == SPELT_NUMBER) {
                has_estimates = has_estimates || is_estimate(&cursor, name);
                table_digits(out, number_under(&cursor, name).text);
            } else {
                table_text(out, cell.text);
            }
        }
    } while (next_row(&cursor));
    table_end(out);
    buffer_free(&room);
    if (has_estimates)
        output_remark(out, "Some of these figures are estimates from samples.");
    return true;
}
