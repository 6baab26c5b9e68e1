/* Checking a port as a library call. */
#include <stdlib.h>

#include "analysis/stats/stats.h"
#include "analysis/verify/battery/heavy_hitters.h"
#include "analysis/verify/verification.h"
#include "gen/games.h"
#include "tests/support/support.h"

static bool verify_text(const char *text, struct progress *progress, enum standing *standing,
                        struct error *error)
{
    scratch_write("port.csv", text);
    const struct phrase path = scratch_path("port.csv");
    const struct port_request request = {.generator = &nethack_dice,
                                         .path = path.text,
                                         .alpha = DEFAULT_ALPHA,
                                         .progress = progress};
    struct findings findings = {0};
    const bool ok = verify_port(&request, &findings, error);
    *standing = findings_standing(&findings);
    findings_free(&findings);
    return ok;
}

static void a_text_is_checked_unless_the_caller_cancels(void **state)
{
    (void)state;
    static const char even[] = "roll,value,count\nrn2(2),0,500\nrn2(2),1,500\n";
    struct error error;
    enum standing standing;
    REQUIRE(verify_text(even, NULL, &standing, &error));
    assert_int_equal(standing, PASSED);
    REQUIRE(verify_text("roll,value,count\nrn2(2),0,600\nrn2(2),1,400\n", NULL, &standing, &error));
    assert_int_equal(standing, FAILED);
    assert_false(verify_text(even, &(struct progress){.cancelled = true}, &standing, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
}

/* So it is once the table of repeats is full, and no longer counts this text. */
static void a_heavy_hitter_is_found_among_more_texts_than_can_be_counted(void **state)
{
    (void)state;
    enum { ROWS = 2000000, EVERY = 20000 };
    struct heavy_hitters heavy_hitters = {0};
    for (uint64_t row = 1; row <= ROWS; row++) {
        const uint64_t text = row % EVERY ? row : 0;
        const struct heavy_hitter seen = {
            .hash = hash_bytes(&text, sizeof text), .count = 1, .chance = 1e-12};
        REQUIRE(heavy_hitters_add(&heavy_hitters, &seen, 0, row));
    }
    const struct heavy_hitter *best = heavy_hitters_best(&heavy_hitters, ROWS, true);
    REQUIRE(best);
    assert_in_range(best->count, ROWS / EVERY * 9 / 10, ROWS / EVERY);
    free(heavy_hitters.slots);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_is_checked_unless_the_caller_cancels),
        cmocka_unit_test(a_heavy_hitter_is_found_among_more_texts_than_can_be_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
