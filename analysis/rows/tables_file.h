/* A generator's tables as a file that a user can edit and load. */
#ifndef ANALYSIS_ROWS_TABLES_FILE_H
#define ANALYSIS_ROWS_TABLES_FILE_H

#include "gen/engine/generator.h"
#include "table/write/output.h"

/* Fills `lines` with the value of the generator's `option`, and checks that the generator takes it.
 * Warnings go to `out`. */
bool tables_file_load(const struct generator *generator, size_t option, const char *path,
                      struct buffer *lines, struct output *out, struct error *error);

/* Prints the tables in use. The generator must have some. */
bool tables_file_write(struct output *out, const struct model *model, struct error *error);

#endif
