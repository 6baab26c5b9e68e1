#include "analysis/odds/layout/census_table.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "analysis/odds/census/census_parts.h"
#include "analysis/odds/query.h"
#include "analysis/rows/rows.h"
#include "analysis/stats/stats.h"
#include "table/write/table.h"

enum { MOST_OPEN_VALUES = 5000000 };

bool census_choose_seed_set(const struct generator *generator, const char *name,
                            struct settings *settings, struct error *error)
{
    const struct seed_set *set = generator->seed_set;
    if (!set || strcmp(set->name, name) != 0)
        return FAIL_FLAG(error, name, "--%s does not apply to %s", name, generator->name);
    const int option = generator_option(generator, set->option);
    assert(option >= 0);
    if (settings->values[option] && !text_same_name(settings->values[option], set->value))
        return FAIL_FLAG(error, name, "--%s sets --%s %s itself", name, set->option, set->value);
    settings->values[option] = set->value;
    return true;
}

static bool complete_range(struct seed_range *range, struct error *error)
{
    const struct generator *generator = range->model->generator;
    if (range->count)
        return seed_range_check(generator, range->first, range->count, error);
    if (generator->last_seed > UINT32_MAX)
        return FAIL_FLAG(error, "n", "%s has too many seeds to count them all; give -n",
                         generator->name);
    range->count = generator->last_seed - range->first + 1;
    return true;
}

static bool count_seed_set(struct census_counts *census, struct progress *progress,
                           struct error *error)
{
    bool ok = seed_list_add_set(&census->seeds, census->model->generator, error);
    for (size_t at = 0; ok && at < census->seeds.count; at++) {
        const struct seed_span span = census->seeds.spans[at];
        const struct seed_range range = {.model = census->model,
                                         .first = span.first,
                                         .count = span.count,
                                         .threads = 1,
                                         .progress = progress};
        ok = census_count(&range, &census->grouping, &census->counts, error);
    }
    return ok;
}

static bool count_range(struct census_counts *census, struct seed_range range, struct error *error)
{
    const struct generator *generator = census->model->generator;
    if (!complete_range(&range, error))
        return false;
    if (generator_has_open_field(generator, grouping_fields(&census->grouping)) &&
        range.count > MOST_OPEN_VALUES)
        return FAIL_FLAG(
            error, "n",
            "counting by %s is limited to -n %s, since nearly every seed gives a new value",
            generator->fields[generator_open_field(generator)].name,
            with_commas(MOST_OPEN_VALUES).text);
    return seed_list_add(&census->seeds, generator, (struct seed_span){range.first, range.count},
                         error) &&
           census_count(&range, &census->grouping, &census->counts, error);
}

/* Where exact odds are out of reach, the counts stand alone. */
static bool compare_with_ideal(struct census_counts *census, bool *compared, struct fit *fit,
                               struct error *error)
{
    *compared = false;
    if (generator_has_open_field(census->model->generator, grouping_fields(&census->grouping)))
        return true;
    if (!exact_by(census->model, &census->grouping, &census->counts, error))
        return error_is_out_of_reach(error);
    *compared = true;
    return stats_fit(&census->counts, LEAST_EXPECTED, fit, error);
}

static void write_values(struct output *out, const struct census_counts *census,
                         const struct cell *cell)
{
    for (size_t column = 0; column < census->grouping.count; column++)
        table_value(out, cell->values[column]);
    table_count(out, cell->count);
}

static void write_for_people(struct output *out, const struct census_counts *census, bool compared)
{
    const struct distribution *counts = &census->counts;
    const bool with_bars = compared && out->format == FORMAT_TEXT;
    double tallest = 1;
    for (size_t at = 0; at < distribution_size(counts); at++)
        tallest = fmax(tallest, (double)distribution_at(counts, at)->count);
    if (compared)
        table_columns(out, "share,with ideal dice");
    if (with_bars)
        table_column(out, "");
    for (size_t at = 0; at < distribution_size(counts); at++) {
        const struct cell *cell = distribution_at(counts, at);
        if (!cell->count)
            continue;
        write_values(out, census, cell);
        if (compared) {
            table_chance(out, (double)cell->count / (double)counts->total);
            table_real(out, fraction_value(cell->probability) * (double)counts->total);
        }
        if (with_bars)
            table_bar(out, (double)cell->count / tallest);
    }
}

static void write_as_part(struct output *out, const struct census_counts *census,
                          const char *subject, const char *seeds)
{
    table_columns(out, CENSUS_OF_COLUMN "," CENSUS_SEEDS_COLUMN);
    for (size_t at = 0; at < distribution_size(&census->counts); at++) {
        const struct cell *cell = distribution_at(&census->counts, at);
        if (!cell->count)
            continue;
        write_values(out, census, cell);
        table_value(out, TEXT_VALUE(subject));
        table_value(out, TEXT_VALUE(seeds));
    }
}

static bool write_counts(struct output *out, const struct census_counts *census, bool compared,
                         bool summed, struct error *error)
{
    const struct model *model = census->model;
    struct buffer subject = {0};
    struct buffer seeds = {0};
    if (!census->seeds_unknown) {
        census_subject(model, &subject);
        seed_list_write(&census->seeds, model->generator, &seeds);
    }
    table_begin(out, "counts");
    for (size_t at = 0; at < census->grouping.count; at++)
        table_column(out, model->generator->fields[census->grouping.fields[at]].name);
    table_column(out, census_count_column(model->generator, &census->grouping));
    if (output_for_people(out))
        write_for_people(out, census, compared);
    else
        write_as_part(out, census, buffer_text(&subject), buffer_text(&seeds));
    table_end(out);
    const struct phrase total = with_commas(census->counts.total);
    if (census->seeds_unknown)
        output_remark(out, "%s in all, taken on trust to be from different seeds of %s.",
                      total.text, model->version);
    else if (summed)
        output_remark(out, "%s seeds of %s: %s.", total.text, model->version, buffer_text(&seeds));
    else
        output_remark(out, "%s seeds of %s.", total.text, model->version);
    const bool ok = (!subject.failed && !seeds.failed) || FAIL_MEMORY(error);
    buffer_free(&subject);
    buffer_free(&seeds);
    return ok;
}

static bool gather(const struct census_request *request, struct census_counts *census,
                   struct output *out, struct error *error)
{
    if (request->parts)
        return census_add_parts(census, request->parts, out, error);
    if (request->of_seed_set)
        return count_seed_set(census, request->range.progress, error);
    return count_range(census, request->range, error);
}

static bool take_census(const struct census_request *request, struct census_counts *census,
                        struct output *out, struct error *error)
{
    bool compared;
    struct fit fit = {0};
    if (!gather(request, census, out, error) ||
        !compare_with_ideal(census, &compared, &fit, error) ||
        !distribution_sort(&census->counts, error))
        return false;
    if (fit.impossible && request->parts)
        return FAIL(
            error,
            "the parts hold values that %s cannot give; sum them with the options that made them",
            census->model->version);
    if (!write_counts(out, census, compared, request->parts, error))
        return false;
    output_caution(out, census->model->caveat);
    if (fit.cells > 1)
        output_remark(out, "Against ideal dice: chi-square %s on %zu degrees of freedom, p = %.2g.",
                      rounded(fit.pearson, 4).text, fit.cells - 1, fit.p);
    return true;
}

static bool list_highest(const struct census_request *request, const struct grouping *grouping,
                         struct output *out, struct error *error)
{
    assert(request->highest <= MOST_HIGHEST_SEEDS);
    struct seed_range range = request->range;
    const struct generator *generator = range.model->generator;
    if (grouping->count != 1 || generator->fields[grouping->fields[0]].is_text)
        return FAIL_FLAG(error, "top", "--top needs --by with one numeric field");
    struct found_seed seeds[MOST_HIGHEST_SEEDS];
    struct seed_search search = {
        .field = grouping->fields[0], .wanted = request->highest, .seeds = seeds};
    if (!complete_range(&range, error) || !census_search(&range, &search, error))
        return false;
    if (!search.found && generator->source)
        return FAIL_FLAG(error, "top", "--top needs a numeric field, and %s never held a number",
                         generator->fields[search.field].name);
    table_begin(out, "rows");
    rows_columns(out, generator, false);
    bool ok = true;
    for (size_t at = 0; ok && at < search.found; at++) {
        struct row row;
        ok = model_draw(range.model, seeds[at].seed, &row, error);
        if (ok)
            rows_write(out, generator, seeds[at].seed, &row, NULL);
    }
    table_end(out);
    return ok;
}

bool census_write(const struct census_request *request, struct output *out, struct error *error)
{
    struct census_counts census = {.model = request->range.model};
    if (!grouping_parse(census.model->generator, request->by, &census.grouping, error))
        return BLAME_FLAG(error, "by");
    if (request->highest)
        return list_highest(request, &census.grouping, out, error);
    census.counts = distribution_of_width(census.grouping.count);
    const bool ok = take_census(request, &census, out, error);
    distribution_free(&census.counts);
    seed_list_free(&census.seeds);
    return ok;
}
