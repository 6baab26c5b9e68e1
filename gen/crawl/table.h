/* The state machine as a lookup table, which draws names in batches with almost no branches. */
#ifndef GEN_CRAWL_TABLE_H
#define GEN_CRAWL_TABLE_H

#include "gen/crawl/rules.h"

/* NULL if memory ran out. */
struct crawl_table *crawl_table_build(const struct crawl *crawl);
void crawl_table_free(struct crawl_table *table);

void crawl_draw_many(const struct model *model, uint64_t seed, size_t count, struct row *rows);

#endif
