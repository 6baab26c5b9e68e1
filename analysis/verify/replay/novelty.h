/* What is new in a search for test vectors, whether it tries seeds or chooses dice. As in a
 * coverage-guided fuzzer, a run shows features, and is kept if no run before it showed one of them.
 */
#ifndef ANALYSIS_VERIFY_REPLAY_NOVELTY_H
#define ANALYSIS_VERIFY_REPLAY_NOVELTY_H

#include "base/map.h"
#include "gen/engine/generator.h"

/* Each value of a draw up to this bound is a feature. Of a larger one, only the ends are. */
enum { LARGEST_LISTED_BOUND = 128, MOST_LISTED_TURNS = 32 };

enum feature {
    FEATURE_END,         /* a draw's first or last value */
    FEATURE_VALUE,       /* any value of a draw */
    FEATURE_SEQUENCE,    /* one rule's draw after another's */
    FEATURE_TURNS,       /* how often a loop went round */
    FEATURE_MENTION,     /* a rule that applied with no draw */
    FEATURE_FIELD,       /* a value of a field */
    FEATURE_COMBINATION, /* values of two or three fields */
    /* With these, the search for forced dice remembers what it has tried. */
    FEATURE_OUTPUT,
    FEATURE_ROW,
    FEATURE_EDGE,
    FEATURE_CONTEXT,
    FEATURE_TURN_SWEPT,
    FEATURE_SITE_EDGE,
    FEATURE_SEQUEL,
    FEATURE_LOOP,
};

/* Starts as {0}. Free `seen` at the end. */
struct novelty {
    struct map seen;
    uint64_t recent[1 << 12]; /* a cache of its keys, since nearly every feature is an old one */
    size_t value_counts[MAX_FIELDS];
    bool lacks_memory;
};

/* True the first time. `key` tells apart the features of one kind. */
bool novelty_note(struct novelty *novelty, enum feature feature, uint64_t key);

/* The same for a field's hash_of_value, until the field has shown `most` values. */
bool novelty_note_field(struct novelty *novelty, size_t field, uint64_t hash, size_t most);

uint64_t hash_of_value(size_t field, struct value value);

/* The least or the greatest number that a field has had so far. */
enum { LEAST_END, GREATEST_END, ENDS };

struct field_end {
    bool is_set;
    int64_t value;
};

static inline bool field_end_is_passed(struct field_end end, size_t which, struct value value)
{
    if (value.text)
        return false;
    return !end.is_set ||
           (which == LEAST_END ? value.number < end.value : value.number > end.value);
}

#endif
