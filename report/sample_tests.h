/* A page's tests of samples against exact odds. They are one family, with one false-alarm rate. */
#ifndef REPORT_SAMPLE_TESTS_H
#define REPORT_SAMPLE_TESTS_H

#include "analysis/odds/sweep.h"
#include "analysis/runs/comparison.h"
#include "db/store.h"

/* Starts as {0}, with the first three set. */
struct sample_tests {
    struct store *store; /* keeps the runs; may be NULL */
    size_t threads;
    struct progress *progress; /* may be NULL */

    struct test_family family;
    size_t failures; /* once judged */
    uint64_t samples;
    struct buffer commands; /* that make the runs, one a line */

    /* The rest is private. */
    struct map runs, tested;
};

struct sample_test_request {
    const struct survey *survey; /* each of its steps is a run, and a test of its `by` fields */
    uint64_t seed, size;
    const char *value; /* if set, the table has this value's row alone; it may be a sweep's {X} */
    bool quiet;        /* write no table */
};

/* Writes the counts beside the exact odds. A test that is asked for twice counts once. */
bool sample_tests_add(struct sample_tests *tests, const struct sample_test_request *request,
                      struct output *out, struct error *error);

/* Call it after the last test is added. */
bool sample_tests_judge(struct sample_tests *tests, struct error *error);
void sample_tests_free(struct sample_tests *tests);

#endif
