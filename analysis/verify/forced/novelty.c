#include "analysis/verify/forced/novelty.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 1 << 12,
    LARGEST_LISTED_BOUND = 128,
    MOST_LISTED_TURNS = 32,
    NEEDED_FIELD_VALUES = 512,
    MOST_FIELD_VALUES = 8192,
    MOST_PAIRS = 2048, /* of the values of two fields */
    MOST_TRIPLES = 1536,
};

/* 0 marks an empty slot. */
static uint64_t *slot_for(uint64_t *keys, size_t slot_count, uint64_t key)
{
    size_t at = (size_t)(key >> 20) & (slot_count - 1);
    while (keys[at] && keys[at] != key)
        at = (at + 1) & (slot_count - 1);
    return &keys[at];
}

static bool grow(struct novelty_record *record)
{
    const size_t slot_count = record->slot_count ? 2 * record->slot_count : FIRST_SLOTS;
    uint64_t *keys = calloc(slot_count, sizeof *keys);
    if (!keys)
        return false;
    for (size_t at = 0; at < record->slot_count; at++)
        if (record->keys[at])
            *slot_for(keys, slot_count, record->keys[at]) = record->keys[at];
    free(record->keys);
    record->keys = keys;
    record->slot_count = slot_count;
    return true;
}

bool novelty_note(struct novelty_record *record, enum sight sight, uint64_t key)
{
    if (2 * record->key_count >= record->slot_count && !grow(record)) {
        record->lacks_memory = true;
        return false;
    }
    key = hash_pair(key, sight) | 1;
    uint64_t *slot = slot_for(record->keys, record->slot_count, key);
    if (*slot)
        return false;
    *slot = key;
    record->key_count++;
    return true;
}

void novelty_free(struct novelty_record *record)
{
    free(record->keys);
}

static uint64_t hash_of_value(size_t field, struct value value)
{
    return hash_pair(field, value.text ? hash_bytes(value.text, strlen(value.text))
                                       : (uint64_t)value.number);
}

uint64_t hash_of_fields(const struct generator *generator, const struct row *row)
{
    uint64_t hash = 0;
    for (size_t field = 0; field < generator->field_count; field++)
        hash = hash_pair(hash, hash_of_value(field, row->values[field]));
    return hash;
}

/* Past a few dozen turns, only a doubling is news. */
static uint64_t turns_class(uint32_t turns)
{
    uint64_t class = MOST_LISTED_TURNS;
    if (turns <= MOST_LISTED_TURNS)
        return turns;
    for (; turns > MOST_LISTED_TURNS; turns /= 2)
        class ++;
    return class;
}

static bool judge_throws(struct novelty_record *record, const struct throw_list *made)
{
    bool novel = false;
    uint64_t previous = 0;
    for (size_t at = 0; at < made->count; at++) {
        const struct die_throw *thrown = &made->throws[at];
        const struct draw_site *site = thrown->site;
        if (thrown->value == 0 || thrown->value == thrown->bound - 1)
            novel |= novelty_note(record, SIGHT_END, hash_pair(site->number, thrown->value == 0));
        else if (thrown->bound <= LARGEST_LISTED_BOUND && !record->is_crowded)
            novel |= novelty_note(record, SIGHT_VALUE, hash_pair(site->number, thrown->value));
        /* Sites can be so many that their pairs would fill the rows. */
        if (!record->is_crowded || !at || made->throws[at - 1].site->rule != site->rule)
            novel |= novelty_note(record, SIGHT_SEQUENCE, hash_pair(previous, site->number));
        previous = site->rule_number;
        if (thrown->turn + 1 == site->times)
            novel |= novelty_note(record, SIGHT_TURNS,
                                  hash_pair(site->number, turns_class(site->times)));
    }
    return novelty_note(record, SIGHT_SEQUENCE, hash_pair(previous, 0)) || novel;
}

static bool judge_combinations(struct novelty_record *record, const uint64_t *hashes,
                               const size_t *sizes, size_t count)
{
    bool novel = false;
    for (size_t one = 0; one < count; one++) {
        for (size_t two = one + 1; two < count; two++) {
            const size_t size = sizes[one] * sizes[two];
            const uint64_t pair = hash_pair(hashes[one], hashes[two]);
            if (size > MOST_PAIRS)
                continue;
            novel |= novelty_note(record, SIGHT_COMBINATION, pair);
            for (size_t three = two + 1; three < count; three++)
                if (size * sizes[three] <= MOST_TRIPLES)
                    novel |=
                        novelty_note(record, SIGHT_COMBINATION, hash_pair(pair, hashes[three]));
        }
    }
    return novel;
}

static bool judge_fields(struct novelty_record *record, const struct row *row)
{
    const struct generator *generator = record->generator;
    const size_t most = record->is_crowded ? NEEDED_FIELD_VALUES : MOST_FIELD_VALUES;
    uint64_t hashes[MAX_FIELDS];
    size_t sizes[MAX_FIELDS];
    size_t varying = 0;
    uint64_t output = 0;
    bool novel = false;
    for (size_t field = 0; field < generator->field_count; field++) {
        size_t *values = &record->value_counts[field];
        if (generator->fields[field].is_open)
            continue;
        const uint64_t hash = hash_of_value(field, row->values[field]);
        if (*values < most && novelty_note(record, SIGHT_FIELD, hash)) {
            ++*values;
            novel = true;
        }
        if (*values > 1 && *values < MOST_PAIRS) {
            output = hash_pair(output, hash);
            hashes[varying] = hash;
            sizes[varying++] = *values;
        }
    }
    if (record->wants_combinations && !record->is_crowded &&
        novelty_note(record, SIGHT_OUTPUT, output))
        novel |= judge_combinations(record, hashes, sizes, varying);
    return novel;
}

bool novelty_judge(struct novelty_record *record, const struct steered_dice *dice,
                   const struct row *row)
{
    bool novel = judge_throws(record, &dice->made);
    for (size_t at = 0; at < dice->mention_count; at++) {
        const struct rule_mention *mention = &dice->mentions[at];
        const size_t rule = generator_rule_index(record->generator, mention->rule);
        novel |= novelty_note(record, SIGHT_MENTION, hash_pair(rule, mention->situation));
    }
    return judge_fields(record, row) || novel;
}
