/* The words that people see over a column whose name was made for programs. */
#ifndef TABLE_WRITE_HEADINGS_H
#define TABLE_WRITE_HEADINGS_H

#include "base/buffer.h"
#include "table/format.h"

/* Spells out a short name of rollcheck's own, such as "df". Any other comes back as it is. */
const char *heading_of_own_column(const char *name);

/* Adds "name_index" as "name index". On a page it has a capital, and two letters are initials. */
void heading_in_words(struct buffer *heading, enum format format, const char *name);

#endif
