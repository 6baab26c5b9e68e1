/* Finds heavy hitters: texts that come far more often than their chance allows, among more texts
 * than can be counted. Each text hashes to one slot of a fixed table, and competes for it. */
#ifndef ANALYSIS_VERIFY_BATTERY_HEAVY_HITTERS_H
#define ANALYSIS_VERIFY_BATTERY_HEAVY_HITTERS_H

#include "base/text.h"

struct heavy_hitter {
    struct phrase text;
    uint64_t hash;
    uint64_t count; /* it came this often, or more */
    double chance;
};

/* Starts as {0}. Free `slots` at the end. */
struct heavy_hitters {
    struct heavy_hitter *slots;
};

/* `seen->count` is how often it has just come, and `so_far` how often in all, or 0 if that is not
 * known. False if memory ran out. */
bool heavy_hitters_add(struct heavy_hitters *table, const struct heavy_hitter *seen,
                       uint64_t so_far, uint64_t rows);

/* The text that came most surprisingly often, among the possible or the impossible ones; or NULL.
 */
const struct heavy_hitter *heavy_hitters_best(const struct heavy_hitters *table, uint64_t rows,
                                              bool possible);

#endif
