/* Whether a run shows something that no run before it did. */
#ifndef ANALYSIS_VERIFY_FORCED_NOVELTY_H
#define ANALYSIS_VERIFY_FORCED_NOVELTY_H

#include "analysis/verify/forced/steered_dice.h"

/* What a key of novelty_note stands for. */
enum sight {
    SIGHT_END,
    SIGHT_VALUE,
    SIGHT_SEQUENCE,
    SIGHT_TURNS,
    SIGHT_MENTION,
    SIGHT_FIELD,
    SIGHT_COMBINATION,
    SIGHT_OUTPUT,
    SIGHT_ROW,
    SIGHT_EDGE,
    SIGHT_CONTEXT,
    SIGHT_TURN_SWEPT,
    SIGHT_SITE_EDGE,
    SIGHT_SEQUEL,
    SIGHT_LOOP,
};

/* Starts as {.generator = ...}. */
struct novelty_record {
    const struct generator *generator;
    bool wants_combinations; /* of fields; set it once their numbers of values are known */
    bool is_crowded;         /* rows are running out, so only branches and ends count */
    bool lacks_memory;

    /* The rest is private. */
    uint64_t *keys;
    size_t key_count, slot_count;
    size_t value_counts[MAX_FIELDS];
};

/* True the first time. */
bool novelty_note(struct novelty_record *record, enum sight sight, uint64_t key);

/* Notes all that the last run of `dice` shows. */
bool novelty_judge(struct novelty_record *record, const struct steered_dice *dice,
                   const struct row *row);
void novelty_free(struct novelty_record *record);

uint64_t hash_of_fields(const struct generator *generator, const struct row *row);

#endif
