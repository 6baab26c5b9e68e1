#include "table/write/numbers.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void scale(mpq_ptr scaled, mpq_srcptr number, long power)
{
    mpq_set(scaled, number);
    fraction_scale_by_ten(scaled, power);
}

/* The power of ten of the first digit of a positive number. */
static long leading_power(mpq_srcptr size)
{
    /* GMP may count one digit too many, above or below the line. */
    long power =
        (long)mpz_sizeinbase(mpq_numref(size), 10) - (long)mpz_sizeinbase(mpq_denref(size), 10) + 1;
    mpq_t scaled;
    mpq_init(scaled);
    for (scale(scaled, size, -power); mpq_cmp_ui(scaled, 1, 1) < 0; scale(scaled, size, -power))
        power--;
    mpq_clear(scaled);
    return power;
}

/* The digits of size * 10^places, to the nearest whole number. */
static struct phrase digits_at(mpq_srcptr size, long places)
{
    struct phrase digits;
    mpq_t scaled;
    mpq_init(scaled);
    scale(scaled, size, places);
    fraction_round(scaled, 0);
    gmp_snprintf(digits.text, sizeof digits.text, "%Zd", mpq_numref(scaled));
    mpq_clear(scaled);
    return digits;
}

static void drop_last_zeros(char *text)
{
    if (!strchr(text, '.'))
        return;
    char *end = text + strlen(text);
    while (end[-1] == '0')
        end--;
    if (end[-1] == '.')
        end--;
    *end = '\0';
}

static struct phrase with_places(mpq_srcptr size, int places, bool has_commas)
{
    static const char zeros[] = "00000000000000000000000000000000";
    assert(places >= 0 && places < (int)sizeof zeros);
    const struct phrase digits = digits_at(size, places);
    const int whole = (int)strlen(digits.text) - places;
    if (whole <= 0)
        return phrase_of("0.%.*s%s", -whole, zeros, digits.text);
    struct phrase start = phrase_of("%.*s", whole, digits.text);
    if (has_commas)
        start = with_commas(strtoull(start.text, NULL, 10));
    return phrase_of("%s%s%s", start.text, places ? "." : "", digits.text + whole);
}

static struct phrase with_exponent(mpq_srcptr size, long power, int count, bool for_people)
{
    const struct phrase digits = digits_at(size, count - 1 - power);
    if ((int)strlen(digits.text) > count)
        power++;
    struct phrase start = phrase_of("%c.%s", digits.text[0], digits.text + 1);
    drop_last_zeros(start.text);
    const struct phrase number = phrase_of("%se%+03ld", start.text, power);
    return for_people ? without_exponent(number.text) : number;
}

static struct phrase round_size(mpq_srcptr size, struct rounding rounding, bool for_people)
{
    const long power = mpq_sgn(size) ? leading_power(size) : 0;
    if (rounding.kind == ROUND_TO_DECIMALS && power <= HIGHEST_PLAIN_POWER)
        return with_places(size, rounding.count, for_people);
    const int count = rounding.kind == ROUND_TO_DIGITS ? rounding.count : TABLE_DIGITS;
    if (power < LOWEST_PLAIN_POWER || power > HIGHEST_PLAIN_POWER)
        return with_exponent(size, power, count, for_people);
    struct phrase text = with_places(size, power < count ? count - 1 - (int)power : 0, for_people);
    drop_last_zeros(text.text);
    return text;
}

static bool reads_as_zero(const struct phrase *text)
{
    return !text->text[strspn(text->text, "0.")];
}

static struct phrase round_number(mpq_srcptr number, struct rounding rounding, bool for_people)
{
    mpq_t size;
    mpq_init(size);
    mpq_abs(size, number);
    struct phrase text = round_size(size, rounding, for_people);
    if (mpq_sgn(size) && reads_as_zero(&text))
        text = round_size(size, (struct rounding){ROUND_TO_DIGITS, 1}, for_people);
    mpq_clear(size);
    return mpq_sgn(number) < 0 ? phrase_of("-%s", text.text) : text;
}

struct rounding rounding_within(struct rounding rounding, long places)
{
    if (rounding.kind == ROUND_TO_DECIMALS && places < rounding.count)
        rounding.count = places > 0 ? (int)places : 0;
    return rounding;
}

struct phrase number_for_people(mpq_srcptr number, struct rounding rounding)
{
    return round_number(number, rounding, true);
}

/* "99.99", for two places. */
static struct phrase nines(int places)
{
    return phrase_of("99%s%.*s", places > 0 ? "." : "", places > 0 ? places : 0,
                     "99999999999999999");
}

/* A column with fixed places keeps them. */
static struct phrase percent_with_places(mpq_srcptr percent, int places)
{
    const struct phrase text = with_places(percent, places, true);
    if (mpq_sgn(percent) && reads_as_zero(&text))
        return places ? phrase_of("<%.*s1", places + 1, text.text) : phrase_of("<1");
    if (mpq_cmp_ui(percent, 100, 1) < 0 && strncmp(text.text, "100", 3) == 0)
        return phrase_of(">%s", nines(places).text);
    return text;
}

static struct phrase percent_with_digits(mpq_srcptr percent, int count)
{
    for (int tried = count; tried == count || tried <= MOST_NINES; tried++) {
        const struct phrase text =
            number_for_people(percent, (struct rounding){ROUND_TO_DIGITS, tried});
        if (mpq_cmp_ui(percent, 100, 1) >= 0 || strcmp(text.text, "100") != 0)
            return text;
    }
    return phrase_of(">%s", nines(count - 2).text);
}

struct phrase chance_for_people(mpq_srcptr chance, struct rounding rounding)
{
    mpq_t percent;
    mpq_init(percent);
    scale(percent, chance, 2);
    const bool is_chance = mpq_sgn(chance) >= 0 && mpq_cmp_ui(chance, 1, 1) <= 0;
    struct phrase text;
    if (!is_chance)
        text = number_for_people(percent, rounding);
    else if (rounding.kind == ROUND_TO_DECIMALS)
        text = percent_with_places(percent, rounding.count);
    else
        text = percent_with_digits(percent, rounding.kind == ROUND_TO_DIGITS ? rounding.count
                                                                             : TABLE_DIGITS);
    mpq_clear(percent);
    return phrase_of("%s%%", text.text);
}

struct phrase one_in_for_people(mpq_srcptr inverse, struct rounding rounding)
{
    if (rounding.kind == ROUND_AS_USUAL)
        rounding = (struct rounding){ROUND_TO_DIGITS, TABLE_DIGITS};
    for (;; rounding.count++) {
        const struct phrase text = number_for_people(inverse, rounding);
        struct phrase bare = text;
        drop_last_zeros(bare.text);
        if (mpq_cmp_ui(inverse, 1, 1) <= 0 || strcmp(bare.text, "1") != 0)
            return text;
        if (rounding.count >= MOST_NINES)
            return phrase_of("just over 1");
    }
}

struct phrase number_for_programs(mpq_srcptr number, struct rounding rounding, bool is_chance)
{
    struct phrase text = round_number(number, rounding, false);
    while (is_chance && mpq_cmp_ui(number, 1, 1) < 0 && strtod(text.text, NULL) == 1) {
        if (++rounding.count >= MOST_DIGITS)
            return phrase_of("0.9999999999999999");
        text = round_number(number, rounding, false);
    }
    return text;
}

struct phrase number_in_full(double number)
{
    struct phrase digits = phrase_of("%.15g", number);
    for (int count = 16; count <= 17 && strtod(digits.text, NULL) != number; count++)
        digits = phrase_of("%.*g", count, number);
    return digits;
}

/* Reads "-1,234.5" or "1.7×10⁻¹²", and returns what follows; NULL if there is no number. */
static const char *read_number(const char *text, double *value)
{
    if (!isdigit((unsigned char)text[*text == '-' ? 1 : 0]))
        return NULL;
    struct phrase plain = {{*text++}};
    for (size_t length = 1; length + 1 < sizeof plain.text; text++) {
        if (isdigit((unsigned char)*text) || (*text == '.' && !strchr(plain.text, '.')))
            plain.text[length++] = *text;
        else if (*text != ',' || strspn(text + 1, "0123456789") != 3)
            break;
    }
    long power = 0;
    text = read_power_of_ten(text, &power);
    *value = strtod(phrase_of("%se%ld", plain.text, power).text, NULL);
    return text;
}

bool number_in_text(const char *text, double *value)
{
    const char *rest = read_number(text + strspn(text, "<>"), value);
    if (!rest)
        return false;
    if (*rest == '%') {
        *value /= 100;
        return true;
    }
    const bool is_ratio = strncmp(rest, " in ", 4) == 0;
    if (is_ratio || (*rest == '/' && !memchr(text, '.', (size_t)(rest - text)))) {
        double below;
        rest = read_number(rest + (is_ratio ? 4 : 1), &below);
        if (!rest || below <= 0)
            return false;
        *value /= below;
    }
    return !*rest || strncmp(rest, " (", 2) == 0 || strncmp(rest, " to ", 4) == 0;
}
