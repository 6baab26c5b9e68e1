/* The matcher backtracks, so at worst it tries every way in which a start of the pattern fits the
 * text. Those ways are counted item by item: ways[i] is how many end at byte i. */
#include "gen/lua/sandbox/pattern_cost.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

struct pattern_item {
    bool takes[256];
    char repeat;   /* one of *+-? or 0 */
    bool is_empty; /* it matches between bytes */
};

static bool is_in_class(int byte, int class)
{
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *name = class ? strchr(names, tolower(class)) : NULL;
    if (!name)
        return byte == class;
    return (tests[name - names](byte) != 0) != (isupper(class) != 0);
}

static void add_class(struct pattern_item *item, int class)
{
    for (int byte = 0; byte < 256; byte++)
        item->takes[byte] = item->takes[byte] || is_in_class(byte, class);
}

/* `next` is just after the '['. */
static const unsigned char *read_set(const unsigned char *next, const unsigned char *end,
                                     struct pattern_item *item)
{
    const bool negated = next < end && *next == '^';
    if (negated)
        next++;
    const unsigned char *close = next;
    while (close < end && (close == next || *close != ']'))
        close += *close == '%' && close + 1 < end ? 2 : 1;
    for (; next < close; next++) {
        if (*next == '%' && next + 1 < end) {
            add_class(item, *++next);
        } else if (next + 2 < close && next[1] == '-') {
            for (int byte = next[0]; byte <= next[2]; byte++)
                item->takes[byte] = true;
            next += 2;
        } else {
            item->takes[*next] = true;
        }
    }
    for (int byte = 0; negated && byte < 256; byte++)
        item->takes[byte] = !item->takes[byte];
    return close < end ? close + 1 : end;
}

static const unsigned char *read_item(const unsigned char *next, const unsigned char *end,
                                      struct pattern_item *item)
{
    *item = (struct pattern_item){.is_empty = *next == '(' || *next == ')'};
    if (item->is_empty)
        return next + 1;
    const int escaped = *next == '%' && next + 1 < end ? next[1] : -1;
    if (escaped == 'f' && next + 2 < end) {
        item->is_empty = true;
        return read_set(next + 3, end, item);
    }
    /* A balanced pair or a repeated capture costs no more than ".*" does. */
    if (escaped == 'b' || (escaped >= '0' && escaped <= '9')) {
        memset(item->takes, true, sizeof item->takes);
        item->repeat = '*';
        const ptrdiff_t size = escaped == 'b' ? 4 : 2;
        return end - next > size ? next + size : end;
    }
    if (escaped >= 0) {
        add_class(item, escaped);
        next += 2;
    } else if (*next == '[') {
        next = read_set(next + 1, end, item);
    } else if (*next == '.') {
        memset(item->takes, true, sizeof item->takes);
        next++;
    } else {
        item->takes[*next++] = true;
    }
    if (next < end && *next && strchr("*+-?", *next))
        item->repeat = (char)*next++;
    return next;
}

static void apply(const struct pattern_item *item, const unsigned char *text, size_t length,
                  double *ways)
{
    const bool optional = item->repeat && item->repeat != '+';
    if (item->repeat != '*' && item->repeat != '-') {
        for (size_t at = length; at > 0; at--)
            ways[at] = (optional ? ways[at] : 0) + (item->takes[text[at - 1]] ? ways[at - 1] : 0);
        ways[0] = optional ? ways[0] : 0;
    }
    if (item->repeat && item->repeat != '?')
        for (size_t at = 1; at <= length; at++)
            ways[at] += item->takes[text[at - 1]] ? ways[at - 1] : 0;
}

double pattern_cost(const char *text, size_t length, const char *pattern, size_t pattern_length,
                    double *ways)
{
    const unsigned char *next = (const unsigned char *)pattern;
    const unsigned char *end = next + pattern_length;
    /* A match may start anywhere, even after a '^', since the caller may say where. */
    if (next < end && *next == '^')
        next++;
    for (size_t at = 0; at <= length; at++)
        ways[at] = 1;
    double cost = 0;
    double tries = (double)length + 1;
    while (next < end && cost < 1e30) {
        struct pattern_item item;
        const unsigned char *start = next;
        next = read_item(next, end, &item);
        const double tried = tries;
        if (!item.is_empty)
            apply(&item, (const unsigned char *)text, length, ways);
        tries = 0;
        for (size_t at = 0; at <= length; at++)
            tries += ways[at];
        /* Each try reads the whole item, which matters for a long set. */
        cost += (tried + tries) * (1 + (double)(next - start) / 8);
    }
    return cost;
}
