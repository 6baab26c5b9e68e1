#include "analysis/wish/notes.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/wish/advice.h"
#include "analysis/wish/spelling.h"
#include "analysis/wish/text.h"
#include "gen/engine/model.h"
#include "gen/nethack/surprises.h"
#include "gen/nethack/wish.h"
#include "gen/nethack/wish_row.h"

/* Leaves the note empty if there is nothing to say. */
typedef bool note_writer(const struct wish_version *version, struct buffer *note,
                         struct error *error);

static bool warn_of_crash(const struct wish_version *version, struct buffer *note,
                          struct error *error)
{
    const struct reading *last = plan_last(wish_plan(version->model));
    (void)error;
    if (last->rule == RULE_NAME_LOOP)
        buffer_add_text(note, "Warning: this spelling crashes 5.0.0. Write 'helmet' and 'gloves' "
                              "in lower case.");
    if (last->rule == RULE_GENDER_LOOP)
        buffer_add_text(note, "Warning: this spelling hangs 5.0.0. Write 'male', 'female' and "
                              "'neuter' in lower case.");
    return true;
}

static bool warn_of_typo(const struct wish_version *version, struct buffer *note,
                         struct error *error)
{
    const struct plan *plan = wish_plan(version->model);
    const struct reading *last = plan_last(plan);
    if (last->target == TARGET_UNKNOWN && !*plan->subject)
        buffer_add_text(note, "Warning: the wish names no object, so the game asks again.");
    else if (last->target == TARGET_UNKNOWN)
        buffer_printf(note, "Warning: the game knows no '%s', and asks again.", plan->subject);
    else if (*plan->unmatched && last->target == TARGET_CLASS)
        buffer_printf(note, "Warning: %s'%s' names no %s, %sthe wish is spent on a random one.",
                      plan->shuffled ? "in some games " : "", plan->subject,
                      object_classes[plan->world.classes[last->span.first]].name,
                      plan->shuffled ? "and " : "so ");
    else if (version->audit.findings[ASK_MONSTER].made && last->request.monster == NONE)
        buffer_printf(note, "Warning: '%s' names no monster, so the game picks one.",
                      plan->unmatched);
    struct wish_hint hint;
    if (!wish_suggest(plan, &hint, error))
        return false;
    if (!note->length && *hint.foreign)
        buffer_add_text(note, "Warning:");
    if (note->length)
        wish_add_hint(plan, &hint, note);
    return true;
}

static bool warn_of_misreading(const struct wish_version *version, struct buffer *note,
                               struct error *error)
{
    const struct plan *plan = wish_plan(version->model);
    const int32_t meant = wish_misread_object(plan);
    (void)error;
    if (meant == NONE)
        return true;
    const struct object *object = plan->world.objects[meant];
    buffer_printf(
        note,
        "Warning: the game takes the start of '%s' for a monster, and picks the object at random.",
        object->name);
    if (object->appearance)
        buffer_printf(note, " Write '%s'.", object->appearance);
    return true;
}

static bool warn_of_few_charges(const struct wish_version *version, struct buffer *note,
                                struct error *error)
{
    const struct plan *plan = wish_plan(version->model);
    const struct request *request = &plan->readings[0].request;
    const int32_t object = wish_sure_object(plan);
    (void)error;
    if (object == NONE || !wish_has_charges(&plan->world, object))
        return true;
    if (plan->world.objects[object]->kind == KIND_WISHING && !plan->world.hero.wizard)
        buffer_printf(note, "Warning: %s. It also counts as recharged, so charging it blows it up.",
                      wish_rule_text(RULE_WISHING_CHARGES, plan->world.edition));
    else if (request->sign && !request->as_charges)
        buffer_printf(note,
                      "Warning: on this object, %+" PRId64 " is no enchantment but its number of "
                      "charges. Leave it out to get all that it is made with.",
                      request->typed);
    return true;
}

/* A line that is copied from the inventory may end in "(weapon in hand)". */
static bool warn_of_brackets(const struct wish_version *version, struct buffer *note,
                             struct error *error)
{
    const struct plan *plan = wish_plan(version->model);
    const struct request *request = &plan->readings[0].request;
    const int32_t object = wish_sure_object(plan);
    const char *wish = model_setting(version->model, "wish");
    const bool lost_number = request->sign && !request->typed && strchr(wish, '(') &&
                             !strstr(wish, "+0") && !strstr(wish, "-0");
    (void)error;
    if (object != NONE && (request->as_charges || lost_number) &&
        takes_enchantment(&plan->world, object))
        buffer_printf(note,
                      "Warning: the game reads the brackets as an enchantment of %+" PRId64
                      ", in place of any +N.",
                      request->typed);
    return true;
}

static bool warn_of_plural(const struct wish_version *version, struct buffer *note,
                           struct error *error)
{
    (void)error;
    wish_add_plural_surprise(wish_plan(version->model), note);
    return true;
}

/* NULL unless the wish gambles on one. */
static const struct artifact *wished_artifact(const struct wish_version *version)
{
    const struct plan *plan = wish_plan(version->model);
    if (!version->audit.findings[ASK_ARTIFACT].made || plan->world.hero.wizard)
        return NULL;
    return plan->readings[0].artifact;
}

static bool tell_of_role(const struct wish_version *version, struct buffer *note,
                         struct error *error)
{
    const struct artifact *artifact = wished_artifact(version);
    const struct role *owner = artifact ? wish_quest_owner(artifact) : NULL;
    const struct role *role = wish_plan(version->model)->world.hero.role;
    (void)error;
    if (!owner)
        return true;
    buffer_printf(note, "This is the %s's quest artifact, which that role never gets by a wish.",
                  owner->name);
    if (owner == role)
        buffer_printf(note,
                      " You are taken to be one; if you are not, give your role with --role.");
    else
        buffer_printf(note,
                      " Your role is taken to be %s (--role). The artifact blasts any other role "
                      "that touches it, and evades your grasp if you are not of its alignment.",
                      role->name);
    return true;
}

static bool tell_of_artifact_count(const struct wish_version *version, struct buffer *note,
                                   struct error *error)
{
    static const int32_t counts[] = {1, 2, 3, 4, 5, 7, 9};
    const struct plan *plan = wish_plan(version->model);
    const struct artifact *artifact = wished_artifact(version);
    if (!artifact || wish_quest_owner(artifact) == plan->world.hero.role)
        return true;
    buffer_printf(note,
                  "The count of other artifacts (--artifacts %" PRId32 ") is a guess, since those "
                  "that you have never seen count too. The chance that this one stays is",
                  plan->world.hero.artifacts);
    mpq_t chance;
    mpq_init(chance);
    bool ok = true;
    for (size_t at = 0; ok && at < COUNT_OF(counts); at++) {
        ok = wish_artifact_odds(plan, counts[at], chance, error);
        buffer_printf(note, at ? ", %s with %" PRId32 : " %s with 0 or %" PRId32 " other",
                      as_percent(fraction_value(chance), 3).text, counts[at]);
    }
    mpq_clear(chance);
    buffer_add_text(note, ". If it exists already, you get a plain object.");
    return ok;
}

static bool tell_beatitude(const struct wish_version *version, struct buffer *note,
                           struct error *error)
{
    const struct request *request = &wish_plan(version->model)->readings[0].request;
    (void)error;
    if (request->wants & WANT_BEATITUDE || wish_always_vanishes(&version->audit))
        return true;
    for (int beatitude = BLESSED; beatitude >= CURSED; beatitude--) {
        mpq_srcptr probability = version->audit.beatitudes[beatitude - CURSED];
        if (mpq_sgn(probability) == 0)
            continue;
        buffer_printf(note, "%s%s", note->length ? ", " : "With no beatitude asked for, it is ",
                      beatitude_name(beatitude));
        if (mpq_cmp_ui(probability, 1, 1) != 0)
            buffer_printf(note, " %s", fraction_phrase(probability).text);
    }
    if (note->length)
        buffer_add_text(note, request->sign < 0 ? ": a minus sign curses it." : ".");
    return true;
}

static bool advise(const struct wish_version *version, enum ask ask, struct buffer *note,
                   struct error *error)
{
    struct better_number better;
    if (!version->audit.findings[ask].made || wish_always_vanishes(&version->audit))
        return true;
    if (!wish_find_better(wish_plan(version->model), ask, &better, error))
        return false;
    if (!better.found)
        return true;
    if (ask == ASK_CHARGES)
        buffer_add_text(note, "Leaving out the charges");
    else
        buffer_printf(note, "Asking for %s%" PRId32, ask == ASK_COUNT ? "" : "+", better.number);
    buffer_printf(note, " does better on average: a mean %s of %s, against %s.",
                  ask == ASK_CHARGES ? "charge" : ask_name(ask), rounded(better.mean, 4).text,
                  rounded(better.mean_as_asked, 4).text);
    if (better.reach != better.reach_as_asked)
        buffer_printf(note, " %s chance of %s%" PRId32 " or more %s from %s to %s.",
                      better.reach < better.reach_as_asked ? "But the" : "The",
                      ask == ASK_COUNT ? "" : "+", better.floor,
                      better.reach < better.reach_as_asked ? "falls" : "rises",
                      as_percent(better.reach_as_asked, 2).text, as_percent(better.reach, 2).text);
    return true;
}

static bool advise_on_count(const struct wish_version *version, struct buffer *note,
                            struct error *error)
{
    return advise(version, ASK_COUNT, note, error);
}

static bool advise_on_spe(const struct wish_version *version, struct buffer *note,
                          struct error *error)
{
    return advise(version, ASK_ENCHANTMENT, note, error) &&
           advise(version, ASK_CHARGES, note, error);
}

static bool tell_limits(const struct wish_version *version, struct buffer *note,
                        struct error *error)
{
    (void)error;
    wish_add_limits(wish_plan(version->model), note);
    return true;
}

static void write_item(const struct wish_page *page, enum remark_kind kind, const char *prefix,
                       const struct buffer *note)
{
    if (wish_page_is_plain(page))
        wish_page_write(page, "- ", "%s%s", prefix, buffer_text(note));
    else
        output_item(page->out, kind, "%s%s", prefix, buffer_text(note));
}

static bool write_note(const struct wish_page *page, const struct wish_report *report,
                       note_writer *writer, enum remark_kind kind, struct error *error)
{
    struct buffer notes[NETHACK_EDITIONS] = {{0}};
    bool ok = true;
    for (size_t at = 0; at < report->count && ok; at++)
        ok = writer(&report->versions[at], &notes[at], error) &&
             (!notes[at].failed || FAIL_MEMORY(error));
    const bool shared =
        report->count == 1 || strcmp(buffer_text(&notes[0]), buffer_text(&notes[1])) == 0;
    if (ok && shared && notes[0].length)
        write_item(page, kind, "", &notes[0]);
    for (size_t at = 0; at < NETHACK_EDITIONS; at++) {
        if (ok && !shared && notes[at].length)
            write_item(page, kind,
                       phrase_of("(%s) ", wish_version_name(&report->versions[at])).text,
                       &notes[at]);
        buffer_free(&notes[at]);
    }
    return ok;
}

bool wish_write_notes(const struct wish_page *page, const struct wish_report *report,
                      struct error *error)
{
    static const struct {
        note_writer *write;
        enum remark_kind kind;
    } notes[] = {{warn_of_crash, REMARK_WARNING},      {warn_of_typo, REMARK_WARNING},
                 {warn_of_misreading, REMARK_WARNING}, {warn_of_few_charges, REMARK_WARNING},
                 {warn_of_brackets, REMARK_WARNING},   {warn_of_plural, REMARK_WARNING},
                 {tell_of_role, REMARK_ADVICE},        {tell_of_artifact_count, REMARK_ADVICE},
                 {tell_beatitude, REMARK_ADVICE},      {advise_on_count, REMARK_ADVICE},
                 {advise_on_spe, REMARK_ADVICE},       {tell_limits, REMARK_ADVICE}};
    output_gap(page->out);
    for (size_t at = 0; at < COUNT_OF(notes); at++)
        if (!progress_may_go_on(report->progress, error) ||
            !write_note(page, report, notes[at].write, notes[at].kind, error))
            return false;
    return true;
}
