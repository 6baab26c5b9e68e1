#include "gen/crawl/machine.h"

#include <string.h>

enum { ANY_CONSONANT = 'b', ANY_VOWEL = 'a' };

static bool ends_in_plain_vowel(struct crawl_state state)
{
    return state.last && strchr("aeiou", state.last);
}

static struct crawl_state drawing(struct crawl_state state, uint8_t rule)
{
    state.rule = rule;
    state.starts_step = false;
    return state;
}

/* States forget what can no longer matter, which keeps the chain and the table small. */
static struct crawl_state ending(struct crawl_state state, uint8_t rule)
{
    return (struct crawl_state){.rule = rule, .length = state.length};
}

static struct crawl_state wanting_consonant(struct crawl_state state)
{
    state.last = state.last == ' ' ? ' ' : ANY_VOWEL;
    state.before = ANY_VOWEL;
    return drawing(state, CLUSTER_ROLL);
}

static struct crawl_state wanting_letter(struct crawl_state state)
{
    if (state.last == ANY_CONSONANT)
        return drawing(state, VOWEL);
    if (state.before == ANY_CONSONANT)
        return drawing(state, SECOND_VOWEL_ROLL);
    return wanting_consonant(state);
}

static struct crawl_state next_step(const struct crawl *crawl, struct crawl_state state)
{
    if (state.length >= state.target)
        return ending(state,
                      state.target < 8 && ends_in_plain_vowel(state) ? FINAL_ROLL : NAME_DONE);

    if (!state.length || state.last == ' ') {
        state.before = ANY_VOWEL;
        state = drawing(state, INITIAL);
    } else if (crawl->kind != KIND_JIYVA && !state.spaced && state.length >= 6 &&
               state.length + 5 <= state.target) {
        state = drawing(state, SPACE_ROLL);
    } else {
        state = wanting_letter(state);
    }
    state.starts_step = true;
    return state;
}

static struct crawl_step adding(const struct crawl *crawl, struct crawl_state state,
                                const char *letters, size_t count)
{
    struct crawl_step step = {.letters = {0}};
    state.target = (uint8_t)(state.target + (count == 3));
    for (size_t at = 0; at < count; at++) {
        if (crawl->kind == KIND_JIYVA && state.length == LONGEST_JIYVA) {
            step.next = ending(state, NAME_DONE);
            return step;
        }
        step.letters[at] = letters[at];
        state.length++;
        state.before = state.last == ' ' || state.last == ANY_CONSONANT ? state.last : ANY_VOWEL;
        state.last = crawl_is_consonant(letters[at]) ? ANY_CONSONANT : letters[at];
        state.spaced = state.spaced || letters[at] == ' ';
    }
    step.next = next_step(crawl, state);
    return step;
}

static struct crawl_step silently(struct crawl_state next)
{
    return (struct crawl_step){.next = next};
}

static struct crawl_step aiming_at(const struct crawl *crawl, uint32_t target)
{
    if (crawl->kind == KIND_SCROLL)
        target += SCROLL_EXTRA;
    if (crawl->kind == KIND_JIYVA && target > LONGEST_JIYVA)
        target = LONGEST_JIYVA;
    const struct crawl_state empty = {.target = (uint8_t)target};
    return adding(crawl, empty, "j", crawl->kind == KIND_JIYVA);
}

static bool space_fits(const struct crawl *crawl, struct crawl_state state)
{
    const bool after_cluster = state.last == ANY_CONSONANT && state.before == ANY_CONSONANT;
    return crawl->kind != KIND_JIYVA && state.target >= 7 && state.length >= 3 &&
           state.length + 4 <= state.target && state.before != ' ' && !after_cluster;
}

static struct crawl_step trying_vowel(const struct crawl *crawl, struct crawl_state state,
                                      char vowel)
{
    const bool doubled = vowel == state.last;
    if (vowel == ' ' ? !space_fits(crawl, state) : doubled && (vowel == 'i' || vowel == 'y'))
        return silently(next_step(crawl, state));
    return doubled ? silently(drawing(state, DOUBLE_VOWEL_ROLL)) : adding(crawl, state, &vowel, 1);
}

static enum crawl_rule cluster_table(struct crawl_state state)
{
    if (!state.length || state.last == ' ')
        return START_CLUSTER;
    return state.length + 2 >= state.target ? END_CLUSTER : MIDDLE_CLUSTER;
}

struct crawl_step crawl_advance(const struct crawl *crawl, struct crawl_state state, uint32_t value)
{
    const struct crawl_draw *draw = &crawl->draws[state.rule];
    const bool under = value < draw->threshold;
    switch (state.rule) {
    case BASE_LENGTH:
        state.target = (uint8_t)((uint32_t)crawl_rules[BASE_LENGTH].base + value);
        return silently(drawing(state, BONUS_ROLL));
    case BONUS_ROLL:
        return under ? silently(drawing(state, BONUS_LENGTH)) : aiming_at(crawl, state.target + 1U);
    case BONUS_LENGTH:
        return aiming_at(crawl, state.target + value);
    case SPACE_ROLL:
        return under ? silently(wanting_letter(state)) : adding(crawl, state, " ", 1);
    case SECOND_VOWEL_ROLL:
        return silently(under ? drawing(state, VOWEL) : wanting_consonant(state));
    case VOWEL:
        return trying_vowel(crawl, state, draw->letters[value]);
    case DOUBLE_VOWEL_ROLL:
        return under ? silently(next_step(crawl, state)) : adding(crawl, state, &state.last, 1);
    case CLUSTER_ROLL:
        return silently(drawing(state, (uint8_t)(under ? cluster_table(state) : CONSONANT)));
    case FINAL_ROLL:
        return silently(ending(state, under ? NAME_DONE : FINAL_CONSONANT));
    default:
        if (draw->clusters)
            return adding(crawl, state, draw->clusters[value], strlen(draw->clusters[value]));
        return adding(crawl, state, &draw->letters[value], 1);
    }
}

struct crawl_state crawl_cut_short(struct crawl_state state)
{
    return ending(state, ends_in_plain_vowel(state) ? FINAL_CONSONANT : NAME_DONE);
}

bool crawl_is_capital(const struct crawl *crawl, char previous)
{
    return crawl->kind == KIND_SCROLL || !previous || (previous == ' ' && crawl->capitalises_words);
}
