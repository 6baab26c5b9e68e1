#include "analysis/odds/census/census.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "analysis/odds/census/tally.h"
#include "base/parallel.h"
#include "gen/engine/model.h"

/* A batch stays in the first-level cache; threads take the range a share at a time. */
enum { BATCH_ROWS = 64, SHARE_ROWS = 1 << 15 };

struct census {
    const struct seed_range *range;
    census_visitor *visit;
    void *context;
    atomic_uint_fast64_t shares_taken;
    atomic_bool stopped, failed;
    struct error *error; /* for the first thread to fail */
};

static void work(void *shared, size_t thread)
{
    struct census *census = shared;
    const struct seed_range *range = census->range;
    const uint64_t shares = range->count ? (range->count - 1) / SHARE_ROWS + 1 : 0;
    struct row rows[BATCH_ROWS];
    for (uint64_t share; !census->stopped && (share = census->shares_taken++) < shares;) {
        const uint64_t start = share * SHARE_ROWS;
        const uint64_t end = range->count - start < SHARE_ROWS ? range->count : start + SHARE_ROWS;
        if (thread == 0)
            progress_tell(range->progress, start, range->count);
        for (uint64_t at = start; at < end; at += BATCH_ROWS) {
            const size_t count = end - at < BATCH_ROWS ? (size_t)(end - at) : BATCH_ROWS;
            struct error error;
            if (!progress_may_go_on(range->progress, &error) ||
                !model_draw_many(range->model, range->first + at, count, rows, &error)) {
                if (!atomic_exchange(&census->failed, true))
                    *census->error = error;
                census->stopped = true;
                return;
            }
            if (!census->visit(census->context, thread, range->first + at, rows, count))
                census->stopped = true;
        }
    }
}

bool census_visit(const struct seed_range *range, census_visitor *visit, void *context,
                  struct error *error)
{
    struct census census = {.range = range, .visit = visit, .context = context, .error = error};
    parallel_run(range->threads, work, &census);
    progress_tell(range->progress, range->count, range->count);
    return !census.failed;
}

static bool count_rows(void *context, size_t thread, uint64_t seed, const struct row *rows,
                       size_t count)
{
    (void)seed;
    return tally_rows((struct tally *)context + thread, rows, count);
}

bool census_count(const struct seed_range *range, const struct grouping *grouping,
                  struct distribution *counts, struct error *error)
{
    struct tally *tallies = tallies_new(grouping, 1, range->threads);
    if (!tallies)
        return FAIL_MEMORY(error);
    bool ok = census_visit(range, count_rows, tallies, error);
    uint64_t counted = 0;
    for (size_t at = 0; ok && at < range->threads; at++) {
        counted += tallies[at].counts.total;
        ok = distribution_merge_counts(counts, &tallies[at].counts, error);
    }
    tallies_free(tallies, range->threads);
    return ok && (counted == range->count || FAIL_MEMORY(error));
}

struct searching {
    struct seed_search *search;
    pthread_mutex_t lock;
    atomic_int_fast64_t least_number; /* a row with a lower number can no longer enter the list */
};

static bool comes_before(struct found_seed one, struct found_seed other)
{
    return one.number != other.number ? one.number > other.number : one.seed < other.seed;
}

/* Returns whether the list is full. */
static bool offer(struct searching *searching, struct found_seed entry)
{
    struct seed_search *search = searching->search;
    pthread_mutex_lock(&searching->lock);
    size_t place = search->found;
    if (search->found < search->wanted)
        search->found++;
    for (; place && comes_before(entry, search->seeds[place - 1]); place--)
        if (place < search->wanted)
            search->seeds[place] = search->seeds[place - 1];
    if (place < search->wanted)
        search->seeds[place] = entry;
    const bool full = search->found == search->wanted;
    if (full)
        searching->least_number = search->seeds[search->found - 1].number;
    pthread_mutex_unlock(&searching->lock);
    return full;
}

static bool search_rows(void *context, size_t thread, uint64_t seed, const struct row *rows,
                        size_t count)
{
    (void)thread;
    struct searching *searching = context;
    const char *text = searching->search->text;
    const int64_t least = searching->least_number;
    bool go_on = true;
    for (size_t at = 0; at < count; at++) {
        const struct value value = rows[at].values[searching->search->field];
        if (!text && !value.text && value.number >= least)
            offer(searching, (struct found_seed){seed + at, value.number});
        else if (text && value.text && value.text[0] == text[0] && strcmp(value.text, text) == 0)
            go_on = !offer(searching, (struct found_seed){seed + at, 0});
    }
    return go_on;
}

bool census_search(const struct seed_range *range, struct seed_search *search, struct error *error)
{
    struct searching searching = {.search = search, .least_number = INT64_MIN};
    if (pthread_mutex_init(&searching.lock, NULL) != 0)
        return FAIL_MEMORY(error);
    search->found = 0;
    const bool ok = census_visit(range, search_rows, &searching, error);
    pthread_mutex_destroy(&searching.lock);
    return ok;
}
