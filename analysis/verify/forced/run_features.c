#include "analysis/verify/forced/run_features.h"

enum {
    NEEDED_FIELD_VALUES = 512,
    MOST_FIELD_VALUES = 8192,
    MOST_PAIRS = 2048, /* of the values of two fields */
    MOST_TRIPLES = 1536,
};

uint64_t hash_of_fields(const struct generator *generator, const struct row *row)
{
    uint64_t hash = 0;
    for (size_t field = 0; field < generator->field_count; field++)
        hash = hash_pair(hash, hash_of_value(field, row->values[field]));
    return hash;
}

/* Past a few dozen turns, only a doubling of their number is a new feature. */
static uint64_t turns_class(uint32_t turns)
{
    uint64_t bucket = MOST_LISTED_TURNS;
    if (turns <= MOST_LISTED_TURNS)
        return turns;
    for (; turns > MOST_LISTED_TURNS; turns /= 2)
        bucket++;
    return bucket;
}

static bool note_throws(struct novelty *novelty, struct feature_choice choice,
                        const struct throw_list *made)
{
    bool novel = false;
    uint64_t previous = 0;
    for (size_t at = 0; at < made->count; at++) {
        const struct die_throw *thrown = &made->throws[at];
        const struct draw_site *site = thrown->site;
        if (thrown->value == 0 || thrown->value == thrown->bound - 1)
            novel |=
                novelty_note(novelty, FEATURE_END, hash_pair(site->number, thrown->value == 0));
        else if (thrown->bound <= LARGEST_LISTED_BOUND && !choice.is_crowded)
            novel |= novelty_note(novelty, FEATURE_VALUE, hash_pair(site->number, thrown->value));
        /* Sites can be so many that their pairs would fill the rows. */
        if (!choice.is_crowded || !at || made->throws[at - 1].site->rule != site->rule)
            novel |= novelty_note(novelty, FEATURE_SEQUENCE, hash_pair(previous, site->number));
        previous = site->rule_number;
        if (thrown->turn + 1 == site->times)
            novel |= novelty_note(novelty, FEATURE_TURNS,
                                  hash_pair(site->number, turns_class(site->times)));
    }
    return novelty_note(novelty, FEATURE_SEQUENCE, hash_pair(previous, 0)) || novel;
}

static bool note_combinations(struct novelty *novelty, const uint64_t *hashes, const size_t *sizes,
                              size_t count)
{
    bool novel = false;
    for (size_t one = 0; one < count; one++) {
        for (size_t two = one + 1; two < count; two++) {
            const size_t size = sizes[one] * sizes[two];
            const uint64_t pair = hash_pair(hashes[one], hashes[two]);
            if (size > MOST_PAIRS)
                continue;
            novel |= novelty_note(novelty, FEATURE_COMBINATION, pair);
            for (size_t three = two + 1; three < count; three++)
                if (size * sizes[three] <= MOST_TRIPLES)
                    novel |=
                        novelty_note(novelty, FEATURE_COMBINATION, hash_pair(pair, hashes[three]));
        }
    }
    return novel;
}

static bool note_fields(struct novelty *novelty, struct feature_choice choice,
                        const struct row *row)
{
    const struct generator *generator = choice.generator;
    const size_t most = choice.is_crowded ? NEEDED_FIELD_VALUES : MOST_FIELD_VALUES;
    uint64_t hashes[MAX_FIELDS];
    size_t sizes[MAX_FIELDS];
    size_t varying = 0;
    uint64_t output = 0;
    bool novel = false;
    for (size_t field = 0; field < generator->field_count; field++) {
        if (generator->fields[field].is_open)
            continue;
        const uint64_t hash = hash_of_value(field, row->values[field]);
        novel |= novelty_note_field(novelty, field, hash, most);
        const size_t values = novelty->value_counts[field];
        if (values > 1 && values < MOST_PAIRS) {
            output = hash_pair(output, hash);
            hashes[varying] = hash;
            sizes[varying++] = values;
        }
    }
    if (choice.wants_combinations && !choice.is_crowded &&
        novelty_note(novelty, FEATURE_OUTPUT, output))
        novel |= note_combinations(novelty, hashes, sizes, varying);
    return novel;
}

bool run_features_note(struct novelty *novelty, struct feature_choice choice,
                       const struct steered_dice *dice, const struct row *row)
{
    bool novel = note_throws(novelty, choice, &dice->made);
    for (size_t at = 0; at < dice->mention_count; at++) {
        const struct rule_mention *mention = &dice->mentions[at];
        const size_t rule = generator_rule_index(choice.generator, mention->rule);
        novel |= novelty_note(novelty, FEATURE_MENTION, hash_pair(rule, mention->situation));
    }
    return note_fields(novelty, choice, row) || novel;
}
