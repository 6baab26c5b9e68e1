#include <string.h>

#include <sqlite3.h>

#include "analysis/odds/sql/expression.h"
#include "analysis/odds/sql/sql_lint.h"
#include "tests/support/support.h"

static const struct field fields[] = {{.name = "a"}, {.name = "b"}, {.name = "t", .is_text = true}};
static const struct generator schema = {
    .name = "toy", .fields = fields, .field_count = COUNT_OF(fields)};

static struct expression *compiled(const char *sql, bool is_condition)
{
    struct error error;
    struct expression *expression = expression_compile(&schema, sql, is_condition, &error);
    if (!expression)
        give_up(error.message, __FILE__, __LINE__);
    return expression;
}

/* The value where a is 3, b is 7 and t is 'x', with a ~ in front if it was rounded. */
static struct phrase value_of(const char *sql)
{
    const struct row row = {.values = {NUMBER_VALUE(3), NUMBER_VALUE(7), TEXT_VALUE("x")}};
    struct expression *expression = compiled(sql, false);
    struct value value;
    struct phrase room;
    REQUIRE(expression_evaluate(expression, &row, &value, &(struct error){0}));
    const struct phrase text =
        phrase_of("%s%s", expression_has_rounded(expression) ? "~" : "", value_text(value, &room));
    expression_free(expression);
    return text;
}

static void arithmetic_is_exact_or_says_that_it_is_not(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"1.0/a", "1/3"},
                                           {"-1.0/a", "-1/3"},
                                           {"1.0/a * 3", "1"},
                                           {"a * 0.1 = 0.3", "1"},
                                           {"0.1 + 0.2 > 0.3", "0"},
                                           {"a / 4.0", "0.75"},
                                           {"b / a", "2"},
                                           {"-b / a", "-2"},
                                           {"b / a * 1.0", "2"},
                                           {"a / 0", ""},
                                           {"a + NULL", ""},
                                           {"CAST(a AS REAL) / b", "3/7"},
                                           {"abs(-1.0/b) + max(1.0/a, .3)", "10/21"},
                                           {"CASE WHEN a > 1 THEN 1e-1/a ELSE 0 END", "1/30"},
                                           {"pow(2.0/a, -2)", "2.25"},
                                           {"sqrt(a * a / 49.0)", "3/7"},
                                           {"round(2.675, 2)", "2.68"},
                                           {"round(-b / 2.0)", "-4"},
                                           {"mod(0.7, 0.1)", "0"},
                                           {"floor(0.1 * a * 10)", "3"},
                                           {"'3' + a", "6"},
                                           {"t + 1", "1"},
                                           {"pow(0, -1) > 1", "~1"},
                                           {"sqrt(-1)", ""},
                                           {"sqrt(2)", "~1.4142135623731"},
                                           {"ln(a) > 1", "~1"},
                                           {"1 + 1e-30 > 1", "~0"},
                                           {"1.0/a + 1e-30 > 1.0/a", "~0"},
                                           {"9223372036854775807 + a > 0", "~1"},
                                           {"1e999 > a", "~1"},
                                           {"pow(1e300, 30) > 1", "~1"},
                                           {"pow(a, 1e300) > 1", "~1"}};
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        if (strcmp(value_of(cases[at][0]).text, cases[at][1]) != 0)
            fail_msg("%s gives %s", cases[at][0], value_of(cases[at][0]).text);
    struct buffer sum = {0};
    for (int term = 0; term < 300; term++)
        buffer_add_item(&sum, "+", "0.1");
    assert_string_equal(value_of(buffer_text(&sum)).text, "30");
    buffer_free(&sum);
    assert_null(
        expression_compile(&schema, "exact_arithmetic(1, '++++')", false, &(struct error){0}));
}

static void add_random_sql(struct pcg32 *chance, int depth, struct buffer *sql)
{
    static const char *const leaves[] = {"a",  "b", "\"a\"", "fields.b", "2",
                                         "-5", "0", "NULL",  "0x1e",     "'4'"};
    static const char *const forms[] = {"@ + @",
                                        "@ - @",
                                        "@*@",
                                        "@ / @",
                                        "@ % @",
                                        "@ < @",
                                        "@>=@",
                                        "@ = @",
                                        "@ != @",
                                        "@ & @",
                                        "@ >> 1",
                                        "@ AND @",
                                        "@ or @",
                                        "NOT @",
                                        "- @",
                                        "~@",
                                        "(@)",
                                        "@ IS @",
                                        "@ IS NOT @",
                                        "@ NOT NULL",
                                        "@ ISNULL",
                                        "@ IN (@, @)",
                                        "@ NOT IN ()",
                                        "@ BETWEEN (@) AND @",
                                        "@ NOT LIKE @",
                                        "min(@, @)",
                                        "CASE @ WHEN @ THEN @ END",
                                        "CASE WHEN @ THEN @ ELSE @ END",
                                        "CAST(@ AS INTEGER)",
                                        "@ COLLATE nocase",
                                        "length(@) || 1"};
    const char *form = depth ? forms[dice_any_option(chance, NULL, COUNT_OF(forms))]
                             : leaves[dice_any_option(chance, NULL, COUNT_OF(leaves))];
    for (; *form; form++) {
        if (*form == '@')
            add_random_sql(chance, (int)dice_any_option(chance, NULL, (uint32_t)depth), sql);
        else
            buffer_add_char(sql, *form);
    }
}

/* The advice in the first warning, or the refusal; empty if there is neither. */
static struct phrase warning_on(const char *sql)
{
    struct error error;
    struct warnings warnings = {0};
    struct expression *expression = compiled(sql, true);
    const bool ok = sql_lint(expression, &(struct seen_values){0}, "", &warnings, &error);
    const char *warning = ok ? warnings_at(&warnings, 0) : error.message;
    const char *advice = warning ? strstr(warning, "In SQL, ") : NULL;
    assert_false(warnings.failed);
    assert_true(!ok || !advice || warnings.doubt == FULL_DOUBT);
    const struct phrase words = phrase_of("%s", advice ? advice : warning ? warning : "");
    warnings_free(&warnings);
    expression_free(expression);
    return words;
}

/* The rewriting relies on reading every operator's precedence as SQLite does. */
static void whole_number_sql_means_what_sqlite_says(void **state)
{
    (void)state;
    sqlite3 *database;
    REQUIRE(sqlite3_open(":memory:", &database) == SQLITE_OK);
    struct pcg32 chance = pcg32_seeded(1, 2);
    for (int round = 0; round < 3000; round++) {
        struct buffer sql = {0};
        add_random_sql(&chance, 5, &sql);
        char *select = sqlite3_mprintf(
            "SELECT ifnull(%s, '') FROM (SELECT CAST(3 AS INTEGER) a, CAST(7 AS INTEGER) b) fields",
            sql.bytes);
        sqlite3_stmt *statement;
        REQUIRE(sqlite3_prepare_v2(database, select, -1, &statement, NULL) == SQLITE_OK &&
                sqlite3_step(statement) == SQLITE_ROW);
        const char *expected = (const char *)sqlite3_column_text(statement, 0);
        if (strcmp(value_of(sql.bytes).text, expected) != 0)
            fail_msg("%s gives %s, not %s", sql.bytes, value_of(sql.bytes).text, expected);
        /* The search for mistakes must cope with every shape of tree. */
        (void)warning_on(sql.bytes);
        sqlite3_finalize(statement);
        sqlite3_free(select);
        buffer_free(&sql);
    }
    sqlite3_close(database);
}

static void a_mistake_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"4 < a < 7", "chain"},
                                           {"1 <= a <= b <= 9", "chain"},
                                           {"a = b = 3", "chain"},
                                           {"a > 4 & a < 7", "bits"},
                                           {"a = 4 & b > 1 & t = 'x'", "bits"},
                                           {"a = 4 || a = 5", "bits"},
                                           {"t = 'x' | t = 'y'", "bits"},
                                           {"a > 2 & b", "bits"},
                                           {"b & a > 2", "bits"},
                                           {"(a > 4) & a < 7", "bits"},
                                           {"a = 4 or 5", "of its own"},
                                           {"b and a = 4 or 5 or -6", "of its own"},
                                           {"a != 4 or 5", "of its own"},
                                           {"t = 'x' || 'y'", "bits"},
                                           {"t like 'x%' or 'y%'", "of its own"},
                                           {"a = (4 or 5)", "of its own"},
                                           {"a = 4 and a = 5", "one value"},
                                           {"b and a = 4 and a = 5", "one value"},
                                           {"a != 4 or a != 5", "one value"},
                                           {"a != NULL", "empty"},
                                           {"a = ''", "empty"},
                                           {"t IS NULL", "empty"},
                                           {"a between 7 and -4", "lower end"},
                                           {"a in (4-7)", "dash"},
                                           {"a > 1/2", "remainder"},
                                           {"a/2 > 1.5", "remainder"},
                                           {"t = 'A%'", "pattern"},
                                           {"t like '*a*'", "pattern"},
                                           {"lower(t) = 'Elf'", "letter case"},
                                           {"not t", "by itself"}};
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        if (!strstr(warning_on(cases[at][0]).text, cases[at][1]))
            fail_msg("%s: %s", cases[at][0], warning_on(cases[at][0]).text);
}

static void sound_sql_gets_no_warning(void **state)
{
    (void)state;
    static const char *const sound[] = {"1",
                                        "a",
                                        "a & 1 = 1",
                                        "a & 3 > 1",
                                        "(a > 1) & (b > 1)",
                                        "(a > 1) = (b > 1)",
                                        "t || 'x' = 'xx'",
                                        "t || t = 'xx'",
                                        "a BETWEEN 4 AND 7",
                                        "a = 4 OR a = 5",
                                        "a = 7-4",
                                        "a / 10 = 2",
                                        "a IS NULL",
                                        "t = ''",
                                        "t = '50%'",
                                        "a > 1 AND b",
                                        "t LIKE 'a' || '%'",
                                        "a = 4 AND b = 5",
                                        "a != 4 AND a != 5",
                                        "t = '4 < a < 7'",
                                        "CASE WHEN a THEN 4 ELSE 5 END = 4"};
    for (size_t at = 0; at < COUNT_OF(sound); at++)
        if (warning_on(sound[at]).text[0])
            fail_msg("%s: %s", sound[at], warning_on(sound[at]).text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact_or_says_that_it_is_not),
        cmocka_unit_test(whole_number_sql_means_what_sqlite_says),
        cmocka_unit_test(a_mistake_is_named),
        cmocka_unit_test(sound_sql_gets_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
