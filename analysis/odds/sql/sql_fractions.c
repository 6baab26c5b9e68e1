#include "analysis/odds/sql/sql_fractions.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
/* Every whole number under this is a double of its own. */
#define WHOLE_DOUBLES 0x1p53

enum {
    LARGEST_SCALE = 1000, /* in bits; a double reaches little further */
    LONGEST_FRACTION = 20000,
    MOST_OPERANDS = 100, /* SQLite allows a call 127 */
};

/* The operations besides + - * and /. */
enum { POWER = '^', REMAINDER = 'm', ROUNDING = 'r' };

/* A fraction, and the double that stands for it inside SQLite. Both are kept positive. */
struct carried_fraction {
    double carrier;
    mpq_t fraction;
};

static bool is_whole(mpq_srcptr fraction)
{
    return mpz_cmp_ui(mpq_denref(fraction), 1) == 0;
}

static long bits_of(mpz_srcptr number)
{
    return (long)mpz_sizeinbase(number, 2);
}

/* The fraction that a double carries; false if it carries none. */
static bool look_up(const struct sql_fractions *fractions, double carrier, mpq_ptr fraction)
{
    if (fabs(carrier) < WHOLE_DOUBLES && carrier == floor(carrier)) {
        mpq_set_d(fraction, carrier);
        return true;
    }
    for (size_t at = 0; at < fractions->count; at++) {
        if (fractions->carried[at].carrier == fabs(carrier)) {
            mpq_set(fraction, fractions->carried[at].fraction);
            if (carrier < 0)
                mpq_neg(fraction, fraction);
            return true;
        }
    }
    return false;
}

static bool remember(struct sql_fractions *fractions, double carrier, mpq_srcptr fraction)
{
    if (!array_reserve(&fractions->carried, &fractions->capacity, fractions->count + 1,
                       sizeof *fractions->carried))
        return false;
    if (fractions->count == fractions->ready)
        mpq_init(fractions->carried[fractions->ready++].fraction);
    struct carried_fraction *entry = &fractions->carried[fractions->count++];
    entry->carrier = fabs(carrier);
    mpq_abs(entry->fraction, fraction);
    return true;
}

/* A number on its way through a calculation. */
struct operand {
    enum { NO_NUMBER, INTEGER, FRACTION, ROUNDED } kind;
    mpq_t fraction;  /* of an INTEGER or a FRACTION */
    int64_t integer; /* of an INTEGER that keep_in_bounds has passed */
    double rounded;
};

static void set_rounded(struct operand *operand, double number)
{
    operand->kind = isnan(number) ? NO_NUMBER : ROUNDED;
    operand->rounded = number;
}

static double as_double(const struct operand *operand)
{
    return operand->kind == ROUNDED ? operand->rounded : mpq_get_d(operand->fraction);
}

/* Gives up on a fraction that no double can carry, or that has grown too long. */
static void keep_in_bounds(struct operand *operand)
{
    const long top = bits_of(mpq_numref(operand->fraction));
    const long bottom = bits_of(mpq_denref(operand->fraction));
    if (operand->kind == INTEGER && !fraction_get_integer(operand->fraction, &operand->integer))
        operand->kind = FRACTION;
    if (operand->kind != FRACTION)
        return;
    if (top - bottom > LARGEST_SCALE)
        set_rounded(operand, copysign(INFINITY, mpq_sgn(operand->fraction)));
    else if (bottom - top > LARGEST_SCALE || top + bottom > LONGEST_FRACTION)
        set_rounded(operand, mpq_get_d(operand->fraction));
}

/* Whether SQLite reads a text that is no number, such as '2nd' or '2.0 kg', as a whole number. */
static bool starts_whole(sqlite3_value *value)
{
    const char *text = (const char *)sqlite3_value_text(value);
    if (!text)
        return true;
    text += strspn(text, " +-");
    const char *rest = text + strspn(text, DIGITS);
    return *rest != '.' && sqlite3_value_double(value) == (double)sqlite3_value_int64(value);
}

/* SQLite's operators and round take any text for a number, and its other functions do not. */
static void read_operand(struct sql_fractions *fractions, char operation, sqlite3_value *value,
                         struct operand *operand)
{
    const int type = sqlite3_value_numeric_type(value);
    const double number = sqlite3_value_double(value);
    const bool is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
    if (type == SQLITE_NULL || (!is_number && (operation == POWER || operation == REMAINDER))) {
        operand->kind = NO_NUMBER;
    } else if (is_number ? type == SQLITE_INTEGER : starts_whole(value)) {
        operand->kind = INTEGER;
        fraction_set_integer(operand->fraction, sqlite3_value_int64(value));
    } else if (look_up(fractions, number, operand->fraction)) {
        operand->kind = FRACTION;
    } else {
        set_rounded(operand, number);
        fractions->rounded = true;
    }
}

static void give_result(sqlite3_context *call, struct operand *result)
{
    struct sql_fractions *fractions = sqlite3_user_data(call);
    keep_in_bounds(result);
    if (result->kind == NO_NUMBER) {
        sqlite3_result_null(call);
    } else if (result->kind == INTEGER) {
        sqlite3_result_int64(call, result->integer);
    } else if (result->kind == ROUNDED) {
        fractions->rounded = true;
        sqlite3_result_double(call, result->rounded);
    } else {
        const double carrier = fraction_value(result->fraction);
        mpq_t carried;
        mpq_init(carried);
        sqlite3_result_double(call, carrier);
        /* SQLite cannot tell two numbers with one carrier apart, or a huge one from an integer. */
        if (look_up(fractions, carrier, carried))
            fractions->rounded = fractions->rounded || !mpq_equal(carried, result->fraction);
        else if (!remember(fractions, carrier, result->fraction))
            sqlite3_result_error_nomem(call);
        mpq_set_d(carried, carrier);
        if (fabs(carrier) >= WHOLE_DOUBLES && !mpq_equal(carried, result->fraction))
            fractions->rounded = true;
        mpq_clear(carried);
    }
}

static void truncate_fraction(mpq_ptr fraction)
{
    mpz_tdiv_q(mpq_numref(fraction), mpq_numref(fraction), mpq_denref(fraction));
    mpz_set_ui(mpq_denref(fraction), 1);
}

/* Halves go away from zero. */
static void round_fraction(mpq_ptr fraction, double wanted_places)
{
    const long places = (long)fmin(30, fmax(0, wanted_places));
    mpq_t half;
    mpq_init(half);
    mpq_set_si(half, mpq_sgn(fraction) < 0 ? -1 : 1, 2);
    fraction_scale_by_ten(fraction, places);
    mpq_add(fraction, fraction, half);
    truncate_fraction(fraction);
    fraction_scale_by_ten(fraction, -places);
    mpq_clear(half);
}

static void take_remainder(mpq_ptr fraction, mpq_srcptr divisor)
{
    mpq_t multiple;
    mpq_init(multiple);
    mpq_div(multiple, fraction, divisor);
    truncate_fraction(multiple);
    mpq_mul(multiple, multiple, divisor);
    mpq_sub(fraction, fraction, multiple);
    mpq_clear(multiple);
}

/* False, with `base` as it was, if the power is no fraction or is too long. */
static bool raise_fraction(mpq_ptr base, mpq_srcptr exponent)
{
    if ((mpq_sgn(base) < 0 && !is_whole(exponent)) || (!mpq_sgn(base) && mpq_sgn(exponent) < 0))
        return false;
    const double length = (double)(bits_of(mpq_numref(base)) + bits_of(mpq_denref(base)));
    if (mpz_cmpabs_ui(mpq_numref(exponent), LONGEST_FRACTION) > 0 ||
        mpz_cmp_ui(mpq_denref(exponent), LONGEST_FRACTION) > 0 ||
        length * fabs(mpq_get_d(exponent)) > LONGEST_FRACTION)
        return false;
    const unsigned long degree = mpz_get_ui(mpq_denref(exponent));
    const unsigned long power = mpz_get_ui(mpq_numref(exponent));
    mpq_t root;
    mpq_init(root);
    const bool exact = mpz_root(mpq_numref(root), mpq_numref(base), degree) &&
                       mpz_root(mpq_denref(root), mpq_denref(base), degree);
    if (exact) {
        mpz_pow_ui(mpq_numref(base), mpq_numref(root), power);
        mpz_pow_ui(mpq_denref(base), mpq_denref(root), power);
        if (mpq_sgn(exponent) < 0)
            mpq_inv(base, base);
    }
    mpq_clear(root);
    return exact;
}

static bool apply_exactly(char operation, mpq_ptr left, mpq_srcptr right)
{
    if (operation == POWER)
        return raise_fraction(left, right);
    if (operation == ROUNDING)
        round_fraction(left, mpq_get_d(right));
    else if (operation == REMAINDER)
        take_remainder(left, right);
    else if (operation == '+')
        mpq_add(left, left, right);
    else if (operation == '-')
        mpq_sub(left, left, right);
    else if (operation == '*')
        mpq_mul(left, left, right);
    else
        mpq_div(left, left, right);
    return true;
}

static double apply_to_doubles(char operation, double left, double right)
{
    switch (operation) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return left / right;
    case POWER:
        return pow(left, right);
    case REMAINDER:
        return fmod(left, right);
    default:
        assert(operation == ROUNDING);
        const double scale = pow(10, floor(fmin(30, fmax(0, right))));
        return round(left * scale) / scale;
    }
}

static void apply(struct sql_fractions *fractions, char operation, struct operand *left,
                  const struct operand *right)
{
    if (left->kind == NO_NUMBER || right->kind == NO_NUMBER ||
        ((operation == '/' || operation == REMAINDER) && as_double(right) == 0)) {
        left->kind = NO_NUMBER;
    } else if (left->kind == ROUNDED || right->kind == ROUNDED ||
               !apply_exactly(operation, left->fraction, right->fraction)) {
        set_rounded(left, apply_to_doubles(operation, as_double(left), as_double(right)));
    } else if (right->kind != INTEGER || !strchr("+-*/", operation) ||
               (fractions->keeps_remainders && !is_whole(left->fraction))) {
        left->kind = FRACTION;
    } else if (left->kind == INTEGER && !is_whole(left->fraction)) {
        truncate_fraction(left->fraction);
        fractions->dropped_remainder = true;
    }
    keep_in_bounds(left);
}

/* Applies the operations from left to right. One with no operand left takes `missing`. */
static void calculate(sqlite3_context *call, const char *operations, double missing, int count,
                      sqlite3_value **values)
{
    struct sql_fractions *fractions = sqlite3_user_data(call);
    struct operand left = {.kind = NO_NUMBER};
    struct operand right = {.kind = NO_NUMBER};
    mpq_inits(left.fraction, right.fraction, NULL);
    read_operand(fractions, *operations, values[0], &left);
    for (int at = 1; *operations; at++) {
        if (at < count) {
            read_operand(fractions, *operations, values[at], &right);
        } else {
            right.kind = FRACTION;
            mpq_set_d(right.fraction, missing);
        }
        apply(fractions, *operations++, &left, &right);
    }
    give_result(call, &left);
    mpq_clears(left.fraction, right.fraction, NULL);
}

static void call_arithmetic(sqlite3_context *call, int count, sqlite3_value **values)
{
    const char *operations = (const char *)sqlite3_value_text(values[count - 1]);
    if (operations)
        calculate(call, operations, 0, count - 1, values);
    else
        sqlite3_result_error_nomem(call);
}

static void call_power(sqlite3_context *call, int count, sqlite3_value **values)
{
    calculate(call, (const char[]){POWER, '\0'}, 0.5, count, values);
}

static void call_remainder(sqlite3_context *call, int count, sqlite3_value **values)
{
    calculate(call, (const char[]){REMAINDER, '\0'}, 0, count, values);
}

static void call_rounding(sqlite3_context *call, int count, sqlite3_value **values)
{
    calculate(call, (const char[]){ROUNDING, '\0'}, 0, count, values);
}

static void call_decimal(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    const char *text = (const char *)sqlite3_value_text(values[0]);
    if (!text) {
        sqlite3_result_error_nomem(call);
        return;
    }
    struct operand number = {.kind = FRACTION};
    mpq_init(number.fraction);
    if (!fraction_from_text(text, number.fraction))
        set_rounded(&number, sqlite3_value_double(values[0]));
    give_result(call, &number);
    mpq_clear(number.fraction);
}

bool sql_fractions_attach(struct sql_fractions *fractions, sqlite3 *database)
{
    static const struct {
        const char *name;
        int arguments;
        void (*call)(sqlite3_context *, int, sqlite3_value **);
    } functions[] = {{"exact_arithmetic", -1, call_arithmetic},
                     {"exact_decimal", 1, call_decimal},
                     {"sqrt", 1, call_power},
                     {"pow", 2, call_power},
                     {"power", 2, call_power},
                     {"mod", 2, call_remainder},
                     {"round", 1, call_rounding},
                     {"round", 2, call_rounding}};
    for (size_t at = 0; at < COUNT_OF(functions); at++)
        if (sqlite3_create_function(database, functions[at].name, functions[at].arguments,
                                    SQLITE_UTF8, fractions, functions[at].call, NULL,
                                    NULL) != SQLITE_OK)
            return false;
    return true;
}

void sql_fractions_free(struct sql_fractions *fractions)
{
    for (size_t at = 0; at < fractions->ready; at++)
        mpq_clear(fractions->carried[at].fraction);
    free(fractions->carried);
}

static bool is_arithmetic(const struct sql_node *node)
{
    return node->kind == SQL_SUM || sql_is(node, SQL_PRODUCT, "* /");
}

static bool is_decimal(struct sql_word number)
{
    if (number.length > 1 && strchr("xX", number.start[1]))
        return false;
    return strspn(number.start, DIGITS) < number.length ||
           strtoull(number.start, NULL, 10) > INT64_MAX;
}

/* A long sum is one call, since SQLite's parser allows few calls within calls. */
static void rewrite_arithmetic(struct sql_fractions *fractions, const struct sql_node *node,
                               struct buffer *sql)
{
    const struct sql_node *step = node;
    size_t count = 1;
    for (; count < MOST_OPERANDS && is_arithmetic(step->first); count++)
        step = step->first;
    char operations[MOST_OPERANDS + 1] = "";
    buffer_add_text(sql, " exact_arithmetic(");
    sql_fractions_rewrite(fractions, step->first, sql);
    for (size_t at = 0; at < count; at++, step = step->parent) {
        operations[at] = *step->word.start;
        buffer_add_text(sql, ", ");
        sql_fractions_rewrite(fractions, step->first->next, sql);
    }
    buffer_printf(sql, ", '%s')", operations);
}

void sql_fractions_rewrite(struct sql_fractions *fractions, const struct sql_node *node,
                           struct buffer *sql)
{
    if (is_arithmetic(node)) {
        rewrite_arithmetic(fractions, node, sql);
        return;
    }
    if (node->kind == SQL_NUMBER && is_decimal(node->word)) {
        buffer_printf(sql, " exact_decimal('%s%.*s')", *node->whole.start == '-' ? "-" : "",
                      SQL_SHOWN(node->word));
        return;
    }
    if (sql_is(node, SQL_CALL, "exp ln log"))
        fractions->rounded = true;
    const char *copied = node->whole.start;
    for (const struct sql_node *child = node->first; child; child = child->next) {
        buffer_add(sql, copied, (size_t)(child->whole.start - copied));
        sql_fractions_rewrite(fractions, child, sql);
        copied = child->whole.start + child->whole.length;
    }
    buffer_add(sql, copied, (size_t)(node->whole.start + node->whole.length - copied));
}

struct value sql_fractions_value(struct sql_fractions *fractions, double result,
                                 struct buffer *text)
{
    if (fabs(result) < WHOLE_DOUBLES && result == floor(result))
        return NUMBER_VALUE((int64_t)result);
    const struct phrase decimal = phrase_of("%.15g", result);
    mpq_t fraction, shown;
    mpq_inits(fraction, shown, NULL);
    if (!look_up(fractions, result, fraction))
        fractions->rounded = true;
    if (fractions->rounded ||
        (fraction_from_text(decimal.text, shown) && mpq_equal(shown, fraction)))
        buffer_add_text(text, decimal.text);
    else
        fraction_write(text, fraction);
    mpq_clears(fraction, shown, NULL);
    return TEXT_VALUE(buffer_text(text));
}
