#include "analysis/wish/audit.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/wish/needless.h"
#include "gen/engine/explore.h"
#include "gen/games.h"

_Static_assert(ASK_KINDS < 64, "a set of requests fits in a word");

/* How much probability each rule decided for a request, against it [0] and for it [1]. */
typedef double rule_shares[2][WISH_RULE_COUNT];

enum { PATTERN_HONOURED, PATTERN_BEATITUDE, PATTERN_COMPLETE, PATTERN_WIDTH };

struct auditor {
    const struct plan *plan;
    const struct progress *progress;
    struct wish_audit *audit;
    struct item item;
    /* Outcomes by their beatitude and the set of requests honoured, so that each costs one sum. */
    struct distribution patterns;
    rule_shares shares[ASK_KINDS];
};

const char *wish_verdict_name(enum wish_verdict verdict)
{
    static const char *const names[] = {
        [WISH_ALWAYS] = "always",     [WISH_SOMETIMES] = "sometimes", [WISH_NEVER] = "never",
        [WISH_RANDOM] = "random",     [WISH_CAPPED] = "capped",       [WISH_IGNORED] = "ignored",
        [WISH_REVERSED] = "reversed", [WISH_SWAPPED] = "swapped",     [WISH_UNKNOWN] = "unknown",
        [WISH_CRASH] = "crash",       [WISH_TERRAIN] = "terrain",
    };
    return names[verdict];
}

/* What it means when this rule goes against a request. */
static enum wish_verdict verdict_of_failure(enum wish_rule rule)
{
    switch (rule) {
    case RULE_SWAP_AMULET:
    case RULE_SWAP_CANDELABRUM:
    case RULE_SWAP_BELL:
    case RULE_SWAP_BOOK:
    case RULE_SWAP_LAMP:
    case RULE_PUDDING_CORPSE:
    case RULE_GUARDIAN_CORPSE:
        return WISH_SWAPPED;
    case RULE_CHARGES_CAP:
    case RULE_CHARGES_NEGATIVE:
    case RULE_SPE_LIMIT:
    case RULE_COUNT_GOLD:
    case RULE_GLOB_COUNT:
    case RULE_WISHING_CHARGES:
    case RULE_RECHARGES:
        return WISH_CAPPED;
    case RULE_BLESSED:
    case RULE_UNCURSED:
    case RULE_ENCHANTMENT_LUCK:
        return WISH_REVERSED;
    case RULE_COUNT:
    case RULE_COUNT_BULK:
    case RULE_ENCHANTMENT:
    case RULE_ARTIFACT:
    case RULE_QUEST_ARTIFACT:
    case RULE_TIN_STYLE:
    case RULE_WISHING_RECHARGED:
    case RULE_EGG_OF:
    case RULE_NAME_PICK:
    case RULE_FAMILY_PICK:
    case RULE_SHUFFLED_PICK:
        return WISH_SOMETIMES;
    case RULE_CLASS_ONLY:
        return WISH_RANDOM;
    case RULE_NO_SUCH_THING:
    case RULE_UNWISHABLE:
        return WISH_UNKNOWN;
    case RULE_NAME_LOOP:
    case RULE_GENDER_LOOP:
        return WISH_CRASH;
    case RULE_TERRAIN:
        return WISH_TERRAIN;
    default:
        return WISH_IGNORED;
    }
}

static void roll(void *context, struct dice *dice, struct row *row)
{
    struct auditor *auditor = context;
    (void)row;
    wish_grant(auditor->plan, dice, &auditor->item);
}

/* Notes an item that lacks what was asked, and returns whether it loses by that. */
static bool note_lack(struct wish_finding *finding, const char *needless)
{
    if (!needless)
        finding->missed = true;
    else if (!finding->needless)
        finding->needless = needless;
    else if (strcmp(finding->needless, needless) != 0)
        finding->needless = "it makes no difference to the objects that lack it";
    return !needless;
}

static bool note_outcome(void *context, const struct outcome *outcome, struct error *error)
{
    struct auditor *auditor = context;
    struct wish_audit *audit = auditor->audit;
    const struct world *world = &auditor->plan->world;
    const struct item *item = &auditor->item;
    const double chance = mpq_get_d(outcome->probability);
    ask_set honoured = 0;
    bool complete = item->result != RESULT_VANISHED;
    if (!progress_may_go_on(auditor->progress, error))
        return false;
    for (enum ask ask = 0; ask < ASK_KINDS; ask++) {
        if (!audit->findings[ask].made)
            continue;
        const struct ask_answer answer = ask_answer(auditor->plan, ask, item);
        auditor->shares[ask][answer.honoured][answer.rule] += chance;
        if (answer.honoured)
            honoured |= ASK_BIT(ask);
        else if (note_lack(&audit->findings[ask], wish_why_needless(world, ask, item)))
            complete = false;
    }
    const struct value pattern[PATTERN_WIDTH] = {
        [PATTERN_HONOURED] = NUMBER_VALUE((int64_t)honoured),
        [PATTERN_BEATITUDE] =
            item->object == NONE ? TEXT_VALUE("") : NUMBER_VALUE(item->beatitude - CURSED),
        [PATTERN_COMPLETE] = NUMBER_VALUE(complete),
    };
    return distribution_add_probability(&auditor->patterns, pattern, outcome->probability, error) &&
           wish_outcomes_add(&audit->outcomes, world, item, honoured, outcome->probability,
                             error) &&
           wish_outcomes_add(&audit->gist, world, item, honoured, outcome->probability, error);
}

static void add_to(mpq_ptr sum, const struct cell *cell)
{
    mpq_add(sum, sum, cell->probability);
}

static void add_pattern(struct wish_audit *audit, const struct cell *cell)
{
    for (enum ask ask = 0; ask < ASK_KINDS; ask++)
        if (cell->values[PATTERN_HONOURED].number >> ask & 1)
            add_to(audit->findings[ask].probability, cell);
    if (cell->values[PATTERN_COMPLETE].number)
        add_to(audit->everything.probability, cell);
    if (!cell->values[PATTERN_BEATITUDE].text)
        add_to(audit->beatitudes[cell->values[PATTERN_BEATITUDE].number], cell);
}

/* The rule with the largest share. Where no roll could have helped, one that is no gamble wins. */
static enum wish_rule main_rule(const double shares[WISH_RULE_COUNT], bool hopeless)
{
    enum wish_rule best = 0;
    double best_score = 0;
    for (enum wish_rule rule = 0; rule < WISH_RULE_COUNT; rule++) {
        double score = shares[rule];
        if (score > 0 && hopeless && verdict_of_failure(rule) != WISH_SOMETIMES)
            score += 1; /* more than any share */
        if (score > best_score) {
            best = rule;
            best_score = score;
        }
    }
    return best;
}

static enum wish_verdict verdict_by_odds(mpq_srcptr probability)
{
    if (mpq_sgn(probability) == 0)
        return WISH_NEVER;
    return mpq_cmp_ui(probability, 1, 1) == 0 ? WISH_ALWAYS : WISH_SOMETIMES;
}

static void judge(struct wish_finding *finding, rule_shares shares)
{
    const enum wish_verdict by_odds = verdict_by_odds(finding->probability);
    finding->rule = main_rule(shares[by_odds == WISH_ALWAYS], by_odds == WISH_NEVER);
    const enum wish_verdict by_rule = verdict_of_failure(finding->rule);
    finding->verdict = by_odds == WISH_ALWAYS || by_rule == WISH_SOMETIMES ? by_odds : by_rule;
    if (finding->needless && !finding->missed)
        finding->verdict = WISH_IGNORED;
}

static bool leaves_a_choice(const struct reading *reading)
{
    return reading->target == TARGET_ANYTHING || reading->matches.shuffled ||
           reading->matches.count > 1 || (reading->span.count > 1 && reading->skill != HAMMER);
}

static void judge_all(struct auditor *auditor)
{
    struct wish_audit *audit = auditor->audit;
    struct wish_finding *object = &audit->findings[ASK_OBJECT];
    for (size_t at = 0; at < distribution_size(&auditor->patterns); at++)
        add_pattern(audit, distribution_at(&auditor->patterns, at));
    for (enum ask ask = 0; ask < ASK_KINDS; ask++)
        if (audit->findings[ask].made)
            judge(&audit->findings[ask], auditor->shares[ask]);
    if (object->verdict == WISH_ALWAYS && leaves_a_choice(&auditor->plan->readings[0]))
        object->verdict = WISH_RANDOM;
    audit->everything.verdict = object->verdict == WISH_TERRAIN
                                    ? WISH_TERRAIN
                                    : verdict_by_odds(audit->everything.probability);
}

static bool start_audit(const struct plan *plan, struct wish_audit *audit)
{
    *audit = (struct wish_audit){.everything = {.made = true, .rule = NO_RULE}};
    ask_set made = 0;
    mpq_init(audit->everything.probability);
    for (size_t at = 0; at < COUNT_OF(audit->beatitudes); at++)
        mpq_init(audit->beatitudes[at]);
    bool ok = true;
    for (enum ask ask = 0; ask < ASK_KINDS; ask++) {
        struct wish_finding *finding = &audit->findings[ask];
        mpq_init(finding->probability);
        finding->made = ask_is_made(plan, ask, &finding->words);
        if (finding->made)
            made |= ASK_BIT(ask);
        ok = ok && !finding->words.failed;
    }
    audit->outcomes = wish_outcomes_start(ALL_ASKS);
    audit->gist = wish_outcomes_start(made);
    return ok;
}

bool wish_audit(const struct plan *plan, const struct progress *progress, struct wish_audit *audit,
                struct error *error)
{
    struct auditor *auditor = start_audit(plan, audit) ? calloc(1, sizeof *auditor) : NULL;
    if (!auditor)
        return FAIL_MEMORY(error);
    auditor->plan = plan;
    auditor->progress = progress;
    auditor->audit = audit;
    auditor->patterns = distribution_of_width(PATTERN_WIDTH);
    const bool ok =
        explore_branches(roll, generator_all_fields(&nethack_wish), note_outcome, auditor, error) &&
        wish_outcomes_finish(&audit->outcomes, error) && wish_outcomes_finish(&audit->gist, error);
    if (ok)
        judge_all(auditor);
    distribution_free(&auditor->patterns);
    free(auditor);
    return ok;
}

bool wish_always_vanishes(const struct wish_audit *audit)
{
    const struct wish_finding *artifact = &audit->findings[ASK_ARTIFACT];
    return artifact->made && artifact->rule == RULE_QUEST_ARTIFACT &&
           artifact->verdict == WISH_NEVER;
}

void wish_audit_free(struct wish_audit *audit)
{
    for (enum ask ask = 0; ask < ASK_KINDS; ask++) {
        buffer_free(&audit->findings[ask].words);
        mpq_clear(audit->findings[ask].probability);
    }
    mpq_clear(audit->everything.probability);
    for (size_t at = 0; at < COUNT_OF(audit->beatitudes); at++)
        mpq_clear(audit->beatitudes[at]);
    wish_outcomes_free(&audit->outcomes);
    wish_outcomes_free(&audit->gist);
}
