/* The exact odds of names, from the Markov chain in graph.h. */
#ifndef GEN_CRAWL_NAME_ODDS_H
#define GEN_CRAWL_NAME_ODDS_H

#include "gen/crawl/graph.h"

bool crawl_exact(const struct model *model, const struct exact_request *request, outcome_sink *sink,
                 void *context, struct error *error);

/* The chance of exactly this name, letter case included. */
bool crawl_name_probability(const struct crawl *crawl, const char *name, mpq_ptr probability,
                            struct error *error);

/* Writes a text that equals no name, and stands for those with this first letter (0 is A), length
 * and number of spaces. */
void crawl_stand_in(size_t letter, size_t length, size_t spaces, char text[NAME_ROOM]);

/* Probability at each node, by the number of spaces so far. */
enum { MOST_WORDS = 8 };

struct crawl_flow {
    const struct crawl_graph *graph;
    mpq_t (*mass)[MOST_WORDS];
};

/* Puts everything at the start and lets it flow through the chain. */
bool crawl_flow_from_start(struct crawl_flow *flow, const struct crawl_graph *graph,
                           struct error *error);
void crawl_flow_free(struct crawl_flow *flow);

/* How much likelier every name is because Jiyva's short ones are drawn again; 1 for other kinds. */
bool crawl_retry_factor(const struct crawl *crawl, mpq_ptr factor, struct error *error);

#endif
