/* Tests the values of several fields together, one combination at a time. */
#ifndef ANALYSIS_VERIFY_BATTERY_COMBINATION_TESTS_H
#define ANALYSIS_VERIFY_BATTERY_COMBINATION_TESTS_H

#include "analysis/verify/battery/budget.h"
#include "analysis/verify/battery/checker.h"

/* Adds one finding at most: the strongest among the fewest fields that show a fault. A field that
 * fails by itself spoils all its combinations, so it is left out. `*failed` tells the result. */
bool test_combinations(const struct checker *checker, field_set left_out, struct budget budget,
                       bool *failed, struct error *error);

#endif
