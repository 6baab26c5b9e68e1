#include "analysis/compare/call_alignment.h"

/* Calls in a row that show two logs to be in step again. */
enum { SURE_RUN = 8, LIKELY_RUN = 4, LEAST_RUN = 2 };

static bool same_question(const struct logged_call *one, const struct logged_call *other)
{
    return strcmp(one->name, other->name) == 0 && one->argument_count == other->argument_count &&
           one->arguments[0] == other->arguments[0] && one->arguments[1] == other->arguments[1];
}

bool calls_are_equal(const struct logged_call *one, const struct logged_call *other)
{
    return same_question(one, other) && one->result == other->result;
}

bool callers_differ(const struct logged_call *one, const struct logged_call *other)
{
    const size_t length = strcspn(one->label.text, "(: ");
    const size_t other_length = strcspn(other->label.text, "(: ");
    return length && other_length &&
           (length != other_length || strncmp(one->label.text, other->label.text, length) != 0);
}

/* A call that one log lacks shifts the RNG, so later results differ though the calls do not. */
enum likeness { WITH_RESULTS, WITHOUT_RESULTS };

/* How many calls agree once some are skipped. Logs that end together agree for good. */
static size_t run_after(struct calls_ahead first, size_t skipped, struct calls_ahead second,
                        size_t second_skipped, enum likeness likeness)
{
    for (size_t run = 0; run < SURE_RUN; run++) {
        const size_t one = skipped + run;
        const size_t other = second_skipped + run;
        if (one == first.count && other == second.count && first.ends && second.ends)
            return SURE_RUN;
        if (one >= first.count || other >= second.count)
            return run;
        if (!(likeness == WITH_RESULTS ? calls_are_equal : same_question)(
                &first.calls[one].call, &second.calls[other].call))
            return run;
    }
    return SURE_RUN;
}

struct parting_guess {
    struct parting parting;
    size_t run;
};

static void consider(struct parting_guess *best, struct parting parting, size_t run)
{
    if (run > best->run && (parting.calls == 1 || run >= LIKELY_RUN))
        *best = (struct parting_guess){parting, run};
}

static struct parting_guess best_guess(struct calls_ahead first, struct calls_ahead second,
                                       enum likeness likeness)
{
    const struct logged_call *one = &first.calls->call;
    const struct logged_call *other = &second.calls->call;
    const struct parting changed = {same_question(one, other) ? RESULT_DIFFERS : CALL_DIFFERS, 1};
    /* Calls from two different places are less likely to stand for each other. */
    const bool changed_first = !callers_differ(one, other);
    struct parting_guess best = {{LOGS_DIVERGE, 1}, 0};
    if (changed_first)
        consider(&best, changed, run_after(first, 1, second, 1, likeness));
    for (size_t skip = 1; skip <= first.count || skip <= second.count; skip++) {
        consider(&best, (struct parting){CALLS_MISSING, skip},
                 run_after(first, skip, second, 0, likeness));
        consider(&best, (struct parting){CALLS_EXTRA, skip},
                 run_after(first, 0, second, skip, likeness));
        if (skip == 1 && !changed_first)
            consider(&best, changed, run_after(first, 1, second, 1, likeness));
    }
    return best;
}

struct parting parting_of(struct calls_ahead first, struct calls_ahead second)
{
    const struct parting_guess exact = best_guess(first, second, WITH_RESULTS);
    if (exact.run == SURE_RUN)
        return exact.parting;
    if (same_question(&first.calls->call, &second.calls->call))
        return (struct parting){RESULT_DIFFERS, 1};
    const struct parting_guess loose = best_guess(first, second, WITHOUT_RESULTS);
    return loose.run >= LEAST_RUN ? loose.parting : (struct parting){LOGS_DIVERGE, 1};
}
