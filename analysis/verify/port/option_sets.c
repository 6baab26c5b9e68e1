#include "analysis/verify/port/option_sets.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "gen/engine/fair_dice.h"

enum { MOST_SPELLINGS = 10 * MOST_OPTION_SETS, ROWS_COMPARED = 200 };

static bool makes_a_set(const struct option_spec *option, bool with_seeds)
{
    return !option->is_table && (with_seeds || !option->is_seed);
}

void settings_spell(const struct generator *generator, const struct settings *settings,
                    bool with_seeds, struct buffer *spelling)
{
    buffer_clear(spelling);
    buffer_add_char(spelling, '\0');
    for (size_t at = 0; at < generator->option_count; at++) {
        const struct option_spec *option = &generator->options[at];
        const char *value = settings->values[at] ? settings->values[at] : option->fallback;
        if (!value || !makes_a_set(option, with_seeds))
            value = "";
        buffer_add(spelling, value, strlen(value) + 1);
    }
}

/* The options with their numbers written one way, and without letter case or spaces. */
static void spell_plainly(const struct model *model, bool with_seeds, struct buffer *plain)
{
    const struct generator *generator = model->generator;
    for (size_t at = 0; at < generator->option_count; at++) {
        const char *value = model->settings.values[at];
        struct error ignored;
        int64_t number;
        if (!makes_a_set(&generator->options[at], with_seeds))
            continue;
        if (generator->rule_sets && (int)at == generator_option(generator, "rules"))
            buffer_printf(plain, "%s %d %d", model->version, model->edition, model->line_shift);
        else if (parse_signed(value, "", INT64_MIN, INT64_MAX, &number, &ignored))
            buffer_printf(plain, "%" PRId64, number);
        else
            for (; *value; value++)
                if (*value != ' ')
                    buffer_add_char(plain, (char)tolower((unsigned char)*value));
        buffer_add_char(plain, '\n');
    }
}

/* Letter case or a space may matter to some option, so two models whose options are spelt alike
 * must also give the same rows on the same dice. */
static bool draw_alike(const struct model *one, const struct model *other)
{
    struct fair_dice dice[] = {fair_dice_seeded(0), fair_dice_seeded(0)};
    for (size_t at = 0; at < ROWS_COMPARED; at++) {
        struct row rows[2];
        struct error ignored;
        if (!model_roll(one, &dice[0].dice, &rows[0], &ignored) ||
            !model_roll(other, &dice[1].dice, &rows[1], &ignored))
            return false;
        for (size_t field = 0; field < one->generator->field_count; field++)
            if (value_compare(rows[0].values[field], rows[1].values[field]) != 0)
                return false;
    }
    return true;
}

static bool number_new_spelling(struct option_sets *sets, const struct settings *settings,
                                size_t *number, struct error *error)
{
    struct model *model = model_open_for_replay(sets->generator, settings, error);
    if (!model)
        return false;
    struct buffer plain = {0};
    spell_plainly(model, sets->with_seeds, &plain);
    for (*number = 0; *number < sets->count; ++*number)
        if (strcmp(buffer_text(&plain), buffer_text(&sets->plain[*number])) == 0 &&
            draw_alike(model, sets->models[*number]))
            break;
    bool ok = !plain.failed || FAIL_MEMORY(error);
    if (ok && (*number == MOST_OPTION_SETS || sets->spellings.count == MOST_SPELLINGS))
        ok = FAIL(
            error,
            "the rows have over %d sets of options; without seeds, each needs a sample of its own",
            MOST_OPTION_SETS);
    if (ok && *number == sets->count) {
        sets->models[sets->count] = model;
        sets->plain[sets->count++] = plain;
        return true;
    }
    buffer_free(&plain);
    model_close(model);
    return ok;
}

bool option_sets_find(struct option_sets *sets, const struct settings *settings, size_t *number,
                      struct error *error)
{
    struct buffer *spelling = &sets->spelling;
    settings_spell(sets->generator, settings, sets->with_seeds, spelling);
    if (spelling->failed)
        return FAIL_MEMORY(error);
    sets->spellings.value_size = sizeof *number;
    size_t *known = map_find(&sets->spellings, spelling->bytes, spelling->length);
    if (known) {
        *number = *known;
        return true;
    }
    if (!number_new_spelling(sets, settings, number, error))
        return false;
    known = map_insert(&sets->spellings, spelling->bytes, spelling->length, NULL);
    if (!known)
        return FAIL_MEMORY(error);
    *known = *number;
    return true;
}

void option_sets_free(struct option_sets *sets)
{
    for (size_t at = 0; at < sets->count; at++) {
        model_close(sets->models[at]);
        buffer_free(&sets->plain[at]);
    }
    sets->count = 0;
    map_free(&sets->spellings);
    buffer_free(&sets->spelling);
}
