#include "analysis/wish/outcomes.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/wish/text.h"

/* An outcome is kept as its words and the one number that may become a range. */
enum { COLUMN_WORDS, COLUMN_UNIT, COLUMN_NUMBER, NUMBERED_WIDTH };
enum number_unit { UNIT_NONE, UNIT_COUNT, UNIT_CHARGES };

struct wish_outcomes wish_outcomes_start(ask_set described)
{
    return (struct wish_outcomes){.described = described,
                                  .texts = distribution_of_width(1),
                                  .numbered = distribution_of_width(NUMBERED_WIDTH)};
}

static bool describes(const struct wish_outcomes *outcomes, ask_set asks)
{
    return (outcomes->described & asks) != 0;
}

/* Takes out of an exact description what is not to be described. */
static void narrow(const struct wish_outcomes *outcomes, const struct item *item,
                   struct request *adjectives)
{
    uint32_t wants = 0;
    for (enum ask ask = 0; ask < ASK_KINDS; ask++)
        if (describes(outcomes, ASK_BIT(ask)))
            wants |= ask_want(ask);
    /* A minus sign brings a curse, which is worth a word. */
    if (wants & WANT_BEATITUDE || item->reading->request.sign < 0)
        wants |= WANT_BEATITUDE;
    adjectives->wants &= wants;
    if (!describes(outcomes, ASK_BIT(ASK_ENCHANTMENT) | ASK_BIT(ASK_CHARGES)))
        adjectives->sign = 0;
}

/* Adds what the item was granted, but has no flag for: "historic", "unlocked", a gender. */
static void add_honoured(ask_set honoured, const struct item *item, struct request *adjectives)
{
    const struct request *request = &item->reading->request;
    for (enum ask ask = 0; ask < ASK_KINDS; ask++)
        if (honoured & ASK_BIT(ask))
            adjectives->wants |= ask_want(ask);
    if (honoured & ASK_BIT(ASK_GENDER))
        adjectives->gender = request->gender;
    if (honoured & ASK_BIT(ASK_TIN_STYLE))
        adjectives->tin_style = request->tin_style;
    if (honoured & ASK_BIT(ASK_SIZE))
        adjectives->glob_size = request->glob_size;
}

static void add_recharges(const struct item *item, struct buffer *words)
{
    const uint32_t recharges = item->marks[MARK_RECHARGED];
    if (recharges == 1)
        buffer_add_text(words, " (recharged once)");
    else if (recharges)
        buffer_printf(words, " (recharged %" PRIu32 " times)", recharges);
}

/* Adds the words, and returns the unit of the number that they leave out. */
static enum number_unit describe(struct wish_outcomes *outcomes, const struct world *world,
                                 const struct item *item, ask_set honoured)
{
    struct buffer *words = &outcomes->words;
    if (item->result != RESULT_GRANTED) {
        buffer_add_text(words, wish_describe_lack(item->result));
        return UNIT_NONE;
    }
    const bool has_charges = wish_has_charges(world, item->object);
    struct request adjectives = wish_adjectives_of(world, item);
    narrow(outcomes, item, &adjectives);
    add_honoured(honoured, item, &adjectives);
    if (has_charges || world->objects[item->object]->kind == KIND_TIN)
        adjectives.wants &= ~(uint32_t)WANT_EMPTY; /* these are called empty without being asked */
    if (has_charges && item->spe <= 0)
        buffer_add_text(words, item->spe ? "cancelled " : "empty ");
    wish_describe_item(world, item, &adjectives, words);
    if (!has_charges)
        return item->quantity > 1 ? UNIT_COUNT : UNIT_NONE;
    if (describes(outcomes, ASK_BIT(ASK_RECHARGES)))
        add_recharges(item, words);
    return item->spe > 0 ? UNIT_CHARGES : UNIT_NONE;
}

bool wish_outcomes_add(struct wish_outcomes *outcomes, const struct world *world,
                       const struct item *item, ask_set honoured, mpq_srcptr probability,
                       struct error *error)
{
    buffer_clear(&outcomes->words);
    const enum number_unit unit = describe(outcomes, world, item, honoured);
    if (outcomes->words.failed)
        return FAIL_MEMORY(error);
    const int32_t numbers[] = {
        [UNIT_NONE] = 0, [UNIT_COUNT] = item->quantity, [UNIT_CHARGES] = item->spe};
    const struct value values[NUMBERED_WIDTH] = {
        [COLUMN_WORDS] = TEXT_VALUE(buffer_text(&outcomes->words)),
        [COLUMN_UNIT] = NUMBER_VALUE(unit),
        [COLUMN_NUMBER] = NUMBER_VALUE(numbers[unit]),
    };
    return distribution_add_probability(&outcomes->numbered, values, probability, error);
}

/* Whether the outcome with another number is just as likely. */
static bool has_twin(struct distribution *numbered, const struct cell *cell, int64_t number)
{
    struct value values[NUMBERED_WIDTH];
    memcpy(values, cell->values, sizeof values);
    values[COLUMN_NUMBER] = NUMBER_VALUE(number);
    const size_t index = distribution_index(numbered, values);
    return index != MAP_ABSENT &&
           mpq_equal(distribution_at(numbered, index)->probability, cell->probability);
}

static void write_range(const struct cell *cell, int64_t last, struct buffer *text)
{
    const int64_t first = cell->values[COLUMN_NUMBER].number;
    const char *words = cell->values[COLUMN_WORDS].text;
    const struct phrase range = first == last ? phrase_of("%" PRId64, first)
                                              : phrase_of("%" PRId64 " %s %" PRId64, first,
                                                          last - first > 1 ? "to" : "or", last);
    buffer_clear(text);
    if (cell->values[COLUMN_UNIT].number == UNIT_COUNT)
        buffer_printf(text, "%s %s", range.text, words);
    else if (cell->values[COLUMN_UNIT].number == UNIT_CHARGES)
        buffer_printf(text, "%s with %s charge%s", words, range.text, last > 1 ? "s" : "");
    else
        buffer_add_text(text, words);
    buffer_add_text(text, first == last ? "" : ", evenly");
}

bool wish_outcomes_finish(struct wish_outcomes *outcomes, struct error *error)
{
    struct distribution *numbered = &outcomes->numbered;
    mpq_t total;
    mpq_init(total);
    bool ok = true;
    for (size_t at = 0; ok && at < distribution_size(numbered); at++) {
        const struct cell *cell = distribution_at(numbered, at);
        const int64_t first = cell->values[COLUMN_NUMBER].number;
        if (has_twin(numbered, cell, first - 1))
            continue;
        int64_t last = first;
        mpq_set(total, cell->probability);
        for (; has_twin(numbered, cell, last + 1); last++)
            mpq_add(total, total, cell->probability);
        write_range(cell, last, &outcomes->words);
        ok = (!outcomes->words.failed || FAIL_MEMORY(error)) &&
             distribution_add_probability(&outcomes->texts,
                                          &TEXT_VALUE(buffer_text(&outcomes->words)), total, error);
    }
    mpq_clear(total);
    return ok;
}

void wish_outcomes_free(struct wish_outcomes *outcomes)
{
    distribution_free(&outcomes->texts);
    distribution_free(&outcomes->numbered);
    buffer_free(&outcomes->words);
}
