/* One row of a port's output. */
#ifndef ANALYSIS_VERIFY_PORT_PORT_ROW_H
#define ANALYSIS_VERIFY_PORT_PORT_ROW_H

#include "gen/engine/generator.h"

struct port_row {
    uint64_t line, seed;
    field_set fields;
    const struct row *row;
    const char *draws; /* "bound:value ..."; NULL if the port gives none */
    bool is_forced;    /* it has no seed, and its draws are the model's dice */
};

#endif
