/* Writes random expressions, and compares our results, which are worked out in fractions, with
 * SQLite's own. The numbers are small and their denominators are powers of 2, so its doubles are
 * exact too. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/odds/sql/expression.h"
#include "analysis/odds/sql/sql_fractions.h"
#include "gen/engine/fair_dice.h"
#include "tests/support/support.h"

enum { EXPRESSIONS = 1500, DEPTH = 3 };

static const struct field fields[] = {{"n", "n"},
                                      {"big", "big"},
                                      {"word", "word", .is_text = true},
                                      {"any", "any", .is_untyped = true}};
static const struct generator schema = {
    .name = "test", .fields = fields, .field_count = COUNT_OF(fields)};

static const char *const leaves[] = {"n",
                                     "n",
                                     "any",
                                     "any",
                                     "word",
                                     "0",
                                     "2",
                                     "-3",
                                     "7",
                                     "0.5",
                                     "-1.25",
                                     "2.0",
                                     "1e1",
                                     "NULL",
                                     "'4'",
                                     "'miss'",
                                     "'2nd'",
                                     "'1.5 kg'",
                                     "0x10",
                                     "(big = 1152921504606846977)",
                                     "(big + n - big)"};

/* $ is an expression. */
static const char *const forms[] = {"$ + $",
                                    "$ - $",
                                    "$ * $",
                                    "($ + $) * $",
                                    "$ - ($ - $)",
                                    "($) / 2",
                                    "($) / -4.0",
                                    "($) / 0",
                                    "($) % 3",
                                    "-($)",
                                    "abs($)",
                                    "mod($, 3)",
                                    "mod($, 0.75)",
                                    "pow($, 2)",
                                    "sqrt(pow($, 2))",
                                    "round($)",
                                    "floor($)",
                                    "ceil($)",
                                    "min($, $)",
                                    "max($, $)",
                                    "($ < $)",
                                    "($ = $)",
                                    "($ >= $ OR $)",
                                    "(NOT $)",
                                    "($ BETWEEN $ AND $)",
                                    "($ IN ($, 2))",
                                    "($ IS NULL)",
                                    "coalesce($, $)",
                                    "iif($, $, $)",
                                    "CAST($ AS INTEGER)",
                                    "sign($)",
                                    "(($) & 5)",
                                    "CASE WHEN $ THEN $ ELSE $ END"};

static void write_expression(struct pcg32 *chance, int depth, struct buffer *text)
{
    if (!depth || pcg32_below(chance, 5) == 0) {
        buffer_add_text(text, leaves[pcg32_below(chance, COUNT_OF(leaves))]);
        return;
    }
    for (const char *at = forms[pcg32_below(chance, COUNT_OF(forms))]; *at; at++) {
        if (*at == '$')
            write_expression(chance, depth - 1, text);
        else
            buffer_add_char(text, *at);
    }
}

static sqlite3_stmt *ask_sqlite(sqlite3 *database, const char *sql, const struct row *row)
{
    const struct value *values = row->values;
    char *query = sqlite3_mprintf(
        "SELECT %s FROM (SELECT CAST(%lld AS INTEGER) AS n, CAST(%lld AS INTEGER) AS big, "
        "CAST(%Q AS TEXT) AS word, CAST(coalesce(%Q, %lld) AS %s) AS any)",
        sql, (long long)values[0].number, (long long)values[1].number, values[2].text,
        values[3].text, (long long)values[3].number, values[3].text ? "TEXT" : "INTEGER");
    sqlite3_stmt *statement;
    REQUIRE(sqlite3_prepare_v2(database, query, -1, &statement, NULL) == SQLITE_OK);
    REQUIRE(sqlite3_step(statement) == SQLITE_ROW);
    sqlite3_free(query);
    return statement;
}

static bool agrees(sqlite3_stmt *theirs, struct value ours)
{
    const int type = sqlite3_column_type(theirs, 0);
    if (type == SQLITE_NULL || type == SQLITE_TEXT)
        return ours.text &&
               strcmp(ours.text,
                      type == SQLITE_TEXT ? (const char *)sqlite3_column_text(theirs, 0) : "") == 0;
    if (type == SQLITE_INTEGER)
        return !ours.text && ours.number == sqlite3_column_int64(theirs, 0);
    mpq_t number;
    mpq_init(number);
    fraction_set_integer(number, ours.number);
    const double expected = sqlite3_column_double(theirs, 0);
    const bool is_same = (!ours.text || fraction_from_text(ours.text, number)) &&
                         fabs(mpq_get_d(number) - expected) <= 1e-14 * fabs(expected);
    mpq_clear(number);
    return is_same;
}

static void fractions_give_what_sqlite_gives(void **state)
{
    (void)state;
    const int64_t big = (INT64_C(1) << 60) + 1;
    const struct row rows[] = {
        {{NUMBER_VALUE(5), NUMBER_VALUE(big), TEXT_VALUE("axe"), NUMBER_VALUE(9)}},
        {{NUMBER_VALUE(-7), NUMBER_VALUE(big + 1), TEXT_VALUE("12"), TEXT_VALUE("miss")}},
        {{NUMBER_VALUE(0), NUMBER_VALUE(-big), TEXT_VALUE("-2.5"), TEXT_VALUE("3")}}};
    sqlite3 *database;
    REQUIRE(sqlite3_open(":memory:", &database) == SQLITE_OK);
    struct pcg32 chance = pcg32_seeded(1, 1);
    struct buffer text = {0};
    for (size_t done = 0; done < EXPRESSIONS; done++) {
        struct error error;
        buffer_clear(&text);
        write_expression(&chance, 1 + (int)(done % DEPTH), &text);
        const char *sql = buffer_text(&text);
        struct expression *expression = expression_compile(&schema, sql, false, &error);
        if (!expression)
            give_up(error.message, __FILE__, __LINE__);
        for (size_t at = 0; at < COUNT_OF(rows); at++) {
            struct value ours;
            struct phrase room;
            REQUIRE(expression_evaluate(expression, &rows[at], &ours, &error));
            sqlite3_stmt *theirs = ask_sqlite(database, sql, &rows[at]);
            if (!agrees(theirs, ours))
                fail_msg("in row %zu, %s is %s, and %s in SQLite", at, sql,
                         value_label(ours, &room), (const char *)sqlite3_column_text(theirs, 0));
            sqlite3_finalize(theirs);
        }
        expression_free(expression);
    }
    buffer_free(&text);
    sqlite3_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fractions_give_what_sqlite_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
