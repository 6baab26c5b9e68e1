#include "analysis/odds/census/tally.h"

#include <stdlib.h>

struct tally *tallies_new(const struct grouping *groupings, size_t grouping_count, size_t count)
{
    struct tally *tallies = calloc(count + 1, sizeof *tallies);
    for (size_t at = 0; tallies && at < count; at++) {
        tallies[at].grouping = groupings[at % grouping_count];
        tallies[at].counts = distribution_of_width(tallies[at].grouping.count);
    }
    return tallies;
}

void tallies_free(struct tally *tallies, size_t count)
{
    for (size_t at = 0; tallies && at < count; at++)
        distribution_free(&tallies[at].counts);
    free(tallies);
}

/* A word that stands for this value alone, if there is one. Numbers are odd and texts even. */
static inline bool pack(struct value value, uint64_t *word)
{
    if (!value.text) {
        *word = (uint64_t)value.number << 1 | 1;
        return value.number == (int32_t)value.number;
    }
    *word = 0;
    size_t length = 0;
    for (; value.text[length] && length < sizeof *word - 1; length++)
        *word = (*word | (unsigned char)value.text[length]) << 8;
    return !value.text[length];
}

static inline struct cell *cell_of(struct tally *tally, const struct row *row, size_t width)
{
    struct shortcut wanted = {{0}, NULL};
    uint64_t hash = 0;
    bool packs = width <= SHORTCUT_WIDTH;
    for (size_t at = 0; packs && at < width; at++) {
        packs = pack(row->values[tally->grouping.fields[at]], &wanted.words[at]);
        hash = (hash + wanted.words[at]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    struct shortcut *shortcut = &tally->shortcuts[(hash >> 54) % TALLY_SHORTCUTS];
    bool known = packs && shortcut->cell;
    for (size_t at = 0; known && at < width; at++)
        known = shortcut->words[at] == wanted.words[at];
    if (known)
        return shortcut->cell;

    struct value values[MAX_FIELDS];
    wanted.cell = distribution_cell(&tally->counts, grouping_pick(&tally->grouping, row, values));
    if (packs)
        *shortcut = wanted;
    return wanted.cell;
}

bool tally_rows(struct tally *tally, const struct row *rows, size_t count)
{
    const size_t width = tally->grouping.count;
    for (size_t at = 0; at < count; at++) {
        /* The constant lets the compiler drop the loops in the commonest case. */
        struct cell *cell =
            width == 1 ? cell_of(tally, &rows[at], 1) : cell_of(tally, &rows[at], width);
        if (!cell)
            return false;
        cell->count++;
    }
    tally->counts.total += count;
    return true;
}
