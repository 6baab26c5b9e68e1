#include "analysis/claims/known_values.h"

#include <string.h>

static bool is_harmless(const struct error *error)
{
    return error->kind != ERROR_MEMORY && error->kind != ERROR_CANCELLED;
}

static bool add_values(const struct model *model, const struct question *question,
                       const struct progress *progress, struct distribution *values,
                       struct error *error)
{
    const struct question whole = {.of = question->of, .rule = question->rule};
    struct distribution odds = distribution_of_width(1);
    struct query *query = query_open(model, &whole, error);
    const bool ok = query && query_exact(query, progress, &odds, error) &&
                    distribution_merge_counts(values, &odds, error);
    distribution_free(&odds);
    query_close(query);
    return ok || is_harmless(error);
}

bool known_values_add(const struct model *model, const struct question *question,
                      const struct progress *progress, struct distribution *values,
                      struct error *error)
{
    const struct generator *generator = model->generator;
    const int rules = generator->rule_sets ? generator_option(generator, "rules") : -1;
    bool ok = !question->given || add_values(model, question, progress, values, error);
    for (size_t set = 0; ok && (rules < 0 ? !set : generator->rule_sets[set] != NULL); set++) {
        struct settings settings = {{0}};
        if (rules >= 0)
            settings.values[rules] = generator->rule_sets[set];
        settings_fill_examples(generator, &settings);
        struct model *other = model_open(generator, &settings, error);
        ok = other ? add_values(other, question, progress, values, error) : is_harmless(error);
        model_close(other);
    }
    return ok;
}

static bool add_text(struct map *texts, const char *text, struct error *error)
{
    return !text || map_insert(texts, text, strlen(text), NULL) || FAIL_MEMORY(error);
}

static bool add_texts_of_other_options(const struct trial *trial, const struct named_text *named,
                                       struct map *texts, struct error *error)
{
    const struct phrase field = phrase_of("[%s]", named->tree->schema->fields[named->field].name);
    const struct question question = {.of = field.text, .rule = trial->claim->rule};
    struct distribution values = distribution_of_width(1);
    bool ok = known_values_add(trial->model, &question, trial->sampling->progress, &values, error);
    for (size_t at = 0; ok && at < distribution_size(&values); at++)
        ok = add_text(texts, distribution_at(&values, at)->values[0].text, error);
    distribution_free(&values);
    return ok;
}

/* Adds the texts that the field is known to take, from the cheapest source on, until the named one
 * is among them. */
static bool gather_texts(const struct trial *trial, const struct named_text *named,
                         struct map *texts, struct error *error)
{
    const struct generator *schema = named->tree->schema;
    const struct map *seen = &named->seen->texts[named->field];
    for (size_t at = 0; at < seen->count; at++)
        if (!add_text(texts, map_key(seen, at), error))
            return false;
    if (schema->add_texts && !schema->add_texts(schema, named->field, texts))
        return FAIL_MEMORY(error);
    if (named_text_is_among(named, texts) || trial_is_sampled(trial))
        return true;
    if (schema->fields[named->field].is_open || !trial->model->generator->option_count)
        return true;
    return add_texts_of_other_options(trial, named, texts, error);
}

/* '+4 sword' is no slip for '+3 sword'. */
static bool differ_in_numbers_only(const char *one, const char *other)
{
    for (;; one++, other++) {
        one += strspn(one, "+-0123456789");
        other += strspn(other, "+-0123456789");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

bool known_values_check(void *context, const struct named_text *named, struct error *error)
{
    struct trial *trial = context;
    const struct field *field = &named->tree->schema->fields[named->field];
    if (!*named->text || named_text_is_among(named, &named->seen->texts[named->field]))
        return true;
    struct map known = {0};
    bool ok = gather_texts(trial, named, &known, error);
    if (ok && !named_text_is_among(named, &known)) {
        const struct phrase meant = named_text_meant(named, &known);
        if (meant.text[0] && !differ_in_numbers_only(meant.text, named->text)) {
            error_set(error, "%s is never '%.60s'; did you mean '%s'?", field->name, named->text,
                      meant.text);
            ok = trial_blame_sql(trial, named->tree->text, error);
        } else if (!meant.text[0] && !field->is_open) {
            warnings_doubt(&trial->warnings, SOME_DOUBT);
        }
    }
    map_free(&known);
    return ok;
}
