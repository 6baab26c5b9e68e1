/* The state machine as a Markov chain whose moves add whole tokens: a letter, a cluster or a space.
 *
 * A refused vowel leads back to the same node. Moves leave that loop out and share its chance among
 * themselves, as if there were no limit on the steps. */
#ifndef GEN_CRAWL_GRAPH_H
#define GEN_CRAWL_GRAPH_H

#include "gen/crawl/machine.h"
#include "gen/engine/text_model.h"

enum { NO_LETTERS = 0, MOST_TOKENS = 128, LETTER_CODES = 28, MOST_DECISIONS = 320 };

/* The chance of any way through one step is a whole number of these parts. */
#define STEP_PARTS (UINT64_C(5) * 5 * 5 * 18 * 7 * 37 * 67 * 42 * 26 * 29 * 20)

struct crawl_move {
    uint32_t to;
    uint8_t token;
    uint8_t rule;                  /* that drew the token */
    bool ends_odd;                 /* the last option picked was an odd one */
    uint64_t parts;                /* its chance in one step */
    double chance;                 /* its chance among the moves */
    uint32_t first_use, use_count; /* refused vowels included */
};

struct crawl_node {
    struct crawl_state state;
    uint64_t leaving_parts; /* the chance that a step does not lead back here */
    uint32_t first_move;
    uint8_t token_moves[MOST_TOKENS + 1]; /* where each token's moves begin, from first_move */
    double best;                          /* no one ending is likelier than this from here */
};

struct crawl_graph {
    struct crawl_node *nodes; /* the start is first */
    uint32_t *order;          /* every move leads to a node later in this order */
    struct crawl_move *moves;
    struct use *uses;
    size_t node_count, move_count, use_count;
    struct decision decisions[MOST_DECISIONS];
    size_t decision_count;
    char tokens[MOST_TOKENS][4];
    size_t token_count;
    uint8_t token_index[LETTER_CODES][LETTER_CODES][LETTER_CODES];
    /* Of a name under four letters: its chance, and the uses that it implies. */
    double short_chance;
    struct use short_uses[2 * MOST_DECISIONS];
    size_t short_use_count;
};

/* NULL if memory ran out. */
struct crawl_graph *crawl_graph_build(const struct crawl *crawl);
void crawl_graph_free(struct crawl_graph *graph);

/* The token for up to three lower-case letters or a space; NO_LETTERS if there is none. */
uint8_t crawl_token(const struct crawl_graph *graph, const char *letters, size_t count);

static inline const struct crawl_move *crawl_moves_from(const struct crawl_graph *graph,
                                                        const struct crawl_node *node, size_t token)
{
    return graph->moves + node->first_move + node->token_moves[token];
}

/* One way through a step. */
enum { MOST_STEP_DRAWS = 4 };

struct crawl_way {
    struct crawl_step step;
    uint64_t parts;
    struct decision decisions[MOST_STEP_DRAWS];
    size_t count;
};

typedef bool crawl_way_sink(void *context, const struct crawl_way *way);

/* Offers every way from a node's state to the next node, until the sink returns false. */
bool crawl_ways(const struct crawl *crawl, struct crawl_state state, crawl_way_sink *sink,
                void *context);

#endif
