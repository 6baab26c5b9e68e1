/* Counts a model's rolls: how often each rule takes each of its results. */
#ifndef GEN_LUA_EXACT_DECISIONS_H
#define GEN_LUA_EXACT_DECISIONS_H

#include "gen/lua/exact/space_builder.h"

/* As model_usage does, for a state space that has been searched. */
bool decisions_of_rule(const struct space_builder *builder, bool has_end, const struct rule *rule,
                       usage_sink *sink, void *context, struct error *error);

/* For each exit, how often each decision is made on the way to it. */
struct decision_table {
    struct decision *decisions;
    size_t count;  /* 0 if the model has too many to work out */
    double *times; /* by exit, then by decision: the mean count times the exit's chance */
};

/* Free the table even if this fails. */
bool decision_table_make(const struct space_builder *builder, struct decision_table *table,
                         struct error *error);
void decision_table_free(struct decision_table *table);

#endif
