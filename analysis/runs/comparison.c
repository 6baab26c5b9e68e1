#include "analysis/runs/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/stats/ranking.h"
#include "table/write/table.h"

enum { MOST_ROWS_SHOWN = 60 };

struct phrase comparison_name(const struct generator *generator, const struct grouping *grouping)
{
    struct phrase name = {{0}};
    for (size_t at = 0; at < grouping->count; at++)
        name = phrase_of("%s%s%s", name.text, at ? "," : "",
                         generator->fields[grouping->fields[at]].name);
    return name;
}

void comparison_label(const struct cell *cell, size_t width, struct buffer *label)
{
    for (size_t at = 0; at < width; at++) {
        struct phrase room;
        buffer_printf(label, "%s%s", at ? " / " : "", value_label(cell->values[at], &room));
    }
}

static void write_value(struct output *out, const struct cell *cell, size_t width)
{
    if (width == 1) {
        table_value(out, cell->values[0]);
        return;
    }
    struct buffer label = {0};
    comparison_label(cell, width, &label);
    table_text(out, buffer_text(&label));
    buffer_free(&label);
}

static double cell_p_value(const struct cell *cell, uint64_t total)
{
    return fmax(binomial_test(cell->count, total, fraction_value(cell->probability)), P_FLOOR);
}

static struct ranking_item rank_of(const struct distribution *table, size_t index)
{
    return (struct ranking_item){mpq_get_d(distribution_at(table, index)->probability), index};
}

void comparison_cells(struct output *out, const struct cell *cell, uint64_t total)
{
    const struct interval interval = clopper_pearson(cell->count, total, SHOWN_CONFIDENCE);
    table_entry(out, &(struct entry){ENTRY_EXACT_CHANCE, .exact = cell->probability});
    table_chance(out, (double)cell->count / (double)total);
    table_count(out, cell->count);
    table_textf(out, "%s to %s", as_percent(interval.low, 4).text,
                as_percent(interval.high, 4).text);
    table_digits(out, rounded(cell_p_value(cell, total), 2).text);
}

void comparison_table(struct output *out, const char *name, const struct distribution *table)
{
    struct ranking ranking = {0};
    double tallest = 1;
    for (size_t at = 0; at < distribution_size(table); at++) {
        tallest = fmax(tallest, (double)distribution_at(table, at)->count);
        if (!ranking_add(&ranking, rank_of(table, at)))
            out->failed = true;
    }
    ranking_sort(&ranking);
    table_begin(out, "counts");
    table_column(out, name);
    table_columns(out, COMPARISON_COLUMNS);
    if (out->format == FORMAT_TEXT)
        table_column(out, "");
    size_t left_out = 0;
    for (size_t at = 0, impossible = 0; at < distribution_size(table); at++) {
        const struct cell *cell = distribution_at(table, at);
        const bool possible = mpq_sgn(cell->probability);
        const struct ranking_item rank = rank_of(table, at);
        if (possible ? !(rank.weight > 0 && ranking_has_in_top(&ranking, MOST_ROWS_SHOWN, rank))
                     : impossible++ >= MOST_ROWS_SHOWN) {
            left_out++;
            continue;
        }
        write_value(out, cell, table->width);
        comparison_cells(out, cell, table->total);
        if (out->format == FORMAT_TEXT)
            table_bar(out, (double)cell->count / tallest);
    }
    table_end(out);
    free(ranking.items);
    if (left_out)
        output_remark(out, "%s more values are tested but not shown; --format tsv lists all.",
                      with_commas(left_out).text);
}

void comparison_columns(struct output *out)
{
    table_begin(out, "counts");
    table_columns(out, "field,value,count,observed,low,high,probability,expected,p_value");
}

void comparison_rows(struct output *out, const char *name, const struct distribution *table)
{
    for (size_t at = 0; at < distribution_size(table); at++) {
        const struct cell *cell = distribution_at(table, at);
        const struct interval interval =
            clopper_pearson(cell->count, table->total, SHOWN_CONFIDENCE);
        const double chance = fraction_value(cell->probability);
        const double numbers[] = {(double)cell->count / (double)table->total,
                                  interval.low,
                                  interval.high,
                                  chance,
                                  chance * (double)table->total,
                                  cell_p_value(cell, table->total)};
        table_text(out, name);
        write_value(out, cell, table->width);
        table_count(out, cell->count);
        for (size_t column = 0; column < COUNT_OF(numbers); column++)
            table_real(out, numbers[column]);
    }
}

double family_fit_level(const struct test_family *family)
{
    return family->alpha / (double)family->count / (family->tests_values ? 2 : 1);
}

/* The chi-square and the exact tests have half of a test's false-alarm rate each. */
static double combined_p(const struct test_family *family, const struct named_fit *test)
{
    if (!family->tests_values)
        return test->fit.p;
    return fmin(1, 2 * fmin(test->fit.p, test->values.surprises[0].p));
}

static void write_real(struct output *out, double number)
{
    if (output_for_people(out))
        table_digits(out, rounded(number, 3).text);
    else
        table_real(out, number);
}

bool family_judge(struct test_family *family, size_t *failures, struct error *error)
{
    double p_values[COUNT_OF(family->tests)];
    for (size_t at = 0; at < family->count; at++)
        p_values[at] = combined_p(family, &family->tests[at]);
    if (!stats_holm(p_values, family->count, error))
        return false;
    *failures = 0;
    for (size_t at = 0; at < family->count; at++) {
        family->tests[at].adjusted_p = p_values[at];
        *failures += p_values[at] < family->alpha;
    }
    return true;
}

void family_table(struct output *out, const struct test_family *family)
{
    table_begin(out, "tests");
    table_columns(
        out, "test,n,df,chi_square,p_value,g,g_p_value,holm_p,effect_w,detectable_shift,verdict");
    if (family->tests_values)
        table_columns(out, "values_p");
    for (const struct named_fit *test = family->tests; test < family->tests + family->count;
         test++) {
        const struct fit *fit = &test->fit;
        const double numbers[] = {fit->pearson, fit->p,           fit->g,
                                  fit->g_p,     test->adjusted_p, fit->effect};
        table_text(out, test->name.text);
        table_count(out, fit->n + fit->impossible);
        table_count(out, fit->cells ? fit->cells - 1 : 0);
        for (size_t at = 0; at < COUNT_OF(numbers); at++)
            write_real(out, numbers[at]);
        const double shift = stats_detectable(fit, family_fit_level(family)).shift;
        if (output_for_people(out) && isfinite(shift))
            table_digits(out, as_percent(shift, 2).text);
        else
            table_real(out, shift);
        table_text(out, fit->impossible                    ? "impossible"
                        : test->adjusted_p < family->alpha ? "fail"
                        : fit->too_few                     ? "too few"
                                                           : "pass");
        if (family->tests_values)
            write_real(out, test->values.surprises[0].p);
    }
    table_end(out);
}
