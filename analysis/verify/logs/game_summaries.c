#include "analysis/verify/logs/game_summaries.h"

#include <inttypes.h>

/* No summary of a game looks further back than CALLS_KEPT. */
enum { CALLS_KEPT = 32, MOST_CALLS_HELD = 512, MOST_FAULTS_SHOWN = 10 };

struct summary_tally {
    uint64_t calls, wrong;
};

static void forget_all_but(struct call_log *recent, size_t kept)
{
    if (kept >= recent->count)
        return;
    memmove(recent->calls, recent->calls + recent->count - kept, kept * sizeof *recent->calls);
    recent->count = recent->most_draws = kept;
}

static bool judge_last(struct game_summaries *summaries, const struct logged_call *call,
                       struct game_place place, struct error *error)
{
    struct log_draws draws;
    struct phrase fault;
    summaries->functions.value_size = sizeof(struct summary_tally);
    struct summary_tally *tally =
        map_insert(&summaries->functions, call->name, strlen(call->name), NULL);
    if (!tally)
        return FAIL_MEMORY(error);
    const bool ok =
        log_draws_make(&draws, &summaries->recent, summaries->model, DICE_UNLOGGED, error);
    summaries->checked++;
    tally->calls++;
    if (ok &&
        !log_draws_give_result(&draws, summaries->recent.count - 1, summaries->model, &fault) &&
        ++tally->wrong <= MOST_FAULTS_SHOWN) {
        struct finding *finding = findings_add(summaries->findings, CHECK_CALLS, FAILED);
        finding->name = phrase_of("%s", call->name);
        finding_say(finding, "%s: call %" PRIu64 ", %s, %s", game_place_text(place).text,
                    call->number, call->text.text, fault.text);
    }
    log_draws_free(&draws);
    return ok;
}

bool game_summaries_add(struct game_summaries *summaries, const struct logged_call *call,
                        struct game_place place, struct error *error)
{
    /* With this format no call closes a sample or counts as its aftermath, so all are kept. */
    const struct log_format *format = log_format_of(summaries->model->generator);
    summaries->plain = (struct log_format){.sample = format->sample,
                                           .summaries = format->summaries,
                                           .summary_count = format->summary_count};
    struct call_log *recent = &summaries->recent;
    recent->format = &summaries->plain;
    const enum call_role role = call_role_of(format, call);
    if (role == CALL_UNKNOWN)
        return true;
    if (role == CALL_SUMMARY || recent->count == MOST_CALLS_HELD)
        forget_all_but(recent, CALLS_KEPT);
    if (!call_log_add(recent, call, error))
        return false;
    if (role != CALL_SUMMARY)
        return true;
    const bool ok = judge_last(summaries, call, place, error);
    /* A sum of dice is part of no other summary. */
    if (call->argument_count > 1)
        forget_all_but(recent, 0);
    return ok;
}

void game_summaries_report(const struct game_summaries *summaries)
{
    for (size_t at = 0; at < summaries->functions.count; at++) {
        const struct summary_tally *tally = map_value(&summaries->functions, at);
        struct finding *finding =
            findings_add(summaries->findings, CHECK_CALLS, tally->wrong ? NOTED : PASSED);
        finding->name = phrase_of("%s", map_key(&summaries->functions, at));
        finding_say(finding, "%s of %s results fit their dice",
                    with_commas(tally->calls - tally->wrong).text, with_commas(tally->calls).text);
        if (tally->wrong > MOST_FAULTS_SHOWN)
            finding_say(finding, "; the first %d that do not are shown", MOST_FAULTS_SHOWN);
    }
}

void game_summaries_free(struct game_summaries *summaries)
{
    call_log_free(&summaries->recent);
    map_free(&summaries->functions);
}
