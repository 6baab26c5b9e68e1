/* Tests whether two lists of counts could come from the same odds.
 *
 * All that is pooled or ordered here goes by the two sides together. So if their odds are the same,
 * which side a row is in stays pure chance, and the p-values hold.
 *
 * stats_two_samples does this job for `analyze`, with the same statistics and exact tests. It pools
 * the rarest values and trusts Pearson's statistic, where this pools neighbours and takes the
 * lesser of two. The p-values of both are released, so neither can take the other's place. */
#ifndef ANALYSIS_COMPARE_SAMPLES_COUNT_GAP_H
#define ANALYSIS_COMPARE_SAMPLES_COUNT_GAP_H

#include "analysis/compare/samples/row_sample.h"
#include "analysis/findings/findings.h"
#include "analysis/stats/value_tests.h"

struct gap_cell {
    uint64_t counts[SIDES];
    double number;  /* NaN for a text */
    uint64_t tie;   /* orders equally common texts; it must not tell which side came first */
    uint32_t place; /* the caller's own */
};

static inline uint64_t gap_cell_total(const struct gap_cell *cell)
{
    return cell->counts[0] + cell->counts[1];
}

/* Numbers in rising order, then texts, rarest first. */
void gap_cells_sort(struct gap_cell *cells, size_t count);

struct count_gap {
    double p;
    size_t cells;      /* that are not empty */
    double effect;     /* Cramér's V, of at most 16 pooled cells */
    double detectable; /* a shift in any one of those that would be caught; may be NaN */
    struct value_test values;
};

/* Reorders the cells. `level` is the p-value under which the caller fails the test. */
bool count_gap_test(struct gap_cell *cells, size_t count, double level, struct count_gap *gap,
                    struct error *error);

/* Who the sides are, and what the places mean. */
struct gap_wording {
    const char *const *sides;
    value_namer *name;
    const void *context;
};

/* Gives a finding the figures and the words of the widest gap. The first side is `expected`. */
void count_gap_describe(const struct count_gap *gap, double level, struct gap_wording wording,
                        struct finding *finding);

#endif
