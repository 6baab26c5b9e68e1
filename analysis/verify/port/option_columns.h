/* A model's options as the first columns of a table, so that each row can be checked alone. */
#ifndef ANALYSIS_VERIFY_PORT_OPTION_COLUMNS_H
#define ANALYSIS_VERIFY_PORT_OPTION_COLUMNS_H

#include "table/write/output.h"

void option_columns_head(struct output *out, const struct generator *generator);
void option_columns_write(struct output *out, const struct model *model);

#endif
