/* The engine as a library: validation, state for each thread, added rules and cancelling. */
#include <sched.h>

#include "analysis/odds/census/census.h"
#include "base/parallel.h"
#include "db/fill.h"
#include "db/scan.h"
#include "gen/engine/rule_book.h"
#include "gen/engine/thread_states.h"
#include "gen/registry.h"
#include "tests/support/support.h"
#include "tests/support/toys.h"

enum { THREADS = 4 };

static void assert_refused(const struct generator *generator, const char *cause)
{
    struct error error;
    assert_false(registry_add(generator, &error));
    assert_int_equal(error.kind, ERROR_MODEL);
    assert_contains(error.message, cause);
}

/* toy_sized, with some members changed. */
#define ASSERT_REFUSED(cause, ...)                                                                 \
    do {                                                                                           \
        struct generator toy = toy_sized;                                                          \
        __VA_ARGS__;                                                                               \
        assert_refused(&toy, cause);                                                               \
    } while (0)

static void a_descriptor_with_bad_fields_is_refused(void **state)
{
    (void)state;
    static const struct {
        struct field second;
        const char *cause;
    } cases[] = {
        {{.name = "name", .label = "name", .is_text = true, .is_open = true}, "text_model"},
        {{.name = "name", .label = "name", .is_open = true}, "hold text"},
        {{.name = "VALUE", .label = "value"}, "two fields"},
        {{.name = "a\"b", .label = "odd"}, "cannot name a field"},
        {{.name = "_id", .label = "odd"}, "cannot name a field"},
        {{.name = "seed", .label = "seed"}, "a column of that name"},
        {{.name = "sides", .label = "sides"}, "both an option and a field"},
        {{.name = "other"}, "no label"},
        {{.name = "twice", .label = "twice", .derived = "2 * value"}, "nothing derives it"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        const struct field fields[] = {toy_sized.fields[0], cases[at].second};
        ASSERT_REFUSED(cases[at].cause, toy.fields = fields, toy.field_count = 2);
    }
    ASSERT_REFUSED("fields, and has 0", toy.field_count = 0);
    ASSERT_REFUSED("main fields", toy.main_fields = FIELD_BIT(1));
}

static void a_descriptor_with_other_faults_is_refused(void **state)
{
    (void)state;
    const struct option_spec bare = {.name = "sides", .placeholder = "N", .help = "sides"};
    const struct rule twins[] = {toy_sized.rules[0], toy_sized.rules[0]};
    const struct rule far = {.name = "die", .about = "the roll", .affects = FIELD_BIT(5)};
    ASSERT_REFUSED("an example", toy.options = &bare);
    ASSERT_REFUSED("two rules", toy.rules = twins, toy.rule_count = 2);
    ASSERT_REFUSED("a field that does not exist", toy.rules = &far);
    ASSERT_REFUSED("open, seed and draw", toy.draw = NULL);
    ASSERT_REFUSED("go together", toy.open_thread = toy_threaded.open_thread);
    ASSERT_REFUSED("its language", toy.source = "text");
    ASSERT_REFUSED("last seed", toy.last_seed = 0);
    ASSERT_REFUSED("needs a name", toy.name = "");
    ASSERT_REFUSED("already", toy.name = registry_at(0)->name);
    assert_null(registry_find(toy_sized.name, &(struct error){0}));
}

static struct model *open_toy(const struct generator *generator)
{
    struct settings settings = {{0}};
    settings_fill_examples(generator, &settings);
    struct model *model = model_open(generator, &settings, &(struct error){0});
    REQUIRE(model);
    return model;
}

struct meeting {
    const struct model *model;
    atomic_int arrived;
    void *first[THREADS], *second[THREADS];
};

/* No thread ends before all have their state, so none inherits another's id. */
static void ask_twice(void *shared, size_t thread)
{
    struct meeting *meeting = shared;
    meeting->first[thread] = model_thread_state(meeting->model, &(struct error){0});
    meeting->arrived++;
    while (meeting->arrived < THREADS)
        sched_yield();
    meeting->second[thread] = model_thread_state(meeting->model, &(struct error){0});
}

static void each_thread_keeps_a_state_of_its_own(void **state)
{
    (void)state;
    struct model *model = open_toy(&toy_threaded);
    struct meeting meeting = {.model = model};
    parallel_run(THREADS, ask_twice, &meeting);
    for (size_t at = 0; at < THREADS; at++) {
        assert_non_null(meeting.first[at]);
        assert_ptr_equal(meeting.first[at], meeting.second[at]);
        for (size_t earlier = 0; earlier < at; earlier++)
            assert_ptr_not_equal(meeting.first[at], meeting.first[earlier]);
    }
    model_close(model);
}

static void threads_that_add_one_rule_get_one_rule(void **state)
{
    (void)state;
    struct error error;
    const struct generator *toy = toy_learner();
    struct model *model = open_toy(toy);
    assert_int_equal(generator_rule_count(toy), 1);
    struct distribution counts = distribution_of_width(1);
    const struct grouping value = grouping_of(FIELD_BIT(0));
    const struct seed_range range = {.model = model, .count = 200000, .threads = THREADS};
    REQUIRE(census_count(&range, &value, &counts, &error));
    assert_int_equal(generator_rule_count(toy), 7);
    for (size_t at = 0; at < generator_rule_count(toy); at++) {
        const struct rule *rule = generator_rule(toy, at);
        assert_int_equal(generator_rule_index(toy, rule), at);
        assert_ptr_equal(generator_need_rule(toy, rule->name, &error), rule);
    }
    distribution_free(&counts);
    model_close(model);
}

static void cancel_once_begun(struct progress *progress, uint64_t done, uint64_t total)
{
    (void)total;
    if (done)
        progress->cancelled = true;
}

static bool cancel_at_an_outcome(void *progress, const struct outcome *outcome, struct error *error)
{
    (void)outcome, (void)error;
    ((struct progress *)progress)->cancelled = true;
    return true;
}

static bool cancel_at_a_row(void *progress, size_t thread, const struct row *row)
{
    (void)thread, (void)row;
    ((struct progress *)progress)->cancelled = true;
    return true;
}

static void assert_cancelled(bool ok, const struct error *error, struct progress *progress)
{
    assert_false(ok);
    assert_int_equal(error->kind, ERROR_CANCELLED);
    progress->cancelled = false;
}

static void long_jobs_can_be_cancelled(void **state)
{
    (void)state;
    struct error error;
    struct progress progress = {.tell = cancel_once_begun};
    struct model *model = open_toy(&toy_sized);
    const struct exact_request request = {.fields = FIELD_BIT(0), .progress = &progress};
    assert_cancelled(model_exact(model, &request, cancel_at_an_outcome, &progress, &error), &error,
                     &progress);

    struct distribution counts = distribution_of_width(1);
    const struct grouping value = grouping_of(FIELD_BIT(0));
    const struct seed_range range = {
        .model = model, .count = UINT32_MAX, .threads = THREADS, .progress = &progress};
    assert_cancelled(census_count(&range, &value, &counts, &error), &error, &progress);
    distribution_free(&counts);

    struct store *store = store_open(scratch_path("cancelled.db").text, true, &progress, &error);
    struct run run = {.model = model, .fields = FIELD_BIT(0), .size = 50000};
    REQUIRE(store && store_add_run(store, &run, &error));
    assert_cancelled(store_fill_run(store, &run, THREADS, &progress, &error), &error, &progress);
    assert_false(run.complete);
    REQUIRE(store_fill_run(store, &run, THREADS, NULL, &error));
    assert_cancelled(store_scan(store, &run, 1, cancel_at_a_row, &progress, &error), &error,
                     &progress);
    store_close(store);
    model_close(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_descriptor_with_bad_fields_is_refused),
        cmocka_unit_test(a_descriptor_with_other_faults_is_refused),
        cmocka_unit_test(each_thread_keeps_a_state_of_its_own),
        cmocka_unit_test(threads_that_add_one_rule_get_one_rule),
        cmocka_unit_test(long_jobs_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
