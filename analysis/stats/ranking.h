/* Puts items in order of weight, and picks the top N. Of items that tie, the earlier comes first.
 */
#ifndef ANALYSIS_STATS_RANKING_H
#define ANALYSIS_STATS_RANKING_H

#include <stdbool.h>
#include <stddef.h>

struct ranking_item {
    double weight;
    size_t index;   /* the item's place among all */
    bool is_pinned; /* it ranks above every item that is not */
};

/* Starts as {0}. Free its items. */
struct ranking {
    struct ranking_item *items;
    size_t count, capacity;
};

/* False if memory ran out. */
bool ranking_add(struct ranking *ranking, struct ranking_item item);

/* Puts the heaviest first. The functions below need that. */
void ranking_sort(struct ranking *ranking);

/* A `top` of 0 takes every item. */
bool ranking_has_in_top(const struct ranking *ranking, size_t top, struct ranking_item item);

/* Whether the first item to be left out is as heavy as the last in the top. */
bool ranking_cuts_a_tie(const struct ranking *ranking, size_t top);

#endif
