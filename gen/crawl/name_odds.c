#include "gen/crawl/name_odds.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "gen/crawl/reading.h"
#include "gen/crawl/spelling.h"
#include "gen/crawl/trellis.h"

static bool flow_start(struct crawl_flow *flow, const struct crawl_graph *graph,
                       struct error *error)
{
    *flow = (struct crawl_flow){graph, malloc(graph->node_count * sizeof *flow->mass)};
    if (!flow->mass)
        return FAIL_MEMORY(error);
    for (size_t node = 0; node < graph->node_count; node++)
        for (size_t spaces = 0; spaces < MOST_WORDS; spaces++)
            mpq_init(flow->mass[node][spaces]);
    return true;
}

void crawl_flow_free(struct crawl_flow *flow)
{
    for (size_t node = 0; flow->mass && node < flow->graph->node_count; node++)
        for (size_t spaces = 0; spaces < MOST_WORDS; spaces++)
            mpq_clear(flow->mass[node][spaces]);
    free(flow->mass);
    flow->mass = NULL;
}

/* Moves that differ only in their letters are taken together, which saves most of the work. */
static void flow_from_node(struct crawl_flow *flow, uint32_t index, size_t spaces, mpq_ptr share)
{
    const struct crawl_graph *graph = flow->graph;
    const struct crawl_node *node = &graph->nodes[index];
    const struct crawl_move *first = crawl_moves_from(graph, node, 0);
    const size_t count = node->token_moves[MOST_TOKENS];
    bool taken[UINT8_MAX + 1] = {false};
    for (size_t at = 0; at < count; at++) {
        if (taken[at])
            continue;
        uint64_t parts = 0;
        for (size_t other = at; other < count; other++) {
            if (first[other].to == first[at].to) {
                parts += first[other].parts;
                taken[other] = true;
            }
        }
        fraction_set_ratio(share, parts, node->leaving_parts);
        mpq_mul(share, share, flow->mass[index][spaces]);
        mpq_ptr onward =
            flow->mass[first[at].to][spaces + (graph->tokens[first[at].token][0] == ' ')];
        mpq_add(onward, onward, share);
    }
}

static void flow_run(struct crawl_flow *flow)
{
    mpq_t share;
    mpq_init(share);
    for (size_t place = 0; place < flow->graph->node_count; place++)
        for (size_t spaces = 0; spaces < MOST_WORDS - 1; spaces++)
            if (mpq_sgn(flow->mass[flow->graph->order[place]][spaces]))
                flow_from_node(flow, flow->graph->order[place], spaces, share);
    mpq_clear(share);
}

bool crawl_flow_from_start(struct crawl_flow *flow, const struct crawl_graph *graph,
                           struct error *error)
{
    if (!flow_start(flow, graph, error))
        return false;
    mpq_set_ui(flow->mass[0][0], 1, 1);
    flow_run(flow);
    return true;
}

static bool short_probability(const struct crawl_graph *graph, mpq_ptr probability,
                              struct error *error)
{
    struct crawl_flow flow;
    if (!crawl_flow_from_start(&flow, graph, error))
        return false;
    mpq_set_ui(probability, 0, 1);
    for (size_t node = 0; node < graph->node_count; node++)
        if (graph->nodes[node].state.rule == NAME_DONE &&
            graph->nodes[node].state.length < SHORTEST_NAME)
            mpq_add(probability, probability, flow.mass[node][0]);
    crawl_flow_free(&flow);
    return true;
}

bool crawl_retry_factor(const struct crawl *crawl, mpq_ptr factor, struct error *error)
{
    mpq_set_ui(factor, 0, 1);
    if (crawl->kind == KIND_JIYVA && !short_probability(crawl->graph, factor, error))
        return false;
    mpz_sub(mpq_numref(factor), mpq_denref(factor), mpq_numref(factor));
    mpq_inv(factor, factor);
    return true;
}

bool crawl_name_probability(const struct crawl *crawl, const char *name, mpq_ptr probability,
                            struct error *error)
{
    char letters[NAME_ROOM] = "";
    char shown[NAME_ROOM];
    struct trellis trellis;
    mpq_set_ui(probability, 0, 1);
    if (!crawl_drawn_letters(crawl, name, letters))
        return true;
    memcpy(shown, letters, sizeof shown);
    crawl_spell(crawl, shown);
    if (strcmp(shown, name) != 0)
        return true;
    if (!letters[0])
        return short_probability(crawl->graph, probability, error);
    if (!crawl_retry_factor(crawl, probability, error))
        return false;
    mpq_t reach[MOST_VISITS];
    trellis_spell(&trellis, crawl->graph, letters);
    trellis_exact(&trellis, reach);
    mpq_mul(probability, probability, reach[trellis_end(&trellis) - trellis.visits]);
    for (size_t at = 0; at < trellis.mark.visit_count; at++)
        mpq_clear(reach[at]);
    return true;
}

/* The odds of the names that are not Plog, by first letter, length and spaces. */
struct shapes {
    mpq_t odds[26][NAME_ROOM][MOST_WORDS];
};

static mpq_ptr shape_at(struct shapes *shapes, size_t index)
{
    return shapes
        ->odds[index / MOST_WORDS / NAME_ROOM][index / MOST_WORDS % NAME_ROOM][index % MOST_WORDS];
}

#define SHAPE_COUNT (sizeof(struct shapes) / sizeof(mpq_t))

/* Adds the odds of the names that begin with `opening` under each first letter in `gainers`, and
 * takes them from `loser` unless that is 0. With `alone`, the opening is the whole name. */
static bool add_opening(const struct crawl *crawl, struct shapes *shapes, const char *opening,
                        bool alone, const char *gainers, char loser, struct error *error)
{
    const struct crawl_graph *graph = crawl->graph;
    struct trellis trellis;
    struct crawl_flow flow;
    if (!trellis_spell(&trellis, graph, opening))
        return true;
    if (!flow_start(&flow, graph, error))
        return false;
    mpq_t reach[MOST_VISITS];
    trellis_exact(&trellis, reach);
    for (size_t at = 0; at < trellis.mark.visit_count; at++) {
        if (at >= trellis.mark.layer)
            mpq_swap(flow.mass[trellis.visits[at].node][strchr(opening, ' ') != NULL], reach[at]);
        mpq_clear(reach[at]);
    }
    if (!alone)
        flow_run(&flow);
    for (size_t node = 0; node < graph->node_count; node++) {
        const struct crawl_state state = graph->nodes[node].state;
        for (size_t spaces = 0;
             state.rule == NAME_DONE && state.length >= SHORTEST_NAME && spaces < MOST_WORDS;
             spaces++) {
            for (const char *first = gainers; *first; first++) {
                mpq_ptr odds = shapes->odds[*first - 'a'][state.length][spaces];
                mpq_add(odds, odds, flow.mass[node][spaces]);
            }
            if (loser) {
                mpq_ptr odds = shapes->odds[loser - 'a'][state.length][spaces];
                mpq_sub(odds, odds, flow.mass[node][spaces]);
            }
        }
    }
    crawl_flow_free(&flow);
    return true;
}

static bool find_shapes(const struct crawl *crawl, bool by_first, struct shapes *shapes,
                        struct error *error)
{
    /* What follows a first letter depends only on whether it is a consonant. */
    bool ok = crawl->kind == KIND_JIYVA
                  ? add_opening(crawl, shapes, "j", false, "j", 0, error)
                  : add_opening(crawl, shapes, "b", false, "bcdfghjklmnpqrstvwxz", 0, error) &&
                        add_opening(crawl, shapes, "a", false, "aeiouy", 0, error);
    for (size_t at = 0; ok && by_first && at < crawl->filtered_words; at++) {
        const char gainer[] = {crawl_filter[at][0], '\0'};
        struct phrase word = phrase_of("%s", crawl_filter[at]);
        crawl_rot13(word.text, strlen(word.text));
        ok = add_opening(crawl, shapes, word.text, true, gainer, word.text[0], error) &&
             add_opening(crawl, shapes, phrase_of("%s ", word.text).text, false, gainer,
                         word.text[0], error);
    }
    mpq_t factor;
    mpq_init(factor);
    ok = ok && crawl_retry_factor(crawl, factor, error);
    for (size_t at = 0; ok && at < SHAPE_COUNT; at++)
        mpq_mul(shape_at(shapes, at), shape_at(shapes, at), factor);
    mpq_clear(factor);
    return ok;
}

/* Sends one name as an outcome of its own, and takes it out of its shape. */
static bool send_name(const struct crawl *crawl, const char *name, struct shapes *shapes,
                      outcome_sink *sink, void *context, struct error *error)
{
    mpq_t probability;
    mpq_init(probability);
    bool ok = crawl_name_probability(crawl, name, probability, error);
    if (ok && mpq_sgn(probability)) {
        struct row row = {.values = {[NAME_FIELD] = TEXT_VALUE(name)}};
        crawl_derive(&row);
        mpq_ptr shape = shapes->odds[name[0] - 'A'][row.values[LENGTH_FIELD].number]
                                    [row.values[WORDS_FIELD].number - 1];
        if (!row.values[PLOG_FIELD].number)
            mpq_sub(shape, shape, probability);
        ok = sink(context, &(struct outcome){.row = &row, .probability = probability}, error);
    }
    mpq_clear(probability);
    return ok;
}

void crawl_stand_in(size_t letter, size_t length, size_t spaces, char text[NAME_ROOM])
{
    assert(spaces < length && length < NAME_ROOM);
    memset(text, '\x7f', length);
    memset(text + 1, ' ', spaces);
    text[0] = (char)('A' + letter);
    text[length] = '\0';
}

static bool send_shape(struct shapes *shapes, size_t index, outcome_sink *sink, void *context,
                       struct error *error)
{
    struct row row = {.text = ""};
    crawl_stand_in(index / MOST_WORDS / NAME_ROOM, index / MOST_WORDS % NAME_ROOM,
                   index % MOST_WORDS, row.text);
    row.values[NAME_FIELD] = TEXT_VALUE(row.text);
    crawl_derive(&row);
    return sink(context, &(struct outcome){.row = &row, .probability = shape_at(shapes, index)},
                error);
}

bool crawl_exact(const struct model *model, const struct exact_request *request, outcome_sink *sink,
                 void *context, struct error *error)
{
    const struct crawl *crawl = model->game;
    struct shapes *shapes = malloc(sizeof *shapes);
    if (!shapes)
        return FAIL_MEMORY(error);
    for (size_t at = 0; at < SHAPE_COUNT; at++)
        mpq_init(shape_at(shapes, at));

    const bool by_first = request->fields & (FIELD_BIT(FIRST_FIELD) | FIELD_BIT(NAME_FIELD));
    bool ok = find_shapes(crawl, by_first, shapes, error) &&
              send_name(crawl, "Plog", shapes, sink, context, error);
    for (size_t at = 0; ok && at < request->text_count; at++) {
        bool sent = strcmp(request->texts[at], "Plog") == 0;
        for (size_t earlier = 0; earlier < at; earlier++)
            sent = sent || strcmp(request->texts[earlier], request->texts[at]) == 0;
        ok = progress_may_go_on(request->progress, error) &&
             (sent || send_name(crawl, request->texts[at], shapes, sink, context, error));
    }
    for (size_t at = 0; at < SHAPE_COUNT; at++) {
        ok = ok && (!mpq_sgn(shape_at(shapes, at)) || send_shape(shapes, at, sink, context, error));
        mpq_clear(shape_at(shapes, at));
    }
    free(shapes);
    return ok;
}
