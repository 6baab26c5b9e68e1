/* Works out how two logs part: by calls that one lacks, or by a call that differs. */
#ifndef ANALYSIS_COMPARE_CALL_ALIGNMENT_H
#define ANALYSIS_COMPARE_CALL_ALIGNMENT_H

#include "analysis/calls/game_reader.h"

struct placed_call {
    struct logged_call call;
    struct game_place place;
};

/* The calls of one log from the first that differs. */
struct calls_ahead {
    const struct placed_call *calls;
    size_t count;
    bool ends; /* the log has no more */
};

enum parting_kind { CALLS_MISSING, CALLS_EXTRA, RESULT_DIFFERS, CALL_DIFFERS, LOGS_DIVERGE };

/* Missing and extra are said of the second log. */
struct parting {
    enum parting_kind kind;
    size_t calls;
};

/* The function, the arguments and the result, but not the label. */
bool calls_are_equal(const struct logged_call *one, const struct logged_call *other);

/* Whether both have labels, and those name different functions. */
bool callers_differ(const struct logged_call *one, const struct logged_call *other);

/* Each log has a call ahead. */
struct parting parting_of(struct calls_ahead first, struct calls_ahead second);

#endif
