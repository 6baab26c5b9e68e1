#include "gen/crawl/likeliest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "gen/crawl/name_odds.h"
#include "gen/crawl/spelling.h"
#include "gen/crawl/trellis.h"

/* Chances that differ by less than this share are a tie, told apart only by rounding. Ties run into
 * the millions, so the search keeps the first that it meets. */
#define TIE 1e-5

/* No name is as unlikely as this. */
#define LOWEST_FLOOR 1e-80

enum { LETTERS = 26 };

/* The names that are wanted with some first letter, and bounds on their chances. */
struct name_goal {
    bool shapes[NAME_ROOM][MOST_WORDS]; /* by length and by spaces */
    double (*best)[MOST_WORDS];         /* no one wanted ending is likelier, by node and spaces */
    /* Bounds learnt by searching, for a unit of chance spread over the nodes in a given way. Most
     * letters lead to the same spread as another, so this prunes nearly everything. */
    struct map learnt[MOST_WORDS];
};

struct name_search {
    const struct crawl *crawl;
    const struct likeliest_texts *filter; /* NULL if every name is wanted */
    struct trellis trellis;
    char letters[NAME_ROOM];
    struct crawl_ranked *names;
    size_t wanted, found;
    double floor;
    struct name_goal goals[LETTERS];
    size_t goal_count;
    struct name_goal *goal_of[LETTERS]; /* letters with the same shapes share a goal */
    size_t first;                       /* the first letter that is being searched */
};

static bool is_wanted(const struct name_search *search, const char *name)
{
    if (!search->filter)
        return true;
    struct row row = {.values = {[NAME_FIELD] = TEXT_VALUE(name)}};
    crawl_derive(&row);
    return search->filter->wanted(search->filter->context, &row);
}

/* Works backwards from the endings that have a wanted shape. */
static void bound_endings(const struct crawl_graph *graph, struct name_goal *goal)
{
    for (size_t place = graph->node_count; place-- > 0;) {
        const uint32_t index = graph->order[place];
        const struct crawl_node *node = &graph->nodes[index];
        for (size_t spaces = 0; spaces + 1 < MOST_WORDS; spaces++) {
            double silent = 0;
            double best = 0;
            if (node->state.rule == NAME_DONE && goal->shapes[node->state.length][spaces])
                silent = 1;
            for (size_t token = 0; token < graph->token_count; token++) {
                const size_t onward = graph->tokens[token][0] == ' ' ? spaces + 1 : spaces;
                double bound = 0;
                for (const struct crawl_move *move = crawl_moves_from(graph, node, token);
                     move < crawl_moves_from(graph, node, token + 1); move++)
                    bound += move->chance * goal->best[move->to][onward];
                if (token == NO_LETTERS)
                    silent += bound;
                else if (bound > best)
                    best = bound;
            }
            goal->best[index][spaces] = silent + best;
        }
    }
}

static bool set_goal(struct name_search *search, size_t letter)
{
    struct name_goal *goal = &search->goals[search->goal_count];
    memset(goal->shapes, 0, sizeof goal->shapes);
    for (size_t length = SHORTEST_NAME; length < NAME_ROOM; length++) {
        for (size_t spaces = 0; spaces < MOST_WORDS && spaces < length; spaces++) {
            char stand_in[NAME_ROOM];
            crawl_stand_in(letter, length, spaces, stand_in);
            goal->shapes[length][spaces] = is_wanted(search, stand_in);
        }
    }
    struct name_goal *same = search->goals;
    while (memcmp(same->shapes, goal->shapes, sizeof goal->shapes) != 0)
        same++;
    search->goal_of[letter] = same;
    if (same != goal)
        return true;
    search->goal_count++;
    for (size_t spaces = 0; spaces < MOST_WORDS; spaces++)
        goal->learnt[spaces] = MAP_OF(double);
    goal->best = calloc(search->crawl->graph->node_count, sizeof *goal->best);
    if (goal->best)
        bound_endings(search->crawl->graph, goal);
    return goal->best;
}

static void offer(struct name_search *search, double chance)
{
    struct crawl_ranked entry = {.chance = chance};
    memcpy(entry.name, search->letters, sizeof entry.name);
    crawl_spell(search->crawl, entry.name);
    /* The word filter may have changed the first letter. */
    const bool belongs = !search->letters[0] ||
                         search->goal_of[entry.name[0] - 'A'] == search->goal_of[search->first];
    if (!belongs || !is_wanted(search, entry.name))
        return;
    size_t place = search->found;
    if (search->found < search->wanted)
        search->found++;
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
static double *learnt_bound(struct name_search *search, size_t spaces, double *total)
{
    struct name_goal *goal = search->goal_of[search->first];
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
        bound += visits[at].reach / *total * goal->best[visits[at].node][spaces];
    }
    bool added;
    double *learnt = bound * *total < search->floor ? NULL
                                                    : map_insert(&goal->learnt[spaces], spread,
                                                                 count * sizeof *spread, &added);
    if (learnt && added)
        *learnt = bound;
    *total *= learnt ? 1 : bound;
    return learnt;
}

/* Returns a bound on the chance of any name that goes on from here. */
static double descend(struct name_search *search, size_t length, size_t spaces)
{
    struct trellis *trellis = &search->trellis;
    const struct crawl_graph *graph = trellis->graph;
    const struct trellis_mark mark = trellis->mark;
    double total;
    double *learnt = learnt_bound(search, spaces, &total);
    const double bound = learnt ? *learnt * total : total;
    if (bound < search->floor)
        return bound;
    const struct visit *end = trellis_end(trellis);
    double best = end && search->goal_of[search->first]->shapes[length][spaces] ? end->reach : 0;
    if (best >= search->floor)
        offer(search, best);
    for (size_t token = NO_LETTERS + 1; token < graph->token_count; token++) {
        if (trellis_add(trellis, (uint8_t)token)) {
            memcpy(search->letters + length, graph->tokens[token], sizeof graph->tokens[token]);
            const size_t onward = graph->tokens[token][0] == ' ' ? spaces + 1 : spaces;
            best = fmax(best, descend(search, length + strlen(graph->tokens[token]), onward));
        }
        trellis->mark = mark;
    }
    if (learnt)
        *learnt = best / total;
    return best;
}

static void search_from(struct name_search *search, const char *opening)
{
    const size_t length = strlen(opening);
    memcpy(search->letters, opening, length + 1);
    if (trellis_spell(&search->trellis, search->crawl->graph, opening))
        descend(search, length, 0);
}

static void search_above_floor(struct name_search *search)
{
    const struct crawl *crawl = search->crawl;
    search->found = 0;
    search->letters[0] = '\0';
    if (crawl->kind == KIND_DEFAULT)
        offer(search, crawl->graph->short_chance);
    for (search->first = 0; search->first < LETTERS; search->first++)
        search_from(search, (const char[]){(char)('a' + search->first), '\0'});
    for (size_t at = 0; at < crawl->filtered_words; at++) {
        struct phrase drawn = phrase_of("%s", crawl_filter[at]);
        crawl_rot13(drawn.text, strlen(drawn.text));
        search->first = (size_t)(crawl_filter[at][0] - 'a');
        if (search->goal_of[search->first] != search->goal_of[drawn.text[0] - 'a'])
            search_from(search, drawn.text);
    }
}

static bool run_search(struct name_search *search)
{
    const struct crawl *crawl = search->crawl;
    bool ok = true;
    for (size_t letter = 0; ok && letter < LETTERS; letter++)
        ok = set_goal(search, letter);
    double floor = crawl->graph->nodes[0].best;
    while (ok && search->found < search->wanted && floor > LOWEST_FLOOR) {
        floor /= 2;
        search->floor = floor;
        search_above_floor(search);
    }
    for (struct name_goal *goal = search->goals; goal < search->goals + search->goal_count;
         goal++) {
        free(goal->best);
        for (size_t spaces = 0; spaces < MOST_WORDS; spaces++)
            map_free(&goal->learnt[spaces]);
    }
    for (size_t at = 0; crawl->kind == KIND_JIYVA && at < search->found; at++)
        search->names[at].chance /= 1 - crawl->graph->short_chance;
    return ok;
}

bool crawl_likeliest(const struct crawl *crawl, struct crawl_ranked *names, size_t count)
{
    struct name_search search = {.crawl = crawl, .names = names, .wanted = count};
    return run_search(&search);
}

bool crawl_likeliest_texts(const struct model *model, struct likeliest_texts *list)
{
    struct crawl_ranked names[LIKELIEST_TEXTS];
    struct name_search search = {
        .crawl = model->game, .filter = list, .names = names, .wanted = LIKELIEST_TEXTS};
    if (!run_search(&search))
        return false;
    for (list->count = 0; list->count < search.found; list->count++)
        list->texts[list->count] = phrase_of("%s", names[list->count].name);
    return true;
}
