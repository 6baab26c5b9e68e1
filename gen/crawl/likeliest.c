/* The likeliest names, by branch and bound over the chain; declared in reading.h. */
#include <string.h>

#include "gen/crawl/reading.h"
#include "gen/crawl/spelling.h"
#include "gen/crawl/trellis.h"

/* Chances that differ by less than this share are a tie, told apart only by rounding. Ties run into
 * the millions, so the search keeps the first that it meets. */
#define TIE 1e-9

struct search {
    const struct crawl *crawl;
    struct trellis trellis;
    char letters[NAME_ROOM];
    struct crawl_ranked *names;
    size_t wanted, found;
    double floor;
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

static void descend(struct search *search, size_t length)
{
    struct trellis *trellis = &search->trellis;
    const struct crawl_graph *graph = trellis->graph;
    const struct trellis_mark mark = trellis->mark;
    double bound = 0;
    for (size_t at = mark.layer; at < mark.visit_count; at++)
        bound += trellis->visits[at].reach * graph->nodes[trellis->visits[at].node].best;
    if (bound < search->floor)
        return;
    const struct visit *end = trellis_end(trellis);
    if (end && length >= SHORTEST_NAME && end->reach >= search->floor)
        offer(search, end->reach);
    for (size_t token = NO_LETTERS + 1; token < graph->token_count; token++) {
        if (trellis_add(trellis, (uint8_t)token)) {
            memcpy(search->letters + length, graph->tokens[token], sizeof graph->tokens[token]);
            descend(search, length + strlen(graph->tokens[token]));
        }
        trellis->mark = mark;
    }
}

void crawl_likeliest(const struct crawl *crawl, struct crawl_ranked *names, size_t count)
{
    struct search search = {.crawl = crawl, .names = names, .wanted = count};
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
    for (size_t at = 0; crawl->kind == KIND_JIYVA && at < count; at++)
        names[at].chance /= 1 - crawl->graph->short_chance;
}
