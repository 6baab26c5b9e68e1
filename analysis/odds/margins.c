#include "analysis/odds/margins.h"

#include <math.h>

/* A margin past this share of its figure shows a tail too heavy to trust. */
#define WIDEST_TRUSTED 0.01

static double if_trusted(double margin, double figure)
{
    return margin <= WIDEST_TRUSTED * fmax(1, fabs(figure)) ? margin : INFINITY;
}

struct margins margins_of(const struct summary *summary, double reach, double remainder)
{
    if (!(remainder > 0))
        return (struct margins){0};
    const double unseen = UNSEEN_FACTOR * remainder;
    reach = fmax(1, reach);
    const double variance = unseen * reach * reach;
    const double far = reach / summary->sd;
    /* The last two also move with the mean and the SD that they are measured by. */
    return (struct margins){
        .mean = if_trusted(unseen * reach, summary->mean),
        .sd = if_trusted(fmin(sqrt(variance), variance / summary->sd), summary->sd),
        .skewness = if_trusted(unseen * far * far * (far + 3 + 2 * fabs(summary->skewness)),
                               summary->skewness),
        .kurtosis =
            if_trusted(unseen * far * far * (far * far + 4 * far + 2 * (summary->kurtosis + 3)),
                       summary->kurtosis)};
}
