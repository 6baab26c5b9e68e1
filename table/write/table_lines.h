/* Writes a table as lines: text, tsv, csv, json, Markdown or wikitext. Rows stream out, except that
 * a document holds the first ones back to learn how wide each column is and whether it has numbers.
 */
#ifndef TABLE_WRITE_TABLE_LINES_H
#define TABLE_WRITE_TABLE_LINES_H

#include "table/write/output.h"

void table_lines_add_cell(struct output *out, struct spelling cell);

/* The same, but quicker, for text or a small number that needs no spelling. */
void table_lines_add_bare_value(struct output *out, struct value value);
void table_lines_end(struct output *out);

#endif
