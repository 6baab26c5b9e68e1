/* Tests each rule's rates, and whether they depend on the decision before. */
#ifndef ANALYSIS_VERIFY_BATTERY_RULE_TESTS_H
#define ANALYSIS_VERIFY_BATTERY_RULE_TESTS_H

#include "analysis/verify/battery/budget.h"
#include "analysis/verify/battery/checker.h"

/* The decisions that a checker's outputs imply. */
struct rule_evidence {
    const struct checker *checker;
    decision_times *times;
    struct site_totals *totals; /* by site */
};

/* False if memory ran out. Free the evidence even then. */
bool rule_evidence_gather(struct rule_evidence *evidence, const struct checker *checker);
void rule_evidence_free(struct rule_evidence *evidence);

bool test_rule_rates(const struct rule_evidence *evidence, struct budget budget,
                     struct error *error);

/* `guess_cause` is for when no other test has shown what is wrong. */
void test_rule_dependence(const struct rule_evidence *evidence, struct budget budget,
                          bool guess_cause);

#endif
