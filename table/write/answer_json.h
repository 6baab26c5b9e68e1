/* Writes an answer as one JSON object. Its tables stream out, and the rest follows at the end. */
#ifndef TABLE_WRITE_ANSWER_JSON_H
#define TABLE_WRITE_ANSWER_JSON_H

#include "table/write/output_state.h"

void answer_json_add_cell(struct output *out, const struct entry *cell);
void answer_json_end_table(struct output *out);
void answer_json_conclude(struct output *out, int status, const struct error *trouble);

#endif
