#include "analysis/runs/run_analysis.h"

#include <math.h>

#include "analysis/runs/comparison.h"
#include "analysis/runs/stored_runs.h"
#include "table/write/table.h"

/* With fewer, even a shift of twenty points in a common outcome would often pass. */
enum { LEAST_SAMPLES = 200 };

struct analysis {
    const struct analysis_request *request;
    struct run run, other;
    struct grouping groupings[MAX_FIELDS];
    struct distribution tables[MAX_FIELDS], other_tables[MAX_FIELDS];
    struct test_family family;
};

static bool choose_groupings(struct analysis *analysis, struct error *error)
{
    const struct generator *generator = analysis->run.model->generator;
    size_t *count = &analysis->family.count;
    for (const char *const *by = analysis->request->by; *by; by++) {
        if (*count == MAX_FIELDS)
            return FAIL_FLAG(error, "by", "--by may be given %d times at most", MAX_FIELDS);
        if (!grouping_parse(generator, *by, &analysis->groupings[(*count)++], error))
            return BLAME_FLAG(error, "by");
    }
    field_set fields =
        analysis->run.fields & (analysis->other.model ? analysis->other.fields : ~0U);
    if (fields & generator->main_fields)
        fields &= generator->main_fields;
    const struct grouping all = grouping_of(*count ? 0 : fields);
    for (size_t at = 0; at < all.count; at++)
        analysis->groupings[(*count)++] = grouping_of(FIELD_BIT(all.fields[at]));
    return *count || FAIL(error, "the runs have no field in common");
}

static bool test_groupings(struct analysis *analysis, struct error *error)
{
    struct store *store = analysis->request->store;
    struct test_family *family = &analysis->family;
    const struct generator *generator = analysis->run.model->generator;
    const bool paired = analysis->other.model;
    const size_t threads = analysis->request->threads;
    if (paired && !generator_same_fields(analysis->other.model->generator, generator))
        return FAIL_FLAG(error, "against",
                         "the two runs are of different generators, with different fields");
    if (!choose_groupings(analysis, error))
        return false;
    if (!stored_tables(store, &analysis->run, analysis->groupings, family->count, threads,
                       analysis->tables, error))
        return false;
    if (paired && !stored_tables(store, &analysis->other, analysis->groupings, family->count,
                                 threads, analysis->other_tables, error))
        return false;
    for (size_t at = 0; at < family->count; at++) {
        struct named_fit *test = &family->tests[at];
        struct distribution *table = &analysis->tables[at];
        struct distribution *other = paired ? &analysis->other_tables[at] : NULL;
        test->name = comparison_name(generator, &analysis->groupings[at]);
        const bool fitted = other
                                ? stats_two_samples(table, other, LEAST_EXPECTED, &test->fit, error)
                                : stats_fit(table, LEAST_EXPECTED, &test->fit, error);
        if (!fitted || !stats_test_values(table, other, &test->values, error))
            return false;
    }
    return true;
}

static void describe_run(struct output *out, const struct run *run)
{
    struct buffer description = {0};
    model_describe(run->model, &description);
    output_remark(out, "Run %lld: %s samples of %s (%s), from %s %s.", (long long)run->id,
                  with_commas(run->size).text, buffer_text(&description), run->model->version,
                  run->port ? "the port" : "seed",
                  run->port ? run->port : seed_text(run->model->generator, run->seed).text);
    buffer_free(&description);
}

static bool write_summaries(struct output *out, const struct distribution *table,
                            struct error *error)
{
    for (int observed = 1; table->width == 1 && observed >= 0; observed--) {
        struct summary summary;
        if (!stats_summary(table, observed, &summary, error))
            return false;
        if (summary.share > 0 && summary.sd > 0)
            output_remark(out,
                          "%s: mean %.6g, SD %.6g, skewness %.3g, excess kurtosis %.3g; quartiles "
                          "%lld, %lld, %lld; range %lld to %lld.",
                          observed ? "Observed" : "Exact", summary.mean, summary.sd,
                          summary.skewness, summary.kurtosis, (long long)summary.lower_quartile,
                          (long long)summary.median, (long long)summary.upper_quartile,
                          (long long)summary.least, (long long)summary.most);
    }
    return true;
}

static bool write_counts(struct output *out, const struct analysis *analysis, struct error *error)
{
    const bool for_people = output_for_people(out);
    if (!for_people)
        comparison_columns(out);
    for (size_t at = 0; at < analysis->family.count; at++) {
        const struct distribution *table = &analysis->tables[at];
        const char *name = analysis->family.tests[at].name.text;
        if (!for_people) {
            comparison_rows(out, name, table);
        } else if (distribution_size(table) > 1) {
            comparison_table(out, name, table);
            if (!write_summaries(out, table, error))
                return false;
        }
    }
    if (!for_people)
        table_end(out);
    return true;
}

static bool write_tables(struct output *out, const struct analysis *analysis, struct error *error)
{
    const bool paired = analysis->other.model;
    const bool tests_only = paired || analysis->request->tests_only;
    describe_run(out, &analysis->run);
    if (paired)
        describe_run(out, &analysis->other);
    if (!tests_only && !write_counts(out, analysis, error))
        return false;
    if (tests_only || output_takes_several_tables(out))
        family_table(out, &analysis->family);
    output_caution(out, analysis->run.model->caveat);
    return true;
}

static void name_cell(const void *context, uint32_t place, struct buffer *name)
{
    const struct distribution *table = context;
    if (table->width == 1)
        value_quote(distribution_at(table, place)->values[0], name);
    else
        comparison_label(distribution_at(table, place), table->width, name);
}

static void report_failure(struct output *out, const struct analysis *analysis, size_t index,
                           const char *standard)
{
    const struct named_fit *test = &analysis->family.tests[index];
    const double level = family_fit_level(&analysis->family);
    struct buffer cause = {0};
    if (test->values.surprises[0].p < analysis->family.alpha) {
        buffer_add_text(&cause, ": ");
        value_test_describe(&test->values, level, name_cell, &analysis->tables[index], &cause);
    }
    output_verdict(out, "fail", "FAIL: %s does not fit %s (adjusted p = %.2g)%s.", test->name.text,
                   standard, test->adjusted_p, buffer_text(&cause));
    buffer_free(&cause);
}

static void say_what_was_tested(struct output *out, const struct analysis *analysis)
{
    const struct generator *generator = analysis->run.model->generator;
    struct buffer tested = {0};
    struct buffer untested = {0};
    field_set left = analysis->run.fields;
    for (size_t at = 0; at < analysis->family.count; at++) {
        buffer_add_item(&tested, "; ", analysis->family.tests[at].name.text);
        left &= ~grouping_fields(&analysis->groupings[at]);
    }
    for (size_t field = 0; field < generator->field_count; field++)
        if ((left & FIELD_BIT(field)) && !generator->fields[field].derived)
            buffer_add_item(&untested, ", ", generator->fields[field].name);
    if (untested.length)
        buffer_printf(&tested, ". Not compared: %s", buffer_text(&untested));
    output_remark(out, "Compared: %s.", buffer_text(&tested));
    buffer_free(&tested);
    buffer_free(&untested);
}

static enum standing conclude(struct output *out, const struct analysis *analysis, size_t failures)
{
    const struct test_family *family = &analysis->family;
    const bool paired = analysis->other.model;
    const char *standard = paired ? "the other run" : "the exact odds";
    for (size_t at = 0; at < family->count; at++)
        if (family->tests[at].adjusted_p < family->alpha)
            report_failure(out, analysis, at, standard);
    if (failures)
        return FAILED;
    double shift = 0;
    bool too_few = false;
    for (const struct named_fit *test = family->tests; test < family->tests + family->count;
         test++) {
        shift = fmax(shift, stats_detectable(&test->fit, family_fit_level(family)).shift);
        too_few = too_few || test->fit.too_few;
    }
    if (analysis->run.size < LEAST_SAMPLES || (paired && analysis->other.size < LEAST_SAMPLES) ||
        (too_few && !(shift > 0))) {
        output_verdict(out, "too few", "TOO FEW samples to say whether the run fits %s.", standard);
        return TOO_FEW;
    }
    output_verdict(out, "pass", "PASS: the run fits %s at alpha %g.", standard, family->alpha);
    if (shift > 0)
        output_remark(
            out,
            "A shift of %.2g percentage points in any one value would have shown %.0f times in 10.",
            100 * shift, 10 * STATED_POWER);
    say_what_was_tested(out, analysis);
    return PASSED;
}

static bool analyze(struct analysis *analysis, struct output *out, enum standing *standing,
                    struct error *error)
{
    const struct analysis_request *request = analysis->request;
    size_t failures = 0;
    if (!stored_find(request->store, request->run, &analysis->run, error))
        return request->run ? BLAME_FLAG(error, "run") : false;
    if (request->against && !stored_find(request->store, request->against, &analysis->other, error))
        return BLAME_FLAG(error, "against");
    if (!test_groupings(analysis, error) || !family_judge(&analysis->family, &failures, error))
        return false;
    out->version = analysis->run.model->version;
    const bool written = write_tables(out, analysis, error);
    out->version = NULL;
    if (written)
        *standing = conclude(out, analysis, failures);
    return written;
}

bool analyze_run(const struct analysis_request *request, struct output *out,
                 enum standing *standing, struct error *error)
{
    struct analysis analysis = {.request = request,
                                .family = {.alpha = request->alpha, .tests_values = true}};
    const bool ok = analyze(&analysis, out, standing, error);
    for (size_t at = 0; at < MAX_FIELDS; at++) {
        distribution_free(&analysis.tables[at]);
        distribution_free(&analysis.other_tables[at]);
    }
    run_free(&analysis.run);
    run_free(&analysis.other);
    return ok;
}
