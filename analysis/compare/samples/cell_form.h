/* One spelling for each value, so that 2.0 from one program equals 2 from another. */
#ifndef ANALYSIS_COMPARE_SAMPLES_CELL_FORM_H
#define ANALYSIS_COMPARE_SAMPLES_CELL_FORM_H

#include "base/buffer.h"

/* Adds the cell and a zero. A missing value becomes "", true and false become 1 and 0, and a number
 * loses its plus sign, digit groups and final zeros. */
void cell_form_add(struct buffer *row, const char *cell);

/* The number that such a cell is, or NaN. */
double cell_form_number(const char *cell);

/* Adds a number as it is, a text in quotes, or "(empty)". A long one is cut short. */
void cell_form_quote(const char *cell, struct buffer *sentence);

#endif
