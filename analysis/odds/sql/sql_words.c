#include "analysis/odds/sql/sql_words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' ||
           (unsigned char)byte >= 0x80;
}

static bool starts_number(const char *text)
{
    return isdigit((unsigned char)*text) || (*text == '.' && isdigit((unsigned char)text[1]));
}

static const char *end_of_quoted(const char *start)
{
    const char closer = *start == '[' ? ']' : *start;
    for (const char *end = start + 1; (end = strchr(end, closer)) != NULL; end += 2)
        if (end[1] != closer || closer == ']')
            return end + 1;
    return start + strlen(start);
}

static const char *end_of_number(const char *start)
{
    const bool is_hexadecimal = strncasecmp(start, "0x", 2) == 0;
    const char *end = start + 1;
    while (is_name_byte(*end) || *end == '.' ||
           (!is_hexadecimal && (*end == '+' || *end == '-') && strchr("eE", end[-1])))
        end++;
    return end;
}

static const char *end_of_word(const char *start)
{
    static const char *const long_symbols[] = {"->>", "->", "||", "&&", "<<", ">>",
                                               "<=",  ">=", "<>", "!=", "=="};
    if (!*start)
        return start;
    if (strchr("'\"`[", *start))
        return end_of_quoted(start);
    if (strncasecmp(start, "x'", 2) == 0)
        return end_of_quoted(start + 1);
    if (starts_number(start))
        return end_of_number(start);
    for (size_t at = 0; at < COUNT_OF(long_symbols); at++)
        if (strncmp(start, long_symbols[at], strlen(long_symbols[at])) == 0)
            return start + strlen(long_symbols[at]);
    const char *end = start + 1;
    while (is_name_byte(*start) && is_name_byte(*end))
        end++;
    return end;
}

struct sql_word sql_next_word(struct sql_word previous)
{
    const char *start = previous.start + previous.length;
    start += strspn(start, " \t\r\n\f");
    return (struct sql_word){start, (size_t)(end_of_word(start) - start)};
}

bool sql_word_is(struct sql_word word, const char *list)
{
    while (*list) {
        const size_t length = strcspn(list, " ");
        if (length == word.length && strncasecmp(list, word.start, length) == 0)
            return true;
        list += length;
        list += strspn(list, " ");
    }
    return false;
}

bool sql_word_is_number(struct sql_word word)
{
    return word.length && starts_number(word.start);
}

bool sql_word_is_name(struct sql_word word)
{
    return word.length && !starts_number(word.start) && strncasecmp(word.start, "x'", 2) != 0 &&
           (is_name_byte(*word.start) || strchr("\"`[", *word.start));
}

bool sql_is_one_expression(const char *sql, struct error *error)
{
    long depth = 0;
    for (struct sql_word word = sql_next_word((struct sql_word){sql, 0}); word.length && depth >= 0;
         word = sql_next_word(word)) {
        if (*word.start == ';' || strncmp(word.start, "--", 2) == 0 ||
            strncmp(word.start, "/*", 2) == 0)
            return FAIL(error, "it must be one expression, with no ';' or comment");
        if (strchr("?:@$#", *word.start))
            return FAIL(error, "'%c' has no meaning here", *word.start);
        if (sql_word_is(word, "select values with"))
            return FAIL(error, "it may use the fields alone, with no query of its own");
        if (strncmp(word.start, "\xe2\x80", 2) == 0)
            return FAIL(error, "it has a curly quote or a dash; text goes in straight 'quotes'");
        if (sql_word_is(word, "&&"))
            return FAIL(error, "SQL writes && as AND");
        if (sql_word_is(word, "!"))
            return FAIL(error, "SQL writes ! as NOT");
        if (sql_word_is(word, "^"))
            return FAIL(error, "SQL writes a ^ b as pow(a, b)");
        if (*word.start == ',' && word.start > sql && isdigit((unsigned char)word.start[-1]) &&
            strspn(word.start + 1, "0123456789") == 3 && (!depth || word.start[1] == '0'))
            return FAIL(error, "SQL writes a number with no commas, as 1000");
        if (*word.start == '(')
            depth++;
        if (*word.start == ')')
            depth--;
    }
    return depth == 0 || FAIL(error, "its brackets or quotes do not match");
}
