#include "analysis/stats/ranking.h"

#include "base/buffer.h"

bool ranking_add(struct ranking *ranking, struct ranking_item item)
{
    if (!array_reserve(&ranking->items, &ranking->capacity, ranking->count + 1, sizeof item))
        return false;
    ranking->items[ranking->count++] = item;
    return true;
}

static int compare_ranks(const void *left, const void *right)
{
    const struct ranking_item *one = left;
    const struct ranking_item *other = right;
    if (one->is_pinned != other->is_pinned)
        return one->is_pinned ? -1 : 1;
    if (one->weight != other->weight)
        return one->weight > other->weight ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

void ranking_sort(struct ranking *ranking)
{
    array_sort(ranking->items, ranking->count, sizeof *ranking->items, compare_ranks);
}

bool ranking_has_in_top(const struct ranking *ranking, size_t top, struct ranking_item item)
{
    return !top || ranking->count <= top || compare_ranks(&item, &ranking->items[top]) < 0;
}

bool ranking_cuts_a_tie(const struct ranking *ranking, size_t top)
{
    return top && ranking->count > top &&
           ranking->items[top].weight == ranking->items[top - 1].weight;
}
