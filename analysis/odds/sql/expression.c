#include "analysis/odds/sql/expression.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <sqlite3.h>

#include "analysis/odds/sql/sql_fractions.h"
#include "analysis/odds/sql/sql_spelling.h"
#include "base/map.h"

enum { LONGEST_SQL = 4000, LONGEST_PATTERN = 100, LONGEST_VALUE = 1000 };

struct expression {
    const struct generator *generator;
    sqlite3 *database;
    sqlite3_stmt *statement; /* the one of `statements` that is in use */
    /* An untyped field is cast as its value is, so there is a statement for each set of those that
     * hold text. */
    struct map statements;
    struct buffer select;
    field_set fields, texts;
    struct phrase refused_function;
    struct buffer result;
    struct sql_tree tree;
    struct sql_fractions fractions;
    struct expression_notes notes;
    bool gave_null; /* in the last step */
};

static bool is_plain_function(const char *name)
{
    static const char *const plain[] = {
        "abs",    "ceil",      "char", "coalesce", "exp",     "floor",   "glob",  "ifnull", "iif",
        "instr",  "length",    "like", "ln",       "log",     "lower",   "ltrim", "max",    "min",
        "mod",    "nullif",    "pow",  "power",    "replace", "round",   "rtrim", "sign",   "sqrt",
        "substr", "substring", "trim", "trunc",    "typeof",  "unicode", "upper"};
    for (size_t at = 0; at < COUNT_OF(plain); at++)
        if (strcasecmp(name, plain[at]) == 0)
            return true;
    return false;
}

static int authorise(void *context, int action, const char *first, const char *second,
                     const char *database, const char *trigger)
{
    (void)database;
    (void)trigger;
    struct expression *expression = context;
    if (action == SQLITE_FUNCTION && !is_plain_function(second)) {
        expression->refused_function = phrase_of("%s", second);
        return SQLITE_DENY;
    }
    if (action == SQLITE_READ && strcmp(first, "fields") == 0) {
        const int field = generator_field(expression->generator, second);
        expression->fields |= field < 0 ? 0 : FIELD_BIT(field);
        return field >= 0 || !*second ? SQLITE_OK : SQLITE_DENY;
    }
    return action == SQLITE_SELECT || action == SQLITE_FUNCTION ? SQLITE_OK : SQLITE_DENY;
}

/* Gives a better reason than SQLite's for a text that it refused, where a name is at fault. */
static bool blame_name(struct expression *expression, const char *text, struct error *error)
{
    const struct generator *generator = expression->generator;
    const char *keyword = sql_keyword_field(generator, text);
    struct error unknown;
    size_t field;
    const struct sql_word name = sql_tree_parse(&expression->tree, generator, text, &unknown)
                                     ? sql_unknown_name(&expression->tree)
                                     : (struct sql_word){text, 0};
    if (keyword)
        return FAIL(error, "SQL has its own meaning for %s; write the field as [%s]", keyword,
                    keyword);
    if (name.length &&
        !generator_need_field(generator, phrase_of("%.*s", SQL_SHOWN(name)).text, &field, &unknown))
        return FAIL(error, "%s%s Text goes in 'single quotes'", unknown.message,
                    strchr(".?", unknown.message[strlen(unknown.message) - 1]) ? "" : ".");
    return false;
}

static bool prepare(struct expression *expression, const struct buffer *sql,
                    sqlite3_stmt **statement, struct error *error)
{
    if (sql->failed)
        return FAIL_MEMORY(error);
    if (sqlite3_prepare_v2(expression->database, buffer_text(sql), -1, statement, NULL) ==
        SQLITE_OK)
        return true;
    if (expression->refused_function.text[0])
        return FAIL(error, "the function %s is not allowed", expression->refused_function.text);
    return FAIL(error, "%s", sqlite3_errmsg(expression->database));
}

static bool open_database(struct expression *expression, struct error *error)
{
    const struct generator *generator = expression->generator;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(":memory:", &expression->database, flags, NULL) != SQLITE_OK)
        return FAIL_MEMORY(error);
    struct buffer sql = {0};
    for (size_t at = 0; at < generator->field_count; at++)
        buffer_printf(&sql, "%s\"%s\"", at ? ", " : "CREATE TABLE fields(",
                      generator->fields[at].name);
    buffer_add_char(&sql, ')');
    bool ok = !sql.failed || FAIL_MEMORY(error);
    if (ok && sqlite3_exec(expression->database, sql.bytes, NULL, NULL, NULL) != SQLITE_OK)
        ok = FAIL(error, "%s", sqlite3_errmsg(expression->database));
    buffer_free(&sql);
    /* Otherwise a misspelt "field" would quietly be a string. */
    sqlite3_db_config(expression->database, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_limit(expression->database, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, LONGEST_PATTERN);
    return ok;
}

/* Compiling it against the empty table shows which fields it reads, and refuses aggregates. */
static bool check(struct expression *expression, const char *text, struct error *error)
{
    struct buffer sql = {0};
    sqlite3_stmt *statement = NULL;
    buffer_printf(&sql, "SELECT 1 FROM fields WHERE (%s)", text);
    sqlite3_set_authorizer(expression->database, authorise, expression);
    const bool ok = prepare(expression, &sql, &statement, error);
    /* The rewritten form of the text calls functions that users may not. */
    sqlite3_set_authorizer(expression->database, NULL, NULL);
    sqlite3_finalize(statement);
    buffer_free(&sql);
    return ok || blame_name(expression, text, error);
}

/* The casts give a field the type that it has in the store, so that spe = '3' holds as it would
 * there. A generator with no name has fields of no one type. */
static bool use_statement(struct expression *expression, field_set texts, struct error *error)
{
    const struct generator *generator = expression->generator;
    sqlite3_stmt **known = map_insert(&expression->statements, &texts, sizeof texts, NULL);
    if (!known)
        return FAIL_MEMORY(error);
    expression->texts = texts;
    expression->statement = *known;
    if (*known)
        return true;
    struct buffer sql = {0};
    buffer_add_text(&sql, buffer_text(&expression->select));
    for (size_t at = 0; at < generator->field_count; at++) {
        const struct field *field = &generator->fields[at];
        buffer_add_text(&sql, at ? ", " : " FROM (SELECT ");
        if (generator->name)
            buffer_printf(&sql, "CAST(?%zu AS %s)", at + 1,
                          field->is_text || (texts & FIELD_BIT(at)) ? "TEXT" : "INTEGER");
        else
            buffer_printf(&sql, "?%zu", at + 1);
        buffer_printf(&sql, " AS \"%s\"", field->name);
    }
    buffer_add_text(&sql, ") AS fields");
    /* The limit is for values, but it would also apply to the names that compiling makes. */
    sqlite3_limit(expression->database, SQLITE_LIMIT_LENGTH, INT32_MAX);
    const bool ok = prepare(expression, &sql, known, error);
    sqlite3_limit(expression->database, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    expression->statement = *known;
    buffer_free(&sql);
    return ok;
}

static bool compile(struct expression *expression, const char *text, struct error *error)
{
    if (!sql_is_one_expression(text, error) || !open_database(expression, error))
        return false;
    if (!check(expression, text, error))
        return false;
    if (!sql_tree_parse(&expression->tree, expression->generator, text, error))
        return false;
    struct buffer *sql = &expression->select;
    buffer_add_text(sql, expression->notes.is_condition ? "SELECT NOT NOT (" : "SELECT (");
    sql_fractions_rewrite(&expression->fractions, expression->tree.root, sql);
    buffer_add_char(sql, ')');
    if (sql->failed || !sql_fractions_attach(&expression->fractions, expression->database))
        return FAIL_MEMORY(error);
    return use_statement(expression, 0, error);
}

struct expression *expression_compile(const struct generator *generator, const char *sql,
                                      bool is_condition, struct error *error)
{
    struct expression *expression = malloc(sizeof *expression);
    if (!expression) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *expression = (struct expression){.generator = generator,
                                      .statements = MAP_OF(sqlite3_stmt *),
                                      .notes.is_condition = is_condition};
    struct buffer respelt = {0};
    sql_respell(generator, sql, &respelt);
    bool ok;
    if (strlen(sql) > LONGEST_SQL)
        ok = FAIL(error, "it is over %d bytes long", LONGEST_SQL);
    else
        ok =
            respelt.failed ? FAIL_MEMORY(error) : compile(expression, buffer_text(&respelt), error);
    buffer_free(&respelt);
    if (ok)
        return expression;
    error_prefix(error, "in \"%.120s\"", sql);
    expression_free(expression);
    return NULL;
}

void expression_free(struct expression *expression)
{
    if (!expression)
        return;
    for (size_t at = 0; at < expression->statements.count; at++)
        sqlite3_finalize(*(sqlite3_stmt **)map_value(&expression->statements, at));
    map_free(&expression->statements);
    buffer_free(&expression->select);
    sqlite3_close(expression->database);
    buffer_free(&expression->result);
    sql_tree_free(&expression->tree);
    sql_fractions_free(&expression->fractions);
    free(expression);
}

field_set expression_fields(const struct expression *expression)
{
    return expression->fields;
}

bool expression_has_rounded(const struct expression *expression)
{
    return expression->fractions.rounded;
}

const struct expression_notes *expression_notes(const struct expression *expression)
{
    return &expression->notes;
}

const struct sql_tree *expression_tree(const struct expression *expression)
{
    return &expression->tree;
}

static struct value read_result(struct expression *expression)
{
    sqlite3_stmt *statement = expression->statement;
    const int type = sqlite3_column_type(statement, 0);
    expression->gave_null = type == SQLITE_NULL;
    if (type == SQLITE_INTEGER || expression->notes.is_condition)
        return NUMBER_VALUE(sqlite3_column_int64(statement, 0));
    buffer_clear(&expression->result);
    if (type == SQLITE_FLOAT)
        return sql_fractions_value(&expression->fractions, sqlite3_column_double(statement, 0),
                                   &expression->result);
    const char *text = (const char *)sqlite3_column_text(statement, 0);
    buffer_add_text(&expression->result, text && utf8_valid(text) ? text : "");
    return TEXT_VALUE(buffer_text(&expression->result));
}

static bool step(struct expression *expression, struct value *result, struct error *error)
{
    sql_fractions_forget(&expression->fractions);
    const bool ok = sqlite3_step(expression->statement) == SQLITE_ROW ||
                    FAIL(error, "the expression failed: %s", sqlite3_errmsg(expression->database));
    if (ok)
        *result = read_result(expression);
    sqlite3_reset(expression->statement);
    return ok && (!expression->result.failed || FAIL_MEMORY(error));
}

/* Notes whether the result would be another if whole numbers kept their remainders. */
static bool see_if_division_matters(struct expression *expression, struct value *result,
                                    struct error *error)
{
    struct sql_fractions *fractions = &expression->fractions;
    const bool was_rounded = fractions->rounded;
    struct value divided;
    struct phrase rooms[2];
    fractions->keeps_remainders = true;
    const bool has_other = step(expression, &divided, error);
    const struct phrase other = phrase_of("%s", has_other ? value_label(divided, &rooms[0]) : "");
    fractions->keeps_remainders = false;
    fractions->rounded = was_rounded;
    if (!step(expression, result, error))
        return false;
    expression->notes.dropped_remainder =
        strncmp(other.text, value_label(*result, &rooms[1]), sizeof other.text - 1) != 0;
    return true;
}

bool expression_evaluate(struct expression *expression, const struct row *row, struct value *result,
                         struct error *error)
{
    field_set texts = 0;
    for (size_t field = 0; expression->fields >> field; field++)
        if ((expression->fields & FIELD_BIT(field)) &&
            expression->generator->fields[field].is_untyped && row->values[field].text)
            texts |= FIELD_BIT(field);
    if ((texts != expression->texts || !expression->statement) &&
        !use_statement(expression, texts, error))
        return false;
    sqlite3_stmt *statement = expression->statement;
    field_set empty = 0;
    for (int field = 0; expression->fields >> field; field++) {
        if (!(expression->fields & FIELD_BIT(field)))
            continue;
        const struct value value = row->values[field];
        empty |= value.text && !*value.text ? FIELD_BIT(field) : 0;
        if (!value.text)
            sqlite3_bind_int64(statement, field + 1, value.number);
        else if (*value.text || expression->generator->fields[field].is_text)
            sqlite3_bind_text(statement, field + 1, value.text, -1, SQLITE_STATIC);
        else
            sqlite3_bind_null(statement, field + 1);
    }
    expression->fractions.dropped_remainder = false;
    if (!step(expression, result, error))
        return false;
    struct expression_notes *notes = &expression->notes;
    if (notes->is_condition) {
        notes->empty_when_true |= result->number ? empty : 0;
        notes->empty_when_null |= expression->gave_null ? empty : 0;
    }
    if (expression->fractions.dropped_remainder && !notes->dropped_remainder)
        return see_if_division_matters(expression, result, error);
    return true;
}
