/* Finds which line of a table is its header, and what separates its cells. */
#ifndef TABLE_READ_HEADER_H
#define TABLE_READ_HEADER_H

#include "table/read/lines.h"

enum { MOST_KNOWN_COLUMNS = 64 };

struct table_shape {
    const char *const *columns; /* those that mean something; others are passed over */
    size_t count;
    const char *needs; /* for the error when there is no header */

    /* These are for tables that may be a bare list, and are NULL otherwise. */
    void *context;
    /* Whether a line that names this one column is a header, given the line above and the cell
     * below; either may be NULL. "Plog" may be a header or a name. */
    bool (*is_header)(void *context, size_t column, const char *above, const char *below);
    /* The column that a list with no header holds, from its first lines; -1 if it is none. */
    int (*bare_column)(void *context, const char *const *lines, size_t count);
    /* For a table whose columns are not known beforehand: fills them in from its first lines. */
    bool (*learn)(void *context, const struct table_lines *lines, struct error *error);
};

/* -1 for a name that the shape does not have. */
int shape_column(const struct table_shape *shape, const char *name);

/* A bit for each of the shape's columns that the cells name. */
uint64_t shape_columns_named(const struct table_shape *shape, const struct cells *cells);

struct table_header {
    bool found;
    size_t index; /* in the preview */
    char separator;
};

/* The header is the first line that names the most known columns; what is above it is a title. */
bool header_find(const struct table_shape *shape, const struct table_lines *lines,
                 struct table_header *header, struct error *error);

#endif
