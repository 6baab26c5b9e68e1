#include "gen/crawl/rare_draws.h"

#include "base/map.h"
#include "gen/crawl/machine.h"
#include "gen/crawl/spelling.h"

enum { MOST_DRAWS = MOST_STEPS, OTHER_WORD = -1 };

struct word_hunt {
    const struct crawl *crawl;
    char word[sizeof crawl_filter[0]];
    bool wants_later_word;
    struct map visited;
    uint32_t values[MOST_DRAWS];
    size_t count;
    bool lacks_memory;
};

/* `matched` is how many of the word's letters the name's last word has, or OTHER_WORD. */
static bool hunt_from(struct word_hunt *hunt, struct crawl_state state, int matched, size_t made)
{
    unsigned char key[sizeof state + 1];
    bool is_new = false;
    memcpy(key, &state, sizeof state);
    key[sizeof state] = (unsigned char)matched;
    if (!map_insert(&hunt->visited, key, sizeof key, &is_new))
        hunt->lacks_memory = true;
    if (!is_new || made == MOST_DRAWS)
        return false;
    for (uint32_t value = 0; value < hunt->crawl->draws[state.rule].bound; value++) {
        const struct crawl_step step = crawl_advance(hunt->crawl, state, value);
        int now = matched;
        bool is_spelt = false;
        for (const char *letter = step.letters; *letter; letter++) {
            is_spelt = *letter == ' ' && now != OTHER_WORD && !hunt->word[now];
            if (*letter == ' ')
                now = 0;
            else
                now = now != OTHER_WORD && hunt->word[now] == *letter ? now + 1 : OTHER_WORD;
        }
        const bool is_done = step.next.rule == NAME_DONE;
        if (is_done && now != OTHER_WORD && !hunt->word[now])
            is_spelt = step.next.length >= SHORTEST_NAME;
        hunt->values[made] = value;
        hunt->count = made + 1;
        if (is_spelt)
            return true;
        if (!is_done && (now != OTHER_WORD || hunt->wants_later_word) &&
            hunt_from(hunt, step.next, now, made + 1))
            return true;
    }
    return false;
}

bool crawl_rare_draws(const struct model *model, opening_sink *sink, void *context)
{
    for (size_t at = 0; at < 2 * crawl_filter_size; at++) {
        struct word_hunt hunt = {.crawl = model->game, .wants_later_word = at % 2};
        memcpy(hunt.word, crawl_filter[at / 2], sizeof hunt.word);
        crawl_rot13(hunt.word, sizeof hunt.word);
        const bool found = hunt_from(&hunt, CRAWL_START, hunt.wants_later_word ? OTHER_WORD : 0, 0);
        map_free(&hunt.visited);
        if (hunt.lacks_memory)
            return false;
        if (found)
            sink(context, hunt.values, hunt.count);
    }
    return true;
}
