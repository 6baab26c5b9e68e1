#include "gen/lua/lua_generator.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "gen/engine/fair_dice.h"
#include "gen/engine/java_dice.h"
#include "gen/engine/model.h"
#include "gen/engine/rule_book.h"
#include "gen/engine/thread_states.h"
#include "gen/engine/validate.h"
#include "gen/lua/declaration.h"
#include "gen/lua/exact/odds.h"
#include "gen/lua/exact/self_check.h"
#include "gen/lua/model/line_rules.h"
#include "gen/lua/option_hooks.h"
#include "gen/lua/sampler.h"
#include "gen/lua/trial_runs.h"
#include "gen/nethack/rules/rolls.h"

static const char no_about[] = "a model in Lua";

struct lua_game {
    struct option_values options;
    struct hook_answer one_try;
    _Atomic uint32_t overflow_line;
    pthread_mutex_t lock; /* over the rest */
    struct lua_odds *odds;
    bool is_too_big;
    struct error too_big;
};

/* An error in a model says which options it came with. */
static bool fail_with_options(const struct model *model, struct error *error)
{
    const struct generator *generator = model->generator;
    if (!generator->option_count || (error->kind != ERROR_MODEL && !error_is_out_of_reach(error)))
        return false;
    struct buffer options = {0};
    for (size_t at = 0; at < generator->option_count; at++)
        buffer_add_item(
            &options, ", ",
            phrase_of("%s = %.40s", generator->options[at].name, model->settings.values[at]).text);
    const struct error cause = *error;
    error_set_kind(error, cause.kind, "%s (with %s)", cause.message, buffer_text(&options));
    buffer_free(&options);
    return false;
}

static bool open_model(struct model *model, struct error *error)
{
    const struct lua_program *program = program_of(model);
    struct lua_game *game = model->game = malloc(sizeof *game);
    if (!game)
        return FAIL_MEMORY(error);
    *game = (struct lua_game){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (!option_values_parse(program, &model->settings, &game->options, error) ||
        !options_pass_check(program, &game->options, error) ||
        !options_describe_try(program, &game->options, &game->one_try, error))
        return false;
    if (game->one_try.text[0])
        model->one_try = game->one_try.text;
    model->edition = (uint8_t)game->options.version;
    model->has_slip = program->lint.length;
    if (model->has_slip)
        model->caveat = buffer_text(&program->lint);
    const char *title =
        program->version_count ? program->versions[model->edition].title : program->title;
    size_t length = 0;
    for (size_t next;
         (next = utf8_length(title + length)) != 0 && length + next < sizeof model->version;)
        length += next;
    snprintf(model->version, sizeof model->version, "%.*s", (int)length, title);
    return true;
}

static void close_model(void *opened)
{
    struct lua_game *game = opened;
    lua_odds_free(game->odds);
    pthread_mutex_destroy(&game->lock);
    free(game);
}

static void close_sampler(void *sampler)
{
    sandbox_free(&((struct sampler *)sampler)->instance.sandbox);
    free(sampler);
}

static void *open_sampler(const struct model *model, struct error *error)
{
    struct sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    if (sampler_load(sampler, program_of(model), &((struct lua_game *)model->game)->options, error))
        return sampler;
    close_sampler(sampler);
    return NULL;
}

static bool draw(const struct model *model, struct dice *dice, struct row *row, struct error *error)
{
    struct sampler *sampler = model_thread_state(model, error);
    if (!sampler || !sampler_draw(sampler, dice, row, error))
        return fail_with_options(model, error);
    if (sampler->instance.sandbox.overflow_line)
        ((struct lua_game *)model->game)->overflow_line = sampler->instance.sandbox.overflow_line;
    return true;
}

static uint32_t overflow_line(const struct model *model)
{
    return ((struct lua_game *)model->game)->overflow_line;
}

/* The texts of its source, whatever the field. */
static bool add_texts(const struct generator *generator, size_t field, struct map *texts)
{
    (void)field;
    const struct bytecode *code = &((const struct lua_program *)generator)->code;
    for (size_t at = 0; at < code->routine_count; at++) {
        for (size_t index = 0; index < code->routines[at].constant_count; index++) {
            const struct constant *constant = &code->routines[at].constants[index];
            if (constant->text && !map_insert(texts, constant->text, constant->length, NULL))
                return false;
        }
    }
    return true;
}

static bool passes_self_check(struct error *error)
{
    static atomic_bool has_passed;
    if (has_passed)
        return true;
    struct generator *known = lua_file.load("self-check.lua", self_check_source, error);
    if (known && self_check((struct lua_program *)known, error))
        has_passed = true;
    lua_file.unload(known);
    return has_passed;
}

static bool disowns_exact(const struct model *model)
{
    const struct lua_game *game = model->game;
    struct error reason;
    return !options_allow_exact(program_of(model), &game->options, &reason) &&
           reason.kind == ERROR_TOO_BIG;
}

/* The lock must be held. A refusal is remembered too, since it took seconds. */
static bool find_odds(const struct model *model, const struct progress *progress,
                      struct error *error)
{
    struct lua_game *game = model->game;
    if (game->is_too_big) {
        *error = game->too_big;
        return false;
    }
    if (game->odds)
        return true;
    if (!options_allow_exact(program_of(model), &game->options, error) || !passes_self_check(error))
        return false;
    game->odds = lua_odds_find(program_of(model), &game->options, progress, error);
    if (game->odds) {
        game->overflow_line = lua_odds_overflow_line(game->odds);
        return true;
    }
    fail_with_options(model, error);
    game->is_too_big = error_is_out_of_reach(error);
    game->too_big = *error;
    return false;
}

static bool exact(const struct model *model, const struct exact_request *request,
                  outcome_sink *sink, void *context, struct error *error)
{
    struct lua_game *game = model->game;
    pthread_mutex_lock(&game->lock);
    const bool found = find_odds(model, request->progress, error);
    pthread_mutex_unlock(&game->lock);
    return found && lua_odds_outcomes(game->odds, request, sink, context, error);
}

static bool usage(const struct model *model, const struct rule *rule, usage_sink *sink,
                  void *context, struct error *error)
{
    struct lua_game *game = model->game;
    pthread_mutex_lock(&game->lock);
    const bool ok =
        find_odds(model, NULL, error) && lua_odds_usage(game->odds, rule, sink, context, error);
    pthread_mutex_unlock(&game->lock);
    return ok;
}

static uint32_t pcg_below(struct dice *dice, const struct rule *rule, uint64_t bound)
{
    (void)rule;
    return pcg32_below(&((struct seeded_dice *)dice)->pcg, (uint32_t)bound);
}

static void seed_ours(struct seeded_dice *dice, uint64_t seed)
{
    dice->dice = (struct dice){.below = pcg_below, .ignores_rules = true};
    dice->pcg = fair_dice_seeded(seed).pcg;
}

/* As crawl-name's dice are in a game whose own seed is 0. */
static void seed_crawl(struct seeded_dice *dice, uint64_t seed)
{
    dice->dice = (struct dice){.below = pcg_below, .ignores_rules = true};
    dice->pcg = pcg32_seeded(0, seed);
}

static void choose_rng(struct generator *generator, enum game_rng rng)
{
    generator->seed = seed_ours;
    generator->last_seed = UINT64_MAX;
    generator->has_own_seeds = rng == RNG_OURS;
    generator->seeds_correlate = rng == RNG_CRAWL || rng == RNG_JAVA;
    if (rng == RNG_NETHACK) {
        generator->seed = nethack_seed;
        generator->draw_many = nethack_draw_many;
    } else if (rng == RNG_CRAWL) {
        generator->seed = seed_crawl;
    } else if (rng == RNG_JAVA) {
        generator->seed = java_dice_seed;
        generator->last_seed = INT64_MAX;
        generator->signed_seeds = true;
    }
}

static void title(const struct generator *generator, struct settings *unsaid, struct buffer *out)
{
    const int rules = generator_option(generator, "rules");
    if (rules >= 0 && ((const struct lua_program *)generator)->version_count)
        unsaid->values[rules] = NULL;
    if (generator->about == no_about || !*generator->about) {
        buffer_add_text(out,
                        generator->language == &lua_snippet ? generator->source : generator->name);
        return;
    }
    /* A plain first word gets a capital; "rnz(350)" or "3d6" does not. */
    const char *about = generator->about;
    if (islower((unsigned char)*about) && about[strspn(about, "abcdefghijklmnopqrstuvwxyz")] == ' ')
        buffer_add_char(out, (char)toupper((unsigned char)*about++));
    buffer_add_text(out, about);
}

static void unload(struct generator *generator)
{
    struct lua_program *program = (struct lua_program *)generator;
    if (!program)
        return;
    rule_book_free(generator->added_rules);
    bytecode_free(&program->code);
    map_free(&program->named_rules);
    map_free(&program->texts);
    buffer_free(&program->lint);
    free(program->marks);
    free(program->line_rules);
    free(program);
}

/* An editor may have put a byte order mark first, or the author a line for the shell. */
static const char *skip_preamble(const char *source)
{
    if (strncmp(source, "\xef\xbb\xbf", 3) == 0)
        source += 3;
    return strncmp(source, "#!", 2) == 0 ? source + strcspn(source, "\r\n") : source;
}

/* Lua's own messages start with "path:line:". */
static long line_blamed(const struct error *error, const char *path)
{
    const size_t length = strlen(path);
    return strncmp(error->message, path, length) == 0 && error->message[length] == ':'
               ? strtol(error->message + length + 1, NULL, 10)
               : 0;
}

static bool compile_snippet(struct lua_program *program, const char *text, struct error *error)
{
    struct buffer expression = {0};
    struct error as_expression;
    buffer_printf(&expression, "return %s", text);
    const bool is_expression =
        !expression.failed &&
        bytecode_compile(&program->code, expression.bytes, program->path, &as_expression);
    const bool failed = expression.failed;
    buffer_free(&expression);
    if (is_expression || failed)
        return is_expression || FAIL_MEMORY(error);
    bytecode_free(&program->code);
    if (bytecode_compile(&program->code, text, program->path, error))
        return true;
    /* The reading that got further was meant. On a tie, a block has to return something. */
    const long lead =
        line_blamed(&as_expression, program->path) - line_blamed(error, program->path);
    if (lead > 0 || (lead == 0 && !strstr(text, "return")))
        *error = as_expression;
    return false;
}

static bool build(struct lua_program *program, struct error *error)
{
    struct generator *generator = &program->generator;
    const char *text = skip_preamble(generator->source);
    const bool may_be_snippet = generator->language == &lua_snippet;
    if (*text == LUA_SIGNATURE[0])
        return FAIL_AS(error, ERROR_MODEL, "%s is compiled Lua, and a model must be text",
                       program->path);
    if (!text[strspn(text, " \t\r\n")])
        return FAIL_AS(error, ERROR_MODEL, "%s is empty", program->path);
    enum game_rng rng;
    if (!(may_be_snippet ? compile_snippet(program, text, error)
                         : bytecode_compile(&program->code, text, program->path, error)) ||
        !declaration_read(program, may_be_snippet, &rng, error))
        return false;
    choose_rng(generator, rng);
    generator->main_fields = generator_all_fields(generator);
    /* Only valid names may be run with, and the runs may find other fields. */
    if (!generator_validate(generator, error) || !line_rules_find(program, error) ||
        !trial_runs_learn(program, error))
        return false;
    generator->main_fields = generator_all_fields(generator);
    return generator_validate(generator, error);
}

static struct generator *load(const struct language *language, const char *path, const char *source,
                              struct error *error)
{
    if (strlen(source) > LARGEST_LUA_SOURCE) {
        error_set(error, "%s is larger than the %d MiB that a model may be", path,
                  LARGEST_LUA_SOURCE >> 20);
        return NULL;
    }
    struct lua_program *program = calloc(1, sizeof *program);
    if (!program) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    program->named_rules = MAP_OF(struct rule);
    program->path = program_keep(program, path, strlen(path));
    program->generator = (struct generator){.name = program_keep(program, name, strlen(name)),
                                            .about = no_about,
                                            .options = program->options,
                                            .fields = program->fields,
                                            .added_rules = rule_book_new(),
                                            .source = program_keep(program, source, strlen(source)),
                                            .language = language,
                                            .open = open_model,
                                            .close = close_model,
                                            .draw = draw,
                                            .title = title,
                                            .open_thread = open_sampler,
                                            .close_thread = close_sampler,
                                            .exact = exact,
                                            .usage = usage,
                                            .add_texts = add_texts,
                                            .overflow_line = overflow_line};
    struct generator *generator = &program->generator;
    program->title = language == &lua_snippet ? "your Lua model" : generator->name;
    if (((program->path && generator->name && generator->source && generator->added_rules) ||
         FAIL_MEMORY(error)) &&
        build(program, error)) {
        generator->disowns_exact = program->has_too_big ? disowns_exact : NULL;
        return generator;
    }
    unload(generator);
    return NULL;
}

static struct generator *load_file(const char *name, const char *source, struct error *error)
{
    return load(&lua_file, name, source, error);
}

static struct generator *load_snippet(const char *name, const char *source, struct error *error)
{
    return load(&lua_snippet, name, source, error);
}

struct generator *lua_load_shipped(const char *name, const char *source, struct error *error)
{
    struct generator *generator = load_file(name, source, error);
    if (generator)
        ((struct lua_program *)generator)->is_shipped = true;
    return generator;
}

const struct language lua_file = {.name = "lua", .load = load_file, .unload = unload};
const struct language lua_snippet = {
    .name = "lua-snippet", .flag = "lua", .load = load_snippet, .unload = unload};
