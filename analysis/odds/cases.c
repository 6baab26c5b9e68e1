#include "analysis/odds/cases.h"

static bool refuse_option(const struct generator *generator, const char *name, struct error *error)
{
    struct nearest nearest = {.word = name};
    for (size_t at = 0; at < generator->option_count; at++)
        nearest_offer(&nearest, generator->options[at].name);
    nearest_explain(&nearest, "option", error);
    return false;
}

/* Takes "xl=20", or "crowned" for a switch. */
static bool set_option(const struct generator *generator, char *item, struct settings *settings,
                       struct error *error)
{
    char *equals = strchr(item, '=');
    if (equals)
        *equals = '\0';
    const char *name = text_trim(item + strspn(item, "-"));
    const int index = generator_option(generator, name);
    if (index < 0)
        return refuse_option(generator, name, error);
    if (generator->options[index].is_table)
        return FAIL(error, "a case cannot set %s", name);
    if (!equals && generator->options[index].placeholder)
        return FAIL(error, "%s needs a value: %s=%s", name, name,
                    generator->options[index].placeholder);
    if (settings->values[index])
        return FAIL(error, "it sets %s twice", name);
    settings->values[index] = equals ? text_trim(equals + 1) : "1";
    return true;
}

bool case_parse(const struct generator *generator, const char *text, struct phrase *label,
                struct survey_case *read, struct error *error)
{
    const char *colon = strchr(text, ':');
    const size_t length = colon ? (size_t)(colon - text) : strlen(text);
    const char *options = colon ? colon + 1 + strspn(colon + 1, " ") : text;
    struct phrase name = phrase_of("%.*s", (int)length, text);
    *label = phrase_of("%s", text_trim(name.text));
    *read = (struct survey_case){.texts.count = 0};
    if (!label->text[0] || length >= sizeof name.text)
        return FAIL(error,
                    "a case looks like 'Label: option=value, option=value', with a label of "
                    "%zu bytes at most, not '%.60s'",
                    sizeof name.text - 1, text);
    /* A text with no colon is only a label, unless it holds "=" or names an option, as "crowned"
     * does. */
    if (!*options || (!colon && !strchr(text, '=') && generator_option(generator, label->text) < 0))
        return true;
    bool ok = text_list_split(&read->texts, options, "it", error);
    for (size_t at = 0; ok && at < read->texts.count; at++)
        ok = set_option(generator, read->texts.items[at], &read->settings, error);
    return ok || FAIL_IN(error, "in the case '%.80s'", text);
}
