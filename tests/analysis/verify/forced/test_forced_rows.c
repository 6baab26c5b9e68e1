/* Do the forced rows reach what they promise to? */
#include <stdlib.h>

#include "analysis/verify/forced/forced_rows.h"
#include "gen/engine/fair_dice.h"
#include "tests/support/faults.h"
#include "tests/support/support.h"

static void find_rows(struct row_search *search, const struct model *model)
{
    struct error error;
    REQUIRE(forced_rows_find(search, model, NULL, &error));
    assert_in_range(search->kept_count, 1, MOST_FORCED_ROWS);
    assert_false(search->ran_out_of_rows || search->ran_out_of_work);
}

static void every_value_that_the_exact_odds_have_is_in_some_row(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"crawl-name", "length"},
        {"crawl-name|kind=scroll|rules=0.23", "words"},
        {"dnd-character|rules=original", "name_list,name_index"},
        {"nethack-dice|roll=rnz(10)|xl=30", "value"},
        {"nethack-dice|roll=d(30,6)", "value"},
        {"nethack-wish|wish=long sword|xl=30", "spe,greased"},
        {"nethack-wish|wish=figurine|depth=20|xl=14", "monster"},
        {"nethack-object|rules=3.6", "object"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        struct error error;
        struct row_search search;
        struct grouping grouping;
        struct model *model = open_model(cases[at][0]);
        struct distribution odds = exact_odds(model, cases[at][1]);
        REQUIRE(grouping_parse(model->generator, cases[at][1], &grouping, &error));
        struct distribution seen = distribution_of_width(grouping.count);
        find_rows(&search, model);
        for (size_t row = 0; row < search.kept_count; row++) {
            struct value values[MAX_FIELDS];
            REQUIRE(forced_rows_replay(&search, row, &error));
            REQUIRE(distribution_add_count(&seen, grouping_pick(&grouping, &search.row, values), 1,
                                           &error));
        }
        if (distribution_size(&seen) != distribution_size(&odds))
            fail_msg("%s: %zu of %zu values", cases[at][0], distribution_size(&seen),
                     distribution_size(&odds));
        distribution_free(&seen);
        distribution_free(&odds);
        row_search_free(&search);
        model_close(model);
    }
}

/* A port that takes one value of one site for its neighbour. */
struct slipping_dice {
    struct dice dice;
    const struct throw_list *given;
    struct die_throw slip;
    uint32_t taken_for;
    size_t used;
    bool has_parted;
    struct fair_dice fair;
};

static uint32_t slipping_below(struct dice *dice, const struct rule *rule, uint64_t bound)
{
    struct slipping_dice *port = (struct slipping_dice *)dice;
    const struct die_throw *next = &port->given->throws[port->used];
    if (port->used == port->given->count || next->bound != bound)
        port->has_parted = true;
    if (port->has_parted)
        return port->fair.dice.below(&port->fair.dice, rule, bound);
    port->used++;
    return next->site == port->slip.site && next->value == port->slip.value ? port->taken_for
                                                                            : next->value;
}

static bool shows_slip(const struct model *model, const struct throw_list *run,
                       struct die_throw slip, uint32_t taken_for)
{
    uint64_t results[2];
    for (size_t slips = 0; slips < 2; slips++) {
        struct slipping_dice port = {.dice = {.below = slipping_below},
                                     .given = run,
                                     .slip = slip,
                                     .taken_for = slips ? taken_for : slip.value,
                                     .fair = fair_dice_seeded(0)};
        struct row row;
        REQUIRE(model_roll(model, &port.dice, &row, &(struct error){0}));
        if (port.has_parted || port.used < run->count)
            return true;
        results[slips] = hash_of_fields(model->generator, &row);
    }
    return results[0] != results[1];
}

static bool some_row_shows_slip(const struct row_search *search, struct die_throw slip,
                                uint32_t taken_for)
{
    for (const struct throw_list *run = search->kept; run < search->kept + search->kept_count;
         run++) {
        size_t at = 0;
        while (at < run->count &&
               (run->throws[at].site != slip.site || run->throws[at].value != slip.value))
            at++;
        if (at < run->count && shows_slip(search->model, run, slip, taken_for))
            return true;
    }
    return false;
}

static size_t lint_last_run(struct row_search *search, struct map *tried)
{
    const struct throw_list *run = &search->dice.made;
    size_t slips = 0;
    for (const struct die_throw *thrown = run->throws; thrown < run->throws + run->count;
         thrown++) {
        const uint32_t neighbours[] = {thrown->value - 1, thrown->value + 1};
        for (size_t side = 0; side < COUNT_OF(neighbours); side++) {
            const uint64_t key[] = {thrown->site->number, thrown->value, side};
            if (neighbours[side] >= thrown->bound || map_find(tried, key, sizeof key) ||
                !shows_slip(search->model, run, *thrown, neighbours[side]))
                continue;
            REQUIRE(map_insert(tried, key, sizeof key, NULL));
            slips++;
            if (!some_row_shows_slip(search, *thrown, neighbours[side]))
                fail_msg("%s, bound %u: %u for %u is missed", thrown->site->rule->name,
                         (unsigned)thrown->bound, neighbours[side], thrown->value);
        }
    }
    return slips;
}

static void any_slip_by_one_that_chance_shows_is_shown_by_the_rows(void **state)
{
    (void)state;
    static const char *const models[] = {
        "crawl-name|kind=jiyva",
        "dnd-character",
        "nethack-dice|roll=rnl(20)|luck=-7",
        "nethack-wish|wish=3 blessed +3 daggers",
        "nethack-wish|wish=egg|depth=8|xl=8",
        "nethack-object|depth=12|xl=10|rules=3.6",
        "nethack-monster|depth=10|xl=10",
    };
    for (size_t at = 0; at < COUNT_OF(models); at++) {
        struct row_search search;
        struct map tried = {0};
        struct model *model = open_model(models[at]);
        size_t slips = 0;
        find_rows(&search, model);
        for (uint64_t salt = 1000000; salt < 1001000; salt++) {
            REQUIRE(steered_roll(&search.dice, model, &(struct steering){.salt = salt}, &search.row,
                                 &(struct error){0}));
            slips += lint_last_run(&search, &tried);
        }
        assert_true(slips > 10);
        map_free(&tried);
        row_search_free(&search);
        model_close(model);
    }
}

/* `make power` tries all the faults. */
static void faults_that_need_many_samples_are_caught(void **state)
{
    (void)state;
    for (const struct fault *fault = faults; fault < faults + fault_count; fault++) {
        if (!fault_changes_draws_or_rules(fault) || (!fault->needs_forcing && !fault->rows) ||
            strncmp(fault->model, "crawl", strlen("crawl")) == 0)
            continue;
        struct trial_port port = trial_port_open(fault);
        if (!trial_port_force(&port).mismatches)
            fail_msg("missed: %s", fault->about);
        trial_port_close(&port);
    }
}

static void faithful_ports_have_no_mismatch(void **state)
{
    (void)state;
    static const struct fault faithful[] = {
        {.model = "crawl-name|kind=jiyva", .columns = "name"},
        {.model = "nethack-wish|wish=tin", .columns = "monster,quantity,spe"},
        {.model = "nethack-wish|wish=wand of nothing", .columns = "spe"},
        {.model = "nethack-wish|wish=ruby potion", .columns = "object,beatitude"},
        {.model = "nethack-wish|wish=blue gem", .columns = "object,quantity"},
        {.model = "dnd-character|rules=original", .columns = "result,race,archetype,name"},
    };
    for (size_t at = 0; at < COUNT_OF(faithful); at++) {
        struct trial_port port = trial_port_open(&faithful[at]);
        assert_int_equal(trial_port_force(&port).mismatches, 0);
        trial_port_close(&port);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_that_the_exact_odds_have_is_in_some_row),
        cmocka_unit_test(any_slip_by_one_that_chance_shows_is_shown_by_the_rows),
        cmocka_unit_test(faults_that_need_many_samples_are_caught),
        cmocka_unit_test(faithful_ports_have_no_mismatch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
