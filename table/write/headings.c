#include "table/write/headings.h"

#include <ctype.h>

const char *heading_of_own_column(const char *name)
{
    static const char *const headings[][2] = {
        {"chi_square", "chi-square"},
        {"df", "degrees of freedom"},
        {"effect_w", "effect size"},
        {"g", "G statistic"},
        {"g_p_value", "p-value of G"},
        {"holm_p", "adjusted p-value"},
        {"kurtosis", "excess kurtosis"},
        {"max", "maximum"},
        {"min", "minimum"},
        {"n", "samples"},
        {"p", "p-value"},
        {"p_value", "p-value"},
        {"sd", "SD"},
        {"values_p", "p-value of single values"},
    };
    for (size_t at = 0; at < COUNT_OF(headings); at++)
        if (strcmp(name, headings[at][0]) == 0)
            return headings[at][1];
    return name;
}

void heading_in_words(struct buffer *heading, enum format format, const char *name)
{
    const bool is_initials = strlen(name) == 2 && !strchr("aeiou", name[1]);
    for (const char *at = name; *at; at++) {
        if (*at == '_' && at > name && isalnum((unsigned char)at[-1]) &&
            isalnum((unsigned char)at[1]))
            buffer_add_char(heading, ' ');
        else if (format != FORMAT_TEXT && (at == name || is_initials))
            buffer_add_char(heading, (char)toupper((unsigned char)*at));
        else
            buffer_add_char(heading, *at);
    }
}
