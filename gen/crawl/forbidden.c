#include "gen/crawl/forbidden.h"

#include <ctype.h>
#include <string.h>

#include "gen/crawl/spelling.h"
#include "gen/crawl/trellis.h"

static const struct rule *because(enum crawl_rule rule, struct phrase *why, const char *reason)
{
    *why = phrase_of("%s", reason);
    return &crawl_rules[rule];
}

static const struct rule *whole_name_fault(const struct crawl *crawl, const char *name,
                                           struct phrase *why)
{
    const size_t length = strlen(name);
    for (const char *at = name; *at; at++)
        if (!isalpha((unsigned char)*at) && *at != ' ')
            return because(INITIAL, why, "a name holds only the letters a to z and spaces");
    if (length < SHORTEST_NAME && crawl->kind == KIND_JIYVA)
        return because(JIYVA_RETRY, why, "a Jiyva name under four letters is drawn again");
    if (length < SHORTEST_NAME && crawl->kind == KIND_DEFAULT)
        return because(FALLBACK, why, "a name under four letters becomes Plog");
    if (strcmp(name, "plog") == 0)
        return because(FALLBACK, why, "this kind of name never falls back to Plog");
    if (crawl->kind == KIND_JIYVA &&
        (name[0] != 'j' || length > LONGEST_JIYVA || strchr(name, ' ')))
        return because(JIYVA_CAP, why,
                       "a Jiyva name is one word: J and at most seven more letters");
    if (length >= NAME_ROOM)
        return because(TARGET_LENGTH, why, "it is longer than any name");
    for (const char *word = name; *word; word += *word == ' ') {
        const size_t word_length = strcspn(word, " ");
        if (crawl_is_filtered(crawl, word, word_length))
            return because(WORD_FILTER, why, "the filter replaces one of its words");
        word += word_length;
    }
    return NULL;
}

static bool in_table(const struct crawl_draw *draw, const char *letters, size_t length)
{
    for (uint32_t at = 0; at < draw->bound; at++)
        if (strlen(draw->clusters[at]) == length &&
            memcmp(draw->clusters[at], letters, length) == 0)
            return true;
    return false;
}

/* Why no path can take the token at `at`, when some path has room for more. */
static const struct rule *token_fault(const struct crawl *crawl, const char *name, size_t at,
                                      size_t length, struct phrase *why)
{
    const bool second_letter = at == 1 || (at > 1 && name[at - 2] == ' ');
    if (name[at] == ' ')
        return because(SPACE_VETO, why, "no space can come at that place");
    if (crawl_is_consonant(name[at]) && at && crawl_is_consonant(name[at - 1]))
        return because(START_CLUSTER, why, "no word starts with two consonants");
    if (length > 1) {
        const bool known = in_table(&crawl->draws[MIDDLE_CLUSTER], name + at, length);
        *why = phrase_of(known ? "'%.*s' cannot come so near the end"
                               : "'%.*s' is not one of the clusters",
                         (int)length, name + at);
        return &crawl_rules[known ? END_CLUSTER : MIDDLE_CLUSTER];
    }
    if (!at || crawl_is_consonant(name[at]) || crawl_is_consonant(name[at - 1]))
        return because(TARGET_LENGTH, why, "no target length leaves room for all of it");
    if (second_letter || !crawl_is_consonant(name[at - 2]))
        return because(SECOND_VOWEL_ROLL, why,
                       second_letter ? "no word starts with two vowels"
                                     : "three vowels never come in a row");
    if (name[at] == name[at - 1] && strchr("iy", name[at]))
        return because(DOUBLE_VOWEL_ROLL, why, "ii and yy are always refused");
    return because(TARGET_LENGTH, why, "no target length leaves room for all of it");
}

const struct rule *crawl_forbidding_rule(const struct crawl *crawl, const char *name,
                                         struct phrase *why)
{
    const struct rule *rule = whole_name_fault(crawl, name, why);
    if (rule)
        return rule;
    struct trellis trellis;
    trellis_start(&trellis, crawl->graph);
    size_t at = 0;
    size_t length = 0;
    for (; name[at]; at += length) {
        length = trellis_token_length(name, at);
        const bool only_ends =
            trellis_end(&trellis) && trellis.mark.visit_count - trellis.mark.layer == 1;
        if (only_ends)
            return because(TARGET_LENGTH, why, "no target length leaves room for all of it");
        if (!trellis_add(&trellis, crawl_token(crawl->graph, name + at, length)))
            return token_fault(crawl, name, at, length, why);
    }
    /* Every path that spells it wants more letters. */
    if (length > 1 && !in_table(&crawl->draws[END_CLUSTER], name + at - length, length))
        return token_fault(crawl, name, at - length, length, why);
    const char *space = strrchr(name, ' ');
    if (space && strlen(space + 1) < 3)
        return because(SPACE_VETO, why, "no space comes so near the end");
    return because(TARGET_LENGTH, why, "no target length lets it end there");
}
