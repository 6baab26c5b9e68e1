/* A name drawn alone costs mostly mispredicted branches and waits on one chain of multiplications.
 * Here a draw is one lookup, and a batch of names takes its draws in turn, so the processor always
 * has independent work. Anything rare (the step cap, a filtered word, a name that is too short) is
 * left to the plain replay. */
#include "gen/crawl/table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "gen/crawl/machine.h"
#include "gen/crawl/replay.h"
#include "gen/crawl/spelling.h"
#include "gen/model.h"

/* A state's edges, one for each value of its draw, lie together. A place is the index of the first,
 * the draw's bound (0 once the name is done) and, in an edge, the number of letters added. */
enum { BOUND_MASK = 0x7f, COUNT_SHIFT = 7, COUNT_MASK = 3, INDEX_SHIFT = 9 };

struct edge {
    char letters[4];
    uint32_t place;
};

enum { LANES = 32, SIEVE_BITS = 14, WORD_ROOM = 8 };

struct crawl_table {
    struct edge *edges;
    uint32_t start;
    uint32_t sign_shifts[BOUND_MASK + 1]; /* by bound, which tells the letter draws apart */
    bool sieve[1 << SIEVE_BITS];          /* true for the hash of a filtered word */
};

/* Hashes the first letters of a word, in either case. WORD_ROOM bytes must be readable. */
static inline size_t sieve_slot(const char *word, size_t length)
{
    static const unsigned char masks[2 * WORD_ROOM] = {31, 31, 31, 31, 31, 31, 31, 31};
    uint64_t letters;
    uint64_t mask;
    memcpy(&letters, word, sizeof letters);
    memcpy(&mask, masks + (length < WORD_ROOM ? WORD_ROOM - length : 0), sizeof mask);
    return (size_t)((letters & mask) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SIEVE_BITS));
}

struct builder {
    const struct crawl *crawl;
    struct map places;
    size_t edge_count;
};

static bool place_of(struct builder *builder, struct crawl_state state, uint32_t *place)
{
    *place = 0;
    if (state.rule == NAME_DONE)
        return true;
    bool added;
    uint32_t *known = map_insert(&builder->places, &state, sizeof state, &added);
    if (!known)
        return false;
    if (added) {
        const uint32_t bound = builder->crawl->draws[state.rule].bound;
        *known = (uint32_t)builder->edge_count << INDEX_SHIFT | bound;
        builder->edge_count += bound;
    }
    *place = *known;
    return true;
}

static bool add_edges(struct builder *builder, struct crawl_state state, struct edge *edge)
{
    const struct crawl *crawl = builder->crawl;
    for (uint32_t value = 0; value < crawl->draws[state.rule].bound; value++, edge++) {
        const struct crawl_step step = crawl_advance(crawl, state, value);
        if (!place_of(builder, step.next, &edge->place))
            return false;
        edge->place |= (uint32_t)strlen(step.letters) << COUNT_SHIFT;
        char previous = !state.length ? '\0' : state.last == ' ' ? ' ' : 'a';
        for (size_t at = 0; at < sizeof edge->letters; previous = step.letters[at++])
            edge->letters[at] = crawl_is_capital(crawl, previous) ? (char)toupper(step.letters[at])
                                                                  : step.letters[at];
    }
    return true;
}

struct crawl_table *crawl_table_build(const struct crawl *crawl)
{
    struct crawl_table *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    struct builder builder = {.crawl = crawl, .places = MAP_OF(uint32_t)};
    size_t capacity = 0;
    bool ok = place_of(&builder, CRAWL_START, &table->start);
    for (size_t at = 0; ok && at < builder.places.count; at++) {
        struct crawl_state state;
        memcpy(&state, map_key(&builder.places, at), sizeof state);
        const uint32_t first = *(uint32_t *)map_value(&builder.places, at) >> INDEX_SHIFT;
        ok = array_reserve(&table->edges, &capacity, builder.edge_count, sizeof(struct edge)) &&
             add_edges(&builder, state, table->edges + first);
    }
    map_free(&builder.places);
    if (!ok) {
        crawl_table_free(table);
        return NULL;
    }
    for (enum crawl_rule rule = 0; rule < CRAWL_DRAWS; rule++)
        table->sign_shifts[crawl->draws[rule].bound] = crawl_sign_shift(crawl, rule);
    for (size_t at = 0; at < crawl->filtered_words; at++) {
        char word[WORD_ROOM];
        memcpy(word, crawl_filter[at], sizeof word);
        crawl_rot13(word, sizeof word);
        table->sieve[sieve_slot(word, strlen(word))] = true;
    }
    return table;
}

void crawl_table_free(struct crawl_table *table)
{
    if (table)
        free(table->edges);
    free(table);
}

struct lane {
    struct pcg32 pcg;
    char *end; /* of the letters so far */
    uint32_t place;
};

/* Gives each unfinished lane one draw, and returns how many are still unfinished. */
static inline size_t draw_round(const struct crawl_table *table, struct lane **active, size_t count,
                                bool stream_dice)
{
    const struct edge *edges = table->edges;
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        struct lane *lane = active[at];
        const uint32_t place = lane->place;
        const uint32_t bound = place & BOUND_MASK;
        const uint32_t value =
            stream_dice ? pcg32_below(&lane->pcg, bound)
                        : crawl_remainder(pcg32_next(&lane->pcg), table->sign_shifts[bound], bound);
        const struct edge edge = edges[(place >> INDEX_SHIFT) + value];
        char *end = lane->end;
        lane->end = end + (edge.place >> COUNT_SHIFT & COUNT_MASK);
        lane->place = edge.place;
        memcpy(end, edge.letters, sizeof edge.letters);
        active[kept] = lane;
        kept += (edge.place & BOUND_MASK) != 0;
    }
    return kept;
}

/* Fills in the row; false if the name needs the plain replay. */
static inline bool finish(const struct crawl_table *table, const struct lane *lane, struct row *row)
{
    const char *word = row->text;
    const size_t length = (size_t)(lane->end - word);
    int64_t words = 1;
    bool rare = (lane->place & BOUND_MASK) || length < SHORTEST_NAME;
    for (const char *space; (space = strchr(word, ' ')) != NULL; word = space + 1, words++)
        rare |= table->sieve[sieve_slot(word, (size_t)(space - word))];
    rare |= table->sieve[sieve_slot(word, (size_t)(lane->end - word))];
    row->values[NAME_FIELD] = TEXT_VALUE(row->text);
    row->values[LENGTH_FIELD] = NUMBER_VALUE((int64_t)length);
    row->values[WORDS_FIELD] = NUMBER_VALUE(words);
    row->values[PLOG_FIELD] = NUMBER_VALUE(0);
    row->values[FIRST_FIELD] = TEXT_VALUE(crawl_initial(row->text[0]));
    return !rare;
}

static void draw_batch(const struct model *model, uint32_t seed, size_t count, struct row *rows)
{
    const struct crawl *crawl = model->game;
    const struct crawl_table *table = crawl->table;
    struct lane lanes[LANES];
    struct lane *active[LANES];
    for (size_t at = 0; at < count; at++) {
        memset(rows[at].text, 0, NAME_ROOM + WORD_ROOM);
        lanes[at] =
            (struct lane){crawl_pcg(crawl, seed + (uint32_t)at), rows[at].text, table->start};
        active[at] = &lanes[at];
    }
    /* A step takes at least one draw, so these rounds stay clear of the step cap. */
    size_t unfinished = count;
    for (uint32_t round = 0; unfinished && round < MOST_STEPS - 1; round++)
        unfinished = crawl->dice == STREAM_DICE ? draw_round(table, active, unfinished, true)
                                                : draw_round(table, active, unfinished, false);
    for (size_t at = 0; at < count; at++)
        if (!finish(table, &lanes[at], &rows[at]))
            model_draw(model, seed + (uint32_t)at, &rows[at]);
}

void crawl_draw_many(const struct model *model, uint64_t seed, size_t count, struct row *rows)
{
    for (size_t at = 0; at < count; at += LANES)
        draw_batch(model, (uint32_t)(seed + at), count - at < LANES ? count - at : LANES,
                   rows + at);
}
