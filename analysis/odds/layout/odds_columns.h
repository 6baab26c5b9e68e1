/* The columns of a table of odds: which it can have, which it shows, and what they are called. */
#ifndef ANALYSIS_ODDS_LAYOUT_ODDS_COLUMNS_H
#define ANALYSIS_ODDS_LAYOUT_ODDS_COLUMNS_H

#include "analysis/odds/layout/table_plan.h"
#include "table/write/sheet.h"

/* What one result can say in one row, in the order of the columns. */
enum statistic {
    STATISTIC_PROBABILITY,
    STATISTIC_MEAN,
    STATISTIC_QUANTILE,
    STATISTIC_FRACTION,
    STATISTIC_ONE_IN,
    STATISTIC_AT_LEAST,
    STATISTIC_AT_MOST,
    STATISTIC_SD,
    STATISTIC_SKEWNESS,
    STATISTIC_KURTOSIS,
    STATISTIC_MIN,
    STATISTIC_LOWER_QUARTILE,
    STATISTIC_MEDIAN,
    STATISTIC_UPPER_QUARTILE,
    STATISTIC_MAX,
    STATISTIC_LOW,
    STATISTIC_HIGH,
    STATISTIC_SAMPLES,
    STATISTIC_BAR,
    STATISTICS
};

/* The names of their columns. */
extern const char *const statistic_names[STATISTICS];

enum column_role {
    COLUMN_STEP, /* `index` is the sweep's */
    COLUMN_QUESTION,
    COLUMN_KEY,  /* `index` is the `by` field's; or it is the quantile's level */
    COLUMN_FROM, /* the ends of a range */
    COLUMN_TO,
    COLUMN_FIGURE, /* `index` is the result's, among those side by side */
};

struct odds_column {
    enum column_role role;
    size_t index;
    enum statistic statistic;
};

struct odds_columns {
    struct odds_column columns[MAX_COLUMNS + MOST_SORT_KEYS]; /* those shown, then the sort keys */
    size_t shown, key_count;
    bool descending[MOST_SORT_KEYS];
};

/* Chooses them, and starts the table with them. Nothing is started if it fails. */
bool odds_columns_start(struct odds_columns *columns, const struct table_plan *plan,
                        struct output *out, struct error *error);

bool odds_columns_show(const struct odds_columns *columns, enum statistic statistic);

/* The one statistic that all the shown figures are, or else STATISTICS. */
enum statistic odds_columns_only_statistic(const struct odds_columns *columns);

/* What a question's fraction and interval are of, and what --wide shows. */
enum statistic leading_statistic(const struct table_plan *plan, const struct question *question);

#endif
