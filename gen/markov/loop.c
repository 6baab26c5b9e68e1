/* Gaussian elimination on the sparse graph. A node is taken out by joining each edge into it to
 * each edge out of it; the node that makes the fewest new edges goes first (Markowitz, 1957). Going
 * back through the removals then gives the visits. */
#include "gen/markov/loop.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct link {
    uint32_t node;
    mpq_t chance;
};

struct link_list {
    struct link *links;
    size_t count, capacity;
};

struct loop_node {
    struct link_list out; /* sorted by node */
    uint32_t *sources;    /* some may have been removed */
    size_t source_count, source_capacity;
    size_t live_sources;
    bool removed;
    struct link_list visited_from; /* once removed: its visits for each visit of a later node */
};

struct candidate_node {
    uint64_t cost;
    uint32_t node;
};

struct elimination {
    struct loop_node *nodes;
    mpq_t *amounts;
    struct candidate_node *heap; /* an entry whose cost is out of date is passed over */
    size_t heap_size, heap_capacity;
    size_t bytes, work;
    mpq_t term, repeats;
};

static size_t bytes_of(mpq_srcptr fraction)
{
    return sizeof(mp_limb_t) * (mpz_size(mpq_numref(fraction)) + mpz_size(mpq_denref(fraction)));
}

static size_t place_in(const struct link_list *list, uint32_t node)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->links[middle].node < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Most lists are short, so they start smaller than array_reserve would make them. */
static bool make_room(struct elimination *work, struct link_list *list)
{
    if (list->count < list->capacity)
        return true;
    const size_t capacity = 2 * list->capacity + 2;
    struct link *links = realloc(list->links, capacity * sizeof *links);
    if (!links)
        return false;
    work->bytes += (capacity - list->capacity) * 3 * sizeof *links;
    *list = (struct link_list){links, list->count, capacity};
    return true;
}

static bool add_link(struct elimination *work, uint32_t from, uint32_t to, mpq_srcptr chance)
{
    struct link_list *out = &work->nodes[from].out;
    struct loop_node *target = &work->nodes[to];
    const size_t place = place_in(out, to);
    if (place == out->count || out->links[place].node != to) {
        if (!make_room(work, out) || !array_reserve(&target->sources, &target->source_capacity,
                                                    target->source_count + 1, sizeof(uint32_t)))
            return false;
        memmove(out->links + place + 1, out->links + place,
                (out->count++ - place) * sizeof *out->links);
        out->links[place].node = to;
        mpq_init(out->links[place].chance);
        work->bytes += bytes_of(out->links[place].chance);
        target->sources[target->source_count++] = from;
        target->live_sources++;
    }
    mpq_ptr sum = out->links[place].chance;
    work->bytes -= bytes_of(sum);
    mpq_add(sum, sum, chance);
    work->bytes += bytes_of(sum);
    work->work += bytes_of(sum);
    return true;
}

/* The caller takes over the link's fraction. */
static bool take_link(struct link_list *list, uint32_t node, struct link *taken)
{
    const size_t place = place_in(list, node);
    if (place == list->count || list->links[place].node != node)
        return false;
    *taken = list->links[place];
    memmove(list->links + place, list->links + place + 1,
            (--list->count - place) * sizeof *list->links);
    return true;
}

static void clear_links(struct elimination *work, struct link_list *list)
{
    for (size_t at = 0; at < list->count; at++) {
        work->bytes -= bytes_of(list->links[at].chance);
        mpq_clear(list->links[at].chance);
    }
    work->bytes -= list->capacity * 3 * sizeof *list->links;
    free(list->links);
    *list = (struct link_list){0};
}

static uint64_t cost_of(const struct loop_node *node)
{
    return node->live_sources && node->out.count ? (node->live_sources - 1) * (node->out.count - 1)
                                                 : 0;
}

static bool is_cheaper(struct candidate_node one, struct candidate_node other)
{
    return one.cost != other.cost ? one.cost < other.cost : one.node < other.node;
}

static bool offer(struct elimination *work, uint32_t node)
{
    if (!array_reserve(&work->heap, &work->heap_capacity, work->heap_size + 1, sizeof *work->heap))
        return false;
    const struct candidate_node entry = {cost_of(&work->nodes[node]), node};
    size_t place = work->heap_size++;
    for (; place && is_cheaper(entry, work->heap[(place - 1) / 2]); place = (place - 1) / 2)
        work->heap[place] = work->heap[(place - 1) / 2];
    work->heap[place] = entry;
    return true;
}

static uint32_t take_cheapest(struct elimination *work)
{
    for (;;) {
        assert(work->heap_size);
        const struct candidate_node first = work->heap[0];
        const struct candidate_node last = work->heap[--work->heap_size];
        size_t place = 0;
        for (size_t child; (child = 2 * place + 1) < work->heap_size; place = child) {
            if (child + 1 < work->heap_size && is_cheaper(work->heap[child + 1], work->heap[child]))
                child++;
            if (!is_cheaper(work->heap[child], last))
                break;
            work->heap[place] = work->heap[child];
        }
        work->heap[place] = last;
        if (!work->nodes[first.node].removed && first.cost == cost_of(&work->nodes[first.node]))
            return first.node;
    }
}

/* A node that comes back to itself with chance q is visited 1 / (1 - q) times for each arrival. */
static void count_repeats(struct elimination *work, uint32_t index)
{
    struct link to_itself;
    mpq_set_ui(work->repeats, 1, 1);
    if (!take_link(&work->nodes[index].out, index, &to_itself))
        return;
    mpq_sub(work->repeats, work->repeats, to_itself.chance);
    assert(mpq_sgn(work->repeats) > 0);
    mpq_inv(work->repeats, work->repeats);
    work->bytes -= bytes_of(to_itself.chance);
    mpq_clear(to_itself.chance);
}

static bool bypass(struct elimination *work, uint32_t source, uint32_t index)
{
    struct loop_node *node = &work->nodes[index];
    struct link arrival;
    if (!make_room(work, &node->visited_from))
        return false;
    if (!take_link(&work->nodes[source].out, index, &arrival))
        return true;
    work->bytes -= bytes_of(arrival.chance);
    mpq_mul(arrival.chance, arrival.chance, work->repeats);
    work->bytes += bytes_of(arrival.chance);
    arrival.node = source;
    node->visited_from.links[node->visited_from.count++] = arrival;
    for (size_t at = 0; at < node->out.count; at++) {
        mpq_mul(work->term, arrival.chance, node->out.links[at].chance);
        if (!add_link(work, source, node->out.links[at].node, work->term))
            return false;
    }
    return offer(work, source);
}

static bool effort_remains(struct elimination *work, const struct effort *effort,
                           struct error *error)
{
    enum { WORK_BETWEEN_CHECKS = 20000 };
    if (work->work < WORK_BETWEEN_CHECKS)
        return true;
    work->work = 0;
    return effort_allows(effort, work->bytes + work->heap_capacity * sizeof *work->heap, error);
}

static bool remove_node(struct elimination *work, uint32_t index, const struct effort *effort,
                        struct error *error)
{
    struct loop_node *node = &work->nodes[index];
    node->removed = true;
    count_repeats(work, index);
    mpq_mul(work->amounts[index], work->amounts[index], work->repeats);
    for (size_t at = 0; at < node->source_count; at++) {
        if (!work->nodes[node->sources[at]].removed && !bypass(work, node->sources[at], index))
            return FAIL_MEMORY(error);
        if (!effort_remains(work, effort, error))
            return false;
    }
    for (size_t at = 0; at < node->out.count; at++) {
        const struct link *link = &node->out.links[at];
        mpq_mul(work->term, work->amounts[index], link->chance);
        mpq_add(work->amounts[link->node], work->amounts[link->node], work->term);
        work->nodes[link->node].live_sources--;
        if (!offer(work, link->node))
            return FAIL_MEMORY(error);
    }
    clear_links(work, &node->out);
    return true;
}

static uint32_t place_among(const uint32_t *members, uint32_t count, uint32_t node)
{
    uint32_t low = 0;
    while (count - low > 1) {
        const uint32_t middle = (low + count) / 2;
        if (members[middle] <= node)
            low = middle;
        else
            count = middle;
    }
    return low;
}

static bool link_members(struct elimination *work, const struct markov *chain,
                         const struct markov_order *order, const struct markov_group *group,
                         const struct effort *effort, struct error *error)
{
    const uint32_t *members = order->nodes + group->first;
    for (uint32_t from = 0; from < group->count; from++) {
        const struct markov_node *node = &chain->nodes[members[from]];
        for (uint32_t option = 0; option < node->step->count; option++) {
            const uint32_t place = chain->edges[node->first_edge + option];
            if (place >= MARKOV_EXIT || order->group_of[place] != order->group_of[members[0]])
                continue;
            markov_exact_chance(node->step, option, work->term);
            if (!add_link(work, from, place_among(members, group->count, place), work->term))
                return FAIL_MEMORY(error);
        }
        if (!effort_remains(work, effort, error))
            return false;
    }
    for (uint32_t at = 0; at < group->count; at++)
        if (!offer(work, at))
            return FAIL_MEMORY(error);
    return true;
}

static void add_later_visits(struct elimination *work, uint32_t index)
{
    struct link_list *list = &work->nodes[index].visited_from;
    for (size_t at = 0; at < list->count; at++) {
        mpq_mul(work->term, work->amounts[list->links[at].node], list->links[at].chance);
        mpq_add(work->amounts[index], work->amounts[index], work->term);
        work->work += bytes_of(work->term);
    }
    work->bytes += bytes_of(work->amounts[index]);
    clear_links(work, list);
}

bool markov_solve_loop(const struct markov *chain, const struct markov_order *order,
                       const struct markov_group *group, mpq_t *amounts,
                       const struct effort *effort, struct error *error)
{
    struct elimination work = {.nodes = calloc(group->count, sizeof *work.nodes),
                               .amounts = amounts,
                               .bytes = group->count * 2 * sizeof *work.nodes};
    uint32_t *removals = calloc(group->count, sizeof *removals);
    mpq_inits(work.term, work.repeats, NULL);
    bool ok = ((work.nodes && removals) || FAIL_MEMORY(error)) &&
              link_members(&work, chain, order, group, effort, error);
    for (uint32_t at = 0; ok && at < group->count; at++) {
        removals[at] = take_cheapest(&work);
        ok = remove_node(&work, removals[at], effort, error);
    }
    for (uint32_t at = group->count; ok && at-- > 0;) {
        add_later_visits(&work, removals[at]);
        ok = effort_remains(&work, effort, error);
    }
    for (uint32_t at = 0; work.nodes && at < group->count; at++) {
        clear_links(&work, &work.nodes[at].out);
        clear_links(&work, &work.nodes[at].visited_from);
        free(work.nodes[at].sources);
    }
    mpq_clears(work.term, work.repeats, NULL);
    free(work.nodes);
    free(work.heap);
    free(removals);
    return ok;
}
