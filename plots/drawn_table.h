/* The table of what a picture shows, for programs. Its columns are named as exact's are. */
#ifndef PLOTS_DRAWN_TABLE_H
#define PLOTS_DRAWN_TABLE_H

#include "plots/picture.h"

/* The columns that say what a row is about. A plot that has no such column has NULL for its name.
 */
struct drawn_keys {
    const char *series_name, *x_name, *y_name;
    struct value series[MOST_SERIES];
};

bool drawn_table_write(struct output *out, const struct picture *picture,
                       const struct dataset *dataset, const struct drawn_keys *keys,
                       struct error *error);

#endif
