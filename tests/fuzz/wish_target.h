/* What the fuzzer and the seeded fuzz test both do with some bytes. */
#ifndef TESTS_FUZZ_WISH_TARGET_H
#define TESTS_FUZZ_WISH_TARGET_H

#include <string.h>

#include "analysis/wish/audit.h"
#include "analysis/wish/build.h"
#include "analysis/wish/spelling.h"
#include "gen/engine/model.h"
#include "gen/games.h"
#include "gen/nethack/wish.h"
#include "gen/nethack/wish_row.h"

static inline const char *fault_in_row(const struct model *model, uint64_t seed)
{
    struct error error;
    struct row row, derived;
    struct traced_dice trace = {0};
    const char *fault = model_trace(model, seed, &row, &trace, &error) ? NULL : "no trace";
    for (size_t at = 0; at < trace.count; at++)
        if (!model_has_rule(model, trace.draws[at].rule))
            fault = "a draw by a rule that the version lacks";
    traced_dice_free(&trace);
    derived.values[FIELD_FLAGS] = row.values[FIELD_FLAGS];
    wish_row_derive(&derived);
    for (size_t field = FIELD_MARKS; field < WISH_FIELD_COUNT; field++)
        if (value_compare(row.values[field], derived.values[field]))
            fault = "a flag's field differs from its text";
    return utf8_valid(row.values[FIELD_NAME].text) ? fault : "a name that is not UTF-8";
}

static inline const char *fault_in_audit(const struct plan *plan)
{
    struct error error;
    struct wish_audit audit;
    const char *fault = wish_audit(plan, NULL, &audit, &error) ? NULL : "no audit";
    for (enum ask ask = 0; ask < ASK_KINDS && !fault; ask++) {
        const struct wish_finding *finding = &audit.findings[ask];
        if (finding->made &&
            (!wish_rule_text(finding->rule, plan->world.edition) ||
             (finding->rule == RULE_WISH_NOTHING) != (plan->readings[0].target == TARGET_NOTHING)))
            fault = "a finding with no rule";
        if (finding->made && !finding->needless &&
            mpq_cmp(finding->probability, audit.everything.probability) < 0)
            fault = "a part rarer than the whole";
    }
    wish_audit_free(&audit);
    return fault;
}

/* The first byte picks the options, and the rest are the wish. Returns NULL, or what went wrong. */
static inline const char *wish_target(const uint8_t *bytes, size_t size)
{
    char wish[WISH_ROOM] = {0};
    if (!size || size > sizeof wish)
        return NULL;
    memcpy(wish, bytes + 1, size - 1);
    const struct settings settings = {{
        [WISH_OPTION_WISH] = wish,
        [WISH_OPTION_RULES] = bytes[0] & 1 ? "3.6" : "5.0",
        [WISH_OPTION_WIZARD] = bytes[0] & 2 ? "1" : "0",
        [WISH_OPTION_LUCK] = bytes[0] & 4 ? "-1" : "0",
        [WISH_OPTION_DEPTH] = bytes[0] & 8 ? "60" : "1",
    }};
    struct error error;
    struct model *model = model_open(&nethack_wish, &settings, &error);
    if (!model)
        return wish_check_text(wish, &error) ? "a good wish was refused" : NULL;
    const char *fault = fault_in_row(model, size);
    /* These are slower, so they get one input in eight, and fewer where a whole class is walked. */
    const enum target target = plan_last(wish_plan(model))->target;
    if (!fault && bytes[0] < (target == TARGET_CLASS || target == TARGET_ANYTHING ? 2 : 32)) {
        struct buffer text = {0};
        struct wish_hint hint;
        const struct request request = {.count = 2, .counted = true, .wants = WANT_GREASED};
        fault = wish_suggest(wish_plan(model), &hint, &error) ? fault_in_audit(wish_plan(model))
                                                              : "no suggestion";
        (void)wish_build(&request, wish, model->edition, &text, &error);
        buffer_free(&text);
    }
    model_close(model);
    return fault;
}

#endif
