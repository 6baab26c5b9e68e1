#include "analysis/claims/claims_file.h"

#include <ctype.h>
#include <string.h>

#include "analysis/rows/field_values.h"
#include "analysis/rows/lua_source.h"
#include "base/embedded.h"
#include "gen/registry.h"
#include "table/read/reader.h"

const char *claim_column_name(size_t column)
{
    static const char *const names[CLAIM_COLUMNS] = {
        [CLAIM_WORDING] = "claim", [CLAIM_GENERATOR] = "generator", [CLAIM_GIVEN] = "given",
        [CLAIM_RULE] = "rule",     [CLAIM_CLAIMED] = "claimed",     [CLAIM_SUBJECT] = "subject",
        [CLAIM_SOURCE] = "source", [CLAIM_EXPECT] = "expect",       [CLAIM_OBSERVED] = "observed",
        [CLAIM_LUA] = "lua"};
    return column < MEASURES ? measure_names[column] : names[column];
}

static bool read_claim(const char *const *cells, struct claim *claim, size_t *expected,
                       struct error *error)
{
    *claim = (struct claim){.given = cells[CLAIM_GIVEN],
                            .rule = cells[CLAIM_RULE],
                            .claimed = cells[CLAIM_CLAIMED],
                            .observed = cells[CLAIM_OBSERVED]};
    for (enum measure measure = 0; measure < MEASURES; measure++) {
        if (cells[measure] && claim->sql)
            return FAIL(
                error,
                "a claim has one measure, but this has both %s and %s; a condition goes in given",
                measure_names[claim->measure], measure_names[measure]);
        if (cells[measure]) {
            claim->measure = measure;
            claim->sql = cells[measure];
        }
    }
    if (!claim->sql)
        return FAIL(error, "a claim needs one of where, mean, range, distribution and distinct");
    if (!claim->claimed && !claim->observed)
        return FAIL(error,
                    "a claim needs its claimed value, or an observed count such as '3 of 40'");
    if (claim->claimed && claim->observed)
        return FAIL(error, "give either a claimed value or an observed count, not both");
    if (claim->observed && claim->measure != CHANCE)
        return FAIL(error, "an observed count is of a condition, which goes in where, not in %s",
                    measure_names[claim->measure]);
    return !cells[CLAIM_EXPECT] ||
           parse_choice(cells[CLAIM_EXPECT], "verdict", verdict_names, expected, error);
}

static void write_sentence(const char *subject, struct judged_claim *judged)
{
    static const char *const subjects[MEASURES] = {[CHANCE] = "the chance",
                                                   [MEAN] = "the mean",
                                                   [RANGE] = "the range",
                                                   [DISTRIBUTION] = "the distribution",
                                                   [DISTINCT] = "the number of values"};
    subject = subject ? subject : subjects[judged->measure];
    if (judged->ruling.opening.length)
        buffer_printf(&judged->sentence, "%s ", buffer_text(&judged->ruling.opening));
    buffer_printf(&judged->sentence, "%c%s is %s.", toupper((unsigned char)*subject), subject + 1,
                  buffer_text(&judged->ruling.truth));
    if (judged->ruling.remark.length)
        buffer_add_item(&judged->sentence, " ", buffer_text(&judged->ruling.remark));
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static bool judge(const struct claims_job *job, const struct generator *generator,
                  const struct settings *settings, const char *const *cells,
                  bool among_observations, struct error *error)
{
    struct claim claim;
    size_t expected = 0;
    struct model *model =
        read_claim(cells, &claim, &expected, error) ? model_open(generator, settings, error) : NULL;
    if (!model)
        return false;
    struct judged_claim judged = {.wording =
                                      cells[CLAIM_WORDING] ? cells[CLAIM_WORDING] : claim.sql,
                                  .claimed = or_empty(claim.claimed),
                                  .observed = or_empty(claim.observed),
                                  .among_observations = among_observations || claim.observed,
                                  .source = or_empty(cells[CLAIM_SOURCE]),
                                  .expect = cells[CLAIM_EXPECT] ? verdict_names[expected] : "",
                                  .model = model,
                                  .measure = claim.measure};
    const bool ok = claim_judge(model, &claim, &job->sampling, &judged.ruling, error);
    if (ok) {
        judged.unexpected = cells[CLAIM_EXPECT] && expected != judged.ruling.verdict;
        write_sentence(cells[CLAIM_SUBJECT], &judged);
        job->take(job->context, &judged);
    }
    ruling_free(&judged.ruling);
    buffer_free(&judged.sentence);
    model_close(model);
    return ok;
}

bool claims_judge_one(const struct claims_job *job, const char *const cells[CLAIM_COLUMNS],
                      struct error *error)
{
    if (!job->generator)
        return FAIL(error, "a claim needs a generator, such as %s", registry_at(0)->name);
    return judge(job, job->generator, &job->settings, cells, false, error);
}

/* R and pandas write an empty cell as NA or the like. */
static const char *filled_cell(const struct reader *reader, size_t column)
{
    const char *cell = reader_filled(reader, column);
    return cell && column != CLAIM_CLAIMED && text_means_missing(cell) ? NULL : cell;
}

static bool option_is_missing(const struct generator *generator, const struct settings *settings,
                              int option, const char *cell)
{
    if (option < 0)
        return text_means_missing(cell);
    struct field_values values = {.generator = generator};
    const bool missing = field_values_option_is_missing(&values, settings, (size_t)option, cell);
    field_values_free(&values);
    return missing;
}

/* Columns that had no meaning in the first format, where they may hold notes. */
struct unused_columns {
    bool observed, lua;
    bool options[MOST_KNOWN_COLUMNS];
};

static bool is_option_in_c(const char *name)
{
    for (size_t at = 0; registry_name(at); at++)
        if (!registry_is_shipped(at) && generator_option(registry_at(at), name) >= 0)
            return true;
    return false;
}

static bool read_settings(const struct reader *reader, const struct generator *generator,
                          struct settings *settings, struct unused_columns *unused,
                          struct error *error)
{
    for (size_t column = CLAIM_COLUMNS; column < reader->shape->count; column++) {
        const char *name = reader->shape->columns[column];
        const int option = generator_option(generator, name);
        if (!reader_filled(reader, column) ||
            option_is_missing(generator, settings, option, reader->cells[column]))
            continue;
        if (option < 0 && !generator->source && !is_option_in_c(name)) {
            unused->options[column] = true;
            continue;
        }
        if (option < 0)
            return FAIL(error, "%s has no option %s; leave that cell empty", generator->name, name);
        if (generator->options[option].is_table)
            return FAIL(error, "a claims file cannot name a file; give %s --%s on the command line",
                        generator->name, name);
        settings->values[option] = reader->cells[column];
    }
    return true;
}

/* A file from a stranger may not have other files read, so a row names only the model that was
 * given. */
static const struct generator *find_generator(const struct claims_job *job, const char *name,
                                              struct error *error)
{
    if (job->generator && (!name || strcmp(name, job->generator->name) == 0))
        return job->generator;
    if (!name)
        error_set(error, "a claim needs a generator, such as %s, or a model in its lua column",
                  registry_at(0)->name);
    else if (is_lua_path(name))
        error_set(error,
                  "a claims file cannot name a file; give %.60s on the command line, or put its "
                  "text in a lua column",
                  name);
    else
        return registry_find(name, error);
    return NULL;
}

static bool judge_row(const struct claims_job *job, const struct reader *reader,
                      struct unused_columns *unused, struct error *error)
{
    const char *cells[CLAIM_COLUMNS];
    for (size_t column = 0; column < CLAIM_COLUMNS; column++)
        cells[column] = filled_cell(reader, column);
    if (cells[CLAIM_CLAIMED] && cells[CLAIM_OBSERVED]) {
        cells[CLAIM_OBSERVED] = NULL;
        unused->observed = true;
    }
    if (cells[CLAIM_LUA] && cells[CLAIM_GENERATOR] &&
        !text_same_name(cells[CLAIM_GENERATOR], SNIPPET_NAME)) {
        cells[CLAIM_LUA] = NULL;
        unused->lua = true;
    }
    struct generator *own =
        cells[CLAIM_LUA]
            ? lua_snippet.load(SNIPPET_NAME, reader_cell(reader, CLAIM_LUA).exact, error)
            : NULL;
    const struct generator *generator =
        cells[CLAIM_LUA] ? own : find_generator(job, cells[CLAIM_GENERATOR], error);
    struct settings settings = generator == job->generator ? job->settings : (struct settings){{0}};
    const bool ok = generator && read_settings(reader, generator, &settings, unused, error) &&
                    judge(job, generator, &settings, cells, reader->present[CLAIM_OBSERVED], error);
    lua_snippet.unload(own);
    return ok;
}

static void add_option_columns(const struct generator *generator,
                               const char *columns[MOST_KNOWN_COLUMNS], size_t *count)
{
    for (size_t option = 0; option < generator->option_count; option++) {
        columns[*count] = generator->options[option].name;
        size_t first = 0;
        while (!text_same_name(columns[first], columns[*count]))
            first++;
        if (first == *count && *count + 1 < MOST_KNOWN_COLUMNS)
            ++*count;
    }
}

static size_t list_columns(const struct claims_job *job, const char *columns[MOST_KNOWN_COLUMNS])
{
    size_t count = 0;
    for (; count < CLAIM_COLUMNS; count++)
        columns[count] = claim_column_name(count);
    if (job->generator)
        add_option_columns(job->generator, columns, &count);
    for (size_t at = 0; registry_at(at); at++)
        add_option_columns(registry_at(at), columns, &count);
    return count;
}

static void warn_of_columns(const struct claims_job *job, const struct reader *reader,
                            const char *file, struct unused_columns unused)
{
    struct buffer sentence = {0};
    for (size_t at = 0; reader_unknown(reader, at); at++) {
        const char *name = reader_unknown(reader, at);
        buffer_clear(&sentence);
        if (text_distance(name, "version") <= 1 || text_same_name(name, "release"))
            buffer_printf(
                &sentence,
                "%s: the column '%s' is not known, so it was ignored; did you mean 'rules'?", file,
                name);
        else
            reader_explain_unknown(reader, at, &sentence);
        job->warn(job->context, buffer_text(&sentence));
    }
    buffer_clear(&sentence);
    if (reader_explain_comments(reader, &sentence))
        job->warn(job->context, buffer_text(&sentence));
    buffer_free(&sentence);
    for (size_t at = 0; at < reader->shape->count; at++)
        if (unused.options[at])
            job->warn(
                job->context,
                phrase_of("where the generator has no such option, the column '%s' was ignored",
                          reader->shape->columns[at])
                    .text);
    if (unused.lua)
        job->warn(job->context, "in rows that name a generator, the column 'lua' was ignored");
    if (unused.observed)
        job->warn(job->context,
                  "in rows that have a claimed value, the column 'observed' was ignored");
}

/* Closes the source. */
static bool judge_source(const struct claims_job *job, struct source *source, struct error *error)
{
    const char *columns[MOST_KNOWN_COLUMNS];
    const struct table_shape shape = {.columns = columns,
                                      .count = list_columns(job, columns),
                                      .needs = "claim, generator, where and claimed"};
    struct reader reader;
    struct unused_columns unused = {0};
    bool ok = reader_open(&reader, source, &shape, error) &&
              (reader.present[CLAIM_CLAIMED] || reader.present[CLAIM_OBSERVED] ||
               FAIL(error, "%s has no column named claimed", source_name(source)));
    for (enum row_result result; ok && (result = reader_next(&reader, error)) != ROWS_ENDED;) {
        ok = result != ROWS_FAILED;
        if (result == ROW_READ && !judge_row(job, &reader, &unused, error)) {
            ok = error->kind != ERROR_CANCELLED;
            (void)reader_locate(&reader, error);
            result = ROW_BAD;
        }
        if (ok && result == ROW_BAD)
            job->refuse(job->context, error);
    }
    if (job->warn)
        warn_of_columns(job, &reader, source_name(source), unused);
    reader_close(&reader);
    source_close(source);
    return ok;
}

bool claims_judge_file(const struct claims_job *job, const char *path, struct error *error)
{
    struct source *source = source_open(path, error);
    return source && judge_source(job, source, error);
}

bool claims_judge_built_in(const struct claims_job *job, enum built_in_list list,
                           struct error *error)
{
    const char *path =
        list == PUBLIC_CLAIMS ? "analysis/claims/built_in.tsv" : "analysis/claims/own_findings.tsv";
    struct source *source = source_of_text(embedded_text(path), "the built-in claims", error);
    return source && judge_source(job, source, error);
}
