/* Gathers a port's outputs, without seeds, for the tests of battery.h. */
#ifndef ANALYSIS_VERIFY_BATTERY_CHECKER_H
#define ANALYSIS_VERIFY_BATTERY_CHECKER_H

#include "analysis/findings/findings.h"
#include "analysis/verify/battery/baseline.h"

struct checker;

/* The baseline must outlive the checker. NULL if memory ran out. */
struct checker *checker_new(struct baseline *baseline);
void checker_free(struct checker *checker);

/* A text that has been read already, and is possible just as it stands. */
struct plain_text {
    double chance;
    uint64_t hash;
};

/* Takes an output `count` times. `line` is quoted if it is impossible. `plain` is NULL unless the
 * caller has read the text and counted its decisions itself. */
bool checker_add(struct checker *checker, const struct row *row, uint64_t count, uint64_t line,
                 const struct plain_text *plain, struct error *error);

#endif
