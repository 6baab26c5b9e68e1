/* The likeliest names, by branch and bound over the chain; declared in reading.h. */
#include <math.h>
#include <string.h>

#include "base/map.h"
#include "gen/crawl/reading.h"
#include "gen/crawl/spelling.h"
#include "gen/crawl/trellis.h"

/* Chances that differ by less than this share are a tie, told apart only by rounding. Ties run into
 * the millions, so the search keeps the first that it meets. */
#define TIE 1e-5

struct search {
    const struct crawl *crawl;
    struct trellis trellis;
    char letters[NAME_ROOM];
    struct crawl_ranked *names;
    size_t wanted, found;
    double floor;
    /* Bounds learnt by searching, for a unit of chance spread over the nodes in a given way. Most
     * letters lead to the same spread as another, so this prunes nearly everything. */
    struct map bounds;
};

static void offer(struct search *search, double chance)
{
    struct crawl_ranked entry = {.chance = chance};
    memcpy(entry.name, search->letters, sizeof entry.name);
    crawl_spell(search->crawl, entry.name);
    size_t place = search->found;
    search->found += search->found < search->wanted;
    for (; place && chance > search->names[place - 1].chance * (1 + TIE); place--)
        if (place < search->wanted)
            search->names[place] = search->names[place - 1];
    if (place < search->wanted)
        search->names[place] = entry;
    if (search->found == search->wanted)
        search->floor = search->names[search->found - 1].chance * (1 + TIE);
}

/* The bound for the newest token's spread, to be multiplied by `total`. NULL, with the whole bound
 * in `total`, if it is not worth keeping or memory ran out. */
static double *learnt_bound(struct search *search, double *total)
{
    const struct trellis *trellis = &search->trellis;
    const struct visit *visits = trellis->visits + trellis->mark.layer;
    const size_t count = trellis->mark.visit_count - trellis->mark.layer;
    struct {
        uint32_t node;
        float share;
    } spread[MOST_VISITS / NAME_ROOM];
    double bound = 0;
    *total = 0;
    for (size_t at = 0; at < count; at++)
        *total += visits[at].reach;
    for (size_t at = 0; at < count; at++) {
        spread[at].node = visits[at].node;
        spread[at].share = (float)(visits[at].reach / *total);
        bound += visits[at].reach / *total * trellis->graph->nodes[visits[at].node].best;
    }
    bool added;
    double *learnt = bound * *total < search->floor
                         ? NULL
                         : map_insert(&search->bounds, spread, count * sizeof *spread, &added);
    if (learnt && added)
        *learnt = bound;
    *total *= learnt ? 1 : bound;
    return learnt;
}

/* Returns a bound on the chance of any name that goes on from here. */
static double descend(struct search *search, size_t length)
{
    struct trellis *trellis = &search->trellis;
    const struct crawl_graph *graph = trellis->graph;
    const struct trellis_mark mark = trellis->mark;
    double total;
    double *learnt = learnt_bound(search, &total);
    const double bound = learnt ? *learnt * total : total;
    if (bound < search->floor)
        return bound;
    const struct visit *end = trellis_end(trellis);
    double best = end && length >= SHORTEST_NAME ? end->reach : 0;
    if (best >= search->floor)
        offer(search, best);
    for (size_t token = NO_LETTERS + 1; token < graph->token_count; token++) {
        if (trellis_add(trellis, (uint8_t)token)) {
            memcpy(search->letters + length, graph->tokens[token], sizeof graph->tokens[token]);
            best = fmax(best, descend(search, length + strlen(graph->tokens[token])));
        }
        trellis->mark = mark;
    }
    if (learnt)
        *learnt = best / total;
    return best;
}

void crawl_likeliest(const struct crawl *crawl, struct crawl_ranked *names, size_t count)
{
    struct search search = {
        .crawl = crawl, .names = names, .wanted = count, .bounds = MAP_OF(double)};
    double floor = crawl->graph->nodes[0].best;
    while (search.found < count) {
        floor /= 2;
        search.floor = floor;
        search.found = 0;
        search.letters[0] = '\0';
        if (crawl->kind == KIND_DEFAULT)
            offer(&search, crawl->graph->short_chance);
        trellis_start(&search.trellis, crawl->graph);
        descend(&search, 0);
    }
    map_free(&search.bounds);
    for (size_t at = 0; crawl->kind == KIND_JIYVA && at < count; at++)
        names[at].chance /= 1 - crawl->graph->short_chance;
}
