/* The logged calls of one sample, and the draws that they stand for. */
#ifndef ANALYSIS_VERIFY_LOGS_CALL_LOG_H
#define ANALYSIS_VERIFY_LOGS_CALL_LOG_H

#include "gen/engine/log_format.h"

/* Starts as {.format = log_format_of(...)}. */
struct call_log {
    const struct log_format *format;
    struct logged_call *calls; /* without the aftermath and the first closing draw */
    size_t count, capacity;
    size_t most_draws;
    bool closed;           /* the game's own draw after the sample has been seen */
    uint64_t closed_on;    /* its line */
    size_t late_calls;     /* those that follow it */
    size_t samples;        /* closing draws with other calls between them */
    uint64_t last_closing; /* the number of the last closing draw */
    bool has_sums;         /* it has a call whose dice the game does not log */
    /* For a step of a whole game that has no closing draw. */
    bool goes_on;         /* calls that follow the sample's are the game's own */
    bool may_close_later; /* the closing draw may be in a later step */
};

/* The generator's own format, or else that of plain draws. */
const struct log_format *log_format_of(const struct generator *generator);

enum call_role { CALL_UNKNOWN, CALL_DRAW, CALL_SUMMARY };

/* A call with an argument that it cannot take is unknown too. A sum of dice is a summary. */
enum call_role call_role_of(const struct log_format *format, const struct logged_call *call);

/* Whether it is the game's own draw at the end of a sample. */
bool call_closes_sample(const struct log_format *format, const struct logged_call *call);

/* Refuses a function that the format lacks, and a single draw that is out of its range. */
bool call_log_add(struct call_log *log, const struct logged_call *call, struct error *error);
void call_log_free(struct call_log *log);

/* The game logs no line for each die of a sum, but a port that builds it from logged calls does. */
enum log_style { DICE_UNLOGGED, DICE_LOGGED };

/* It points into the log. */
struct log_draws {
    const struct call_log *log;
    enum log_style style;
    struct logged_draw *draws;
    size_t count;
    size_t *ends; /* for each call, how many draws there are up to its end */
};

/* Free `draws` even after a failure. */
bool log_draws_make(struct log_draws *draws, const struct call_log *log, const struct model *model,
                    enum log_style style, struct error *error);
void log_draws_free(struct log_draws *draws);

/* Whether the log's call at `index` has a result that the draws before it can give. */
bool log_draws_give_result(const struct log_draws *draws, size_t index, const struct model *model,
                           struct phrase *fault);

/* The first summary, among those within the first `count` draws, whose draws do not give its
 * result; or NULL. `fault` ends a sentence that starts with the call. */
const struct logged_call *log_draws_wrong_summary(const struct log_draws *draws, size_t count,
                                                  const struct model *model, struct phrase *fault);

#endif
