#include "analysis/verify/forced/loop_caps.h"

#include <assert.h>

enum {
    MOST_LOOPED_THROWS = 100000,
    MOST_TURNS = 12000,
    MOST_DRAWS_OF_A_SITE = 4, /* in one turn */
    WORK_A_CONTEXT = 100000,
    CAPS_A_CONTEXT = 4,
};

static size_t next_of_site(const struct throw_list *run, size_t place)
{
    size_t next = place + 1;
    while (next < run->count && run->throws[next].site != run->throws[place].site)
        next++;
    return next;
}

static void keep_turns(struct row_search *search, struct steering steering, size_t turns)
{
    steering.turns = turns;
    if (row_search_try(search, &steering))
        row_search_keep(search);
}

static size_t endless_turns(size_t length)
{
    enum { MOST_THROWS = 4000 };
    return length * ENDLESS_LOOP_TURNS <= MOST_THROWS ? ENDLESS_LOOP_TURNS
                                                      : MOST_THROWS / length + 1;
}

static bool is_known_endless(const struct row_search *search, const struct steering *steering)
{
    for (size_t at = steering->loop_start; at < steering->loop_end; at++) {
        const char *name = steering->script.throws[at].site->rule->name;
        if (map_find(&search->endless_rules, name, strlen(name)))
            return true;
    }
    return false;
}

static void try_loop(struct row_search *search, struct steering steering, uint64_t context)
{
    const struct draw_site *site = steering.script.throws[steering.loop_start].site;
    const size_t length = steering.loop_end - steering.loop_start;
    assert(length > 0);
    steering.turns = MOST_LOOPED_THROWS / length;
    if (steering.turns > MOST_TURNS)
        steering.turns = MOST_TURNS;
    const bool finished = row_search_roll(search, &steering);
    const size_t turns = search->dice.looped / length;
    /* The dice of a long sum repeat too, but make the run no longer. */
    const bool grew = search->dice.made.count > steering.script.count;
    if (turns == steering.turns && grew) {
        const char *name = site->rule->name;
        if (!is_known_endless(search, &steering) &&
            row_search_allocated(search,
                                 map_insert(&search->endless_rules, name, strlen(name), NULL)))
            keep_turns(search, steering, endless_turns(length));
        return;
    }
    if (!finished)
        return;
    row_search_judge(search);
    uint64_t *caps = row_search_account(search, FEATURE_TURNS, context);
    if (!grew || turns < 2 || *caps >= CAPS_A_CONTEXT ||
        !novelty_note(&search->novelty, FEATURE_TURNS, hash_pair(context, site->times)))
        return;
    ++*caps;
    row_search_keep(search);
    keep_turns(search, steering, turns - 1);
}

/* Whether the stretch is only a later start of one that began a draw earlier. */
static bool is_rotation(const struct throw_list *run, size_t start, size_t end)
{
    return start && run->throws[start - 1].site == run->throws[end - 1].site &&
           run->throws[start - 1].site != run->throws[start].site &&
           run->throws[start - 1].site->rule == run->throws[start].site->rule;
}

void loop_caps_search(struct row_search *search, struct throw_list run)
{
    /* One rule may serve several loops, which the last draw of another rule tells apart. */
    uint64_t lead_in = 0;
    for (size_t start = 0;
         start < run.count && start < search->longest_varied && row_search_has_time(search);
         start++) {
        const struct die_throw *first = &run.throws[start];
        if (start && first[-1].site->rule != first->site->rule)
            lead_in = throw_class(first - 1);
        const uint64_t context = hash_pair(lead_in, first->site->rule_number);
        uint64_t *spent = row_search_account(search, FEATURE_LOOP, context);
        size_t end = start;
        for (size_t draws = 0; draws < MOST_DRAWS_OF_A_SITE && *spent < WORK_A_CONTEXT; draws++) {
            end = next_of_site(&run, end);
            if (end == run.count || is_rotation(&run, start, end))
                break;
            uint64_t stretch = hash_pair(context, start);
            for (size_t at = start; at < end; at++)
                stretch = hash_pair(stretch, run.throws[at].value);
            if (!novelty_note(&search->novelty, FEATURE_LOOP, stretch))
                continue;
            const uint64_t work_before = search->work;
            const size_t kept_before = search->kept_count;
            try_loop(search, (struct steering){.script = run, .loop_start = start, .loop_end = end},
                     context);
            /* What a loop gives when it gives up may depend on its last turn. */
            if (search->kept_count == kept_before)
                *spent += search->work - work_before;
        }
    }
}
