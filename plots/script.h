/* Writes a chart's gnuplot script, which holds all of its text, and the data file that it reads. */
#ifndef PLOTS_SCRIPT_H
#define PLOTS_SCRIPT_H

#include "plots/chart.h"

/* The script draws `picture` from `data_file`, both in its own folder. */
void chart_script(const struct chart *chart, enum picture_format format, const char *picture,
                  const char *data_file, struct buffer *script);

/* The data file holds numbers alone. */
void chart_data(const struct chart *chart, struct buffer *data);

#endif
