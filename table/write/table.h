/* Tables in every format. Rows stream out, except that people's formats hold the first ones back to
 * learn how wide each column is and whether it holds numbers. */
#ifndef TABLE_WRITE_TABLE_H
#define TABLE_WRITE_TABLE_H

#include "table/write/output.h"

/* A table is its columns, then its cells row by row, then table_end. `names` is one name or several
 * with commas between. People see the names in words. */
void table_columns(struct output *out, const char *names);

/* One column, whatever its name holds. */
void table_column(struct output *out, const char *name);

/* One column, whose heading every format shows just as it is. */
void table_column_headed(struct output *out, const char *heading);

void table_text(struct output *out, const char *text);
void table_textf(struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);
void table_empty(struct output *out);
void table_value(struct output *out, struct value value);
void table_count(struct output *out, uint64_t count);

/* A whole number with no digit groups, such as a seed. In JSON, any whole number past 2^53 is a
 * string, since JavaScript would round it. */
void table_unsigned(struct output *out, uint64_t number);

/* A number that is already written out. */
void table_digits(struct output *out, const char *digits);

/* Words that stand for a number, such as "100 to 199", and sort as that number does. */
void table_label(struct output *out, const char *text, double place);

/* NaN leaves the cell empty. */
void table_real(struct output *out, double number);

void table_exact_real(struct output *out, mpq_srcptr number);

/* People see a percentage. */
void table_chance(struct output *out, double chance);

/* The same, for a chance that may be too small for a double. */
void table_exact_chance(struct output *out, mpq_srcptr chance);

/* The N of "1 in N", which people see as 1 only if it is. */
void table_one_in(struct output *out, mpq_srcptr inverse);

/* People are spared a fraction that would not fit on a line, and a column of only such, unless
 * out->style.shows_long_fractions is set. A remark says so. */
void table_fraction(struct output *out, mpq_srcptr fraction);

/* A bar, for text output; `share` is from 0 to 1. */
void table_bar(struct output *out, double share);
void table_end(struct output *out);

#endif
