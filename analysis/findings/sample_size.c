#include "analysis/findings/sample_size.h"

#include <math.h>

#include "analysis/stats/stats.h"
#include "analysis/stats/tails.h"

/* A pass needs the rows to catch a shift of this much in an even chance. */
#define GROSS_SHIFT 0.1
#define TYPICAL_SHARE 0.05

uint64_t sample_size_least(double alpha)
{
    const double reach =
        normal_critical(alpha * TYPICAL_SHARE) + normal_critical(2 * (1 - STATED_POWER));
    return (uint64_t)ceil(pow(reach * 0.5 / GROSS_SHIFT, 2));
}

void sample_size_check(uint64_t rows, double alpha, struct findings *findings)
{
    const uint64_t least = sample_size_least(alpha);
    if (rows < least)
        findings_say(findings, CHECK_SIZE, TOO_FEW,
                     "%s outputs could hide a fault of %.0f percentage points; a pass needs %s",
                     with_commas(rows).text, 100 * GROSS_SHIFT, with_commas(least).text);
}
