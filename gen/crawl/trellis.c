#include "gen/crawl/trellis.h"

static inline void follow(struct trellis *trellis, size_t from, uint8_t token)
{
    const struct crawl_graph *graph = trellis->graph;
    struct trellis_mark *mark = &trellis->mark;
    const struct crawl_node *node = &graph->nodes[trellis->visits[from].node];
    const struct crawl_move *end = crawl_moves_from(graph, node, token + 1U);
    for (const struct crawl_move *move = crawl_moves_from(graph, node, token); move < end; move++) {
        size_t to = mark->layer;
        while (to < mark->visit_count && trellis->visits[to].node != move->to)
            to++;
        if (to == mark->visit_count)
            trellis->visits[mark->visit_count++] = (struct visit){.node = move->to};
        trellis->visits[to].reach += trellis->visits[from].reach * move->chance;
        trellis->arcs[mark->arc_count++] = (struct arc){move, (uint16_t)from, (uint16_t)to};
    }
}

static void follow_silent_moves(struct trellis *trellis)
{
    const size_t end = trellis->mark.visit_count;
    for (size_t at = trellis->mark.layer; at < end; at++)
        if (trellis->graph->nodes[trellis->visits[at].node].token_moves[NO_LETTERS + 1])
            follow(trellis, at, NO_LETTERS);
}

void trellis_start(struct trellis *trellis, const struct crawl_graph *graph)
{
    trellis->graph = graph;
    trellis->mark = (struct trellis_mark){.visit_count = 1};
    trellis->visits[0] = (struct visit){.node = 0, .reach = 1};
    follow_silent_moves(trellis);
}

bool trellis_add(struct trellis *trellis, uint8_t token)
{
    const struct trellis_mark before = trellis->mark;
    trellis->mark.layer = before.visit_count;
    for (size_t at = before.layer; token != NO_LETTERS && at < before.visit_count; at++)
        follow(trellis, at, token);
    follow_silent_moves(trellis);
    return trellis->mark.visit_count > before.visit_count;
}

size_t trellis_token_length(const char *text, size_t at)
{
    size_t length = 1;
    if (at && text[at - 1] != ' ' && crawl_is_consonant(text[at]))
        while (crawl_is_consonant(text[at + length]))
            length++;
    return length;
}

static bool add_text(struct trellis *trellis, const char *text)
{
    const struct crawl_graph *graph = trellis->graph;
    for (size_t at = 0, length; text[at]; at += length) {
        length = trellis_token_length(text, at);
        if (!trellis_add(trellis, crawl_token(graph, text + at, length)))
            return false;
    }
    return true;
}

bool trellis_spell(struct trellis *trellis, const struct crawl_graph *graph, const char *text)
{
    trellis_start(trellis, graph);
    return add_text(trellis, text);
}

bool trellis_spell_name(struct trellis *trellis, const struct crawl *crawl, const char *name)
{
    const struct crawl_graph *graph = crawl->graph;
    /* A Jiyva name may be cut short of its target. */
    if (crawl->kind == KIND_JIYVA)
        return trellis_spell(trellis, graph, name);

    /* A name ends at its target or one letter past it, and three consonants count as two. */
    size_t counted = 0;
    for (size_t at = 0, in_a_row = 0; name[at]; at++) {
        in_a_row = crawl_is_consonant(name[at]) ? in_a_row + 1 : 0;
        counted += in_a_row == 3 ? 0 : 1;
    }
    struct trellis_mark *mark = &trellis->mark;
    trellis->graph = graph;
    *mark = (struct trellis_mark){.layer = 1, .visit_count = 1};
    trellis->visits[0] = (struct visit){.node = 0, .reach = 1};
    const struct crawl_move *end = crawl_moves_from(graph, graph->nodes, NO_LETTERS + 1);
    for (const struct crawl_move *move = crawl_moves_from(graph, graph->nodes, NO_LETTERS);
         move < end; move++) {
        const size_t target = graph->nodes[move->to].state.target;
        if (target != counted && target + 1 != counted)
            continue;
        trellis->arcs[mark->arc_count++] = (struct arc){move, 0, (uint16_t)mark->visit_count};
        trellis->visits[mark->visit_count++] = (struct visit){move->to, move->chance};
    }
    return add_text(trellis, name);
}

const struct visit *trellis_end(const struct trellis *trellis)
{
    for (size_t at = trellis->mark.layer; at < trellis->mark.visit_count; at++)
        if (trellis->graph->nodes[trellis->visits[at].node].state.rule == NAME_DONE)
            return &trellis->visits[at];
    return NULL;
}

void trellis_exact(const struct trellis *trellis, mpq_t reach[MOST_VISITS])
{
    for (size_t at = 0; at < trellis->mark.visit_count; at++)
        mpq_init(reach[at]);
    mpq_set_ui(reach[0], 1, 1);
    mpq_t share;
    mpq_init(share);
    for (const struct arc *arc = trellis->arcs; arc < trellis->arcs + trellis->mark.arc_count;
         arc++) {
        const struct crawl_node *from = &trellis->graph->nodes[trellis->visits[arc->from].node];
        fraction_set_ratio(share, arc->move->parts, from->leaving_parts);
        mpq_mul(share, share, reach[arc->from]);
        mpq_add(reach[arc->to], reach[arc->to], share);
    }
    mpq_clear(share);
}
