/* Tables that set counts beside exact odds, for analyze and report. */
#ifndef ANALYSIS_RUNS_COMPARISON_H
#define ANALYSIS_RUNS_COMPARISON_H

#include "analysis/stats/stats.h"
#include "table/write/output.h"

/* The fields' names with commas between. */
struct phrase comparison_name(const struct generator *generator, const struct grouping *grouping);

/* A table for people, with a row for each value of the field `name`. Long ones keep their likeliest
 * rows, and any that are impossible. */
void comparison_table(struct output *out, const char *name, const struct distribution *table);

/* For people: the columns and cells that set one count beside its exact odds. */
#define COMPARISON_COLUMNS "exact,observed,count,95% interval,p"
void comparison_cells(struct output *out, const struct cell *cell, uint64_t total);

/* For programs: the columns once, then every row of any number of fields. */
void comparison_columns(struct output *out);
void comparison_rows(struct output *out, const char *name, const struct distribution *table);

/* Adds the cell's values, with " / " between. */
void comparison_label(const struct cell *cell, size_t width, struct buffer *label);

/* A family of tests with one false-alarm rate. */
struct test_family {
    double alpha;
    size_t count;
    bool tests_values; /* if so, each test is also one of its single values and extremes */
    struct named_fit {
        struct phrase name;
        struct fit fit;
        struct value_test values;
        double adjusted_p;
    } tests[96];
};

/* Applies Holm's correction, and counts the tests that fail. */
bool family_judge(struct test_family *family, size_t *failures, struct error *error);

/* The level at which one test's chi-square is sure to fail it. */
double family_fit_level(const struct test_family *family);
void family_table(struct output *out, const struct test_family *family);

#endif
