/* What a command has found, as data. A struct output fills it in, and writes every format from the
 * same parts as they come. */
#ifndef TABLE_WRITE_ANSWER_H
#define TABLE_WRITE_ANSWER_H

#include "base/map.h"
#include "table/write/entry.h"

enum remark_kind {
    REMARK_NOTE,
    REMARK_WARNING,  /* the question may have been misunderstood, or the answer has a catch */
    REMARK_HINT,     /* for whoever ran the command, and not for the readers of its tables */
    REMARK_HEADLINE, /* the whole answer in one sentence */
    REMARK_VERDICT,  /* the sentence that states a check's verdict */
    REMARK_ADVICE,   /* one of a list of things that a player may want to know */
    REMARK_CODE,     /* text to be copied as it is: a wish, a command, a model or a page */
};

struct remark {
    enum remark_kind kind;
    char *text;
};

struct kept_table {
    struct map columns;  /* its keys are the names */
    size_t width;        /* more than their count if two have one name */
    struct entry *cells; /* row by row */
    size_t cell_count, capacity;
    size_t bytes;             /* about what the table would take as JSON */
    struct rounding rounding; /* that the command was asked for; the cells are not rounded */
};

/* Starts as {0}. */
struct answer {
    struct remark *remarks;
    size_t remark_count, capacity;
    const char *verdict; /* of a check: "pass", "fail" or "too few"; else NULL */

    /* Only FORMAT_KEPT keeps its table. The other formats write theirs row by row. */
    struct kept_table table;
    bool has_table;
};

const char *remark_kind_name(enum remark_kind kind);

/* These copy what they keep, and are false if memory ran out. */
bool answer_add_remark(struct answer *answer, enum remark_kind kind, const char *text);
bool answer_add_cell(struct answer *answer, const struct entry *cell);

void answer_free(struct answer *answer);

#endif
