#include "tests/support/lua_models.h"

#include "base/file.h"
#include "gen/engine/explore.h"
#include "gen/registry.h"

struct model *try_lua(const char *text, const char *option, const char *value, struct error *error)
{
    struct generator *generator = lua_snippet.load(SNIPPET_NAME, text, error);
    if (!generator)
        return NULL;
    struct settings settings = {{0}};
    if (option) {
        REQUIRE(generator_option(generator, option) >= 0);
        settings.values[generator_option(generator, option)] = value;
    }
    struct model *model = model_open(generator, &settings, error);
    if (!model)
        lua_snippet.unload(generator);
    return model;
}

struct model *open_lua(const char *text)
{
    struct error error;
    struct model *model = try_lua(text, NULL, NULL, &error);
    if (!model) {
        print_error("%.900s\n", text);
        give_up(error.message, __FILE__, __LINE__);
    }
    return model;
}

struct model *open_lua_file(const char *path)
{
    struct error error;
    struct buffer text = {0};
    REQUIRE(file_read(path, &text, &error));
    struct model *model = open_lua(buffer_text(&text));
    buffer_free(&text);
    return model;
}

void close_lua(struct model *model)
{
    struct generator *generator = model ? (struct generator *)model->generator : NULL;
    model_close(model);
    lua_snippet.unload(generator);
}

struct odds_gathering {
    struct distribution *odds;
    uint64_t left;
};

static bool add_outcome(void *context, const struct outcome *outcome, struct error *error)
{
    struct odds_gathering *gathering = context;
    if (!gathering->left--)
        return FAIL_AS(error, ERROR_TOO_BIG, "too many paths");
    return distribution_add_probability(gathering->odds, outcome->row->values, outcome->probability,
                                        error);
}

bool merged_odds(const struct model *model, struct distribution *odds, mpq_ptr remainder,
                 struct error *error)
{
    struct remainder left = {.is_for_time = false};
    mpq_init(left.chance);
    const struct exact_request request = {.fields = generator_all_fields(model->generator),
                                          .remainder = &left};
    *odds = distribution_of_width(model->generator->field_count);
    const bool ok = model_exact(model, &request, add_outcome,
                                &(struct odds_gathering){odds, UINT64_MAX}, error);
    if (remainder)
        mpq_add(remainder, remainder, left.chance);
    mpq_clear(left.chance);
    return ok;
}

bool walked_odds(const struct model *model, uint64_t most_paths, struct distribution *odds,
                 struct error *error)
{
    const struct exact_request request = {.fields = generator_all_fields(model->generator)};
    *odds = distribution_of_width(model->generator->field_count);
    return explore_outcomes(model, &request, add_outcome,
                            &(struct odds_gathering){odds, most_paths}, error);
}

void odds_text(struct distribution *odds, struct buffer *text)
{
    struct error error;
    REQUIRE(distribution_sort(odds, &error));
    buffer_clear(text);
    for (size_t at = 0; at < distribution_size(odds); at++) {
        const struct cell *cell = distribution_at(odds, at);
        for (size_t column = 0; column < odds->width; column++) {
            struct phrase room;
            buffer_add_item(text, column ? "," : "; ", value_label(cell->values[column], &room));
        }
        buffer_add_text(text, ": ");
        fraction_write(text, cell->probability);
    }
}
