/* Which seeds a census has counted. */
#ifndef ANALYSIS_ODDS_CENSUS_SEED_LIST_H
#define ANALYSIS_ODDS_CENSUS_SEED_LIST_H

#include "gen/engine/generator.h"

/* Starts as {0}. Its spans are in order, and none touches the next. */
struct seed_list {
    struct seed_span *spans;
    size_t count, capacity;
};

void seed_list_free(struct seed_list *list);

/* These refuse a seed that the list has already. */
bool seed_list_add(struct seed_list *list, const struct generator *generator, struct seed_span span,
                   struct error *error);
bool seed_list_add_set(struct seed_list *list, const struct generator *generator,
                       struct error *error);

/* Adds the seeds of a text that seed_list_write wrote. */
bool seed_list_add_text(struct seed_list *list, const struct generator *generator, const char *text,
                        struct error *error);

uint64_t seed_list_size(const struct seed_list *list);

/* "0..999 5000..5999", or the name of the generator's seed set. */
void seed_list_write(const struct seed_list *list, const struct generator *generator,
                     struct buffer *text);

#endif
