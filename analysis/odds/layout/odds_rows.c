#include "analysis/odds/layout/odds_rows.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/odds/layout/answer_figures.h"
#include "analysis/odds/layout/quantiles.h"

struct odds_rows {
    const struct table_plan *plan;
    const struct odds_columns *columns;
    struct warnings *warnings;
    struct sheet sheet;
    const struct query_result *answers;
    size_t index;
    double *weights; /* each row's chance, added over the answers */
    size_t weight_count, weight_capacity;
    size_t side_by_side;
    struct answer_figures figures[];
};

/* What a row is about. */
struct row_keys {
    struct entry keys[MAX_FIELDS], from, to;
    double weight;
    bool is_rest;
};

static bool sorts_by_chance(const struct odds_rows *rows)
{
    return rows->plan->top && !rows->columns->key_count;
}

struct odds_rows *odds_rows_open(const struct table_plan *plan, const struct odds_columns *columns,
                                 struct output *out, struct warnings *warnings)
{
    const size_t side_by_side = table_plan_side_by_side(plan);
    struct odds_rows *rows = malloc(sizeof *rows + side_by_side * sizeof *rows->figures);
    if (!rows)
        return NULL;
    *rows = (struct odds_rows){
        .plan = plan,
        .columns = columns,
        .warnings = warnings,
        .sheet = {.out = out, .width = columns->shown, .key_count = columns->key_count},
        .side_by_side = side_by_side};
    memcpy(rows->sheet.descending, columns->descending, sizeof columns->descending);
    if (sorts_by_chance(rows)) {
        rows->sheet.key_count = 1;
        rows->sheet.descending[0] = true;
    }
    for (size_t part = 0; part < side_by_side; part++)
        answer_figures_init(&rows->figures[part], plan);
    return rows;
}

void odds_rows_finish(struct odds_rows *rows)
{
    sheet_flush(&rows->sheet);
}

void odds_rows_close(struct odds_rows *rows)
{
    for (size_t part = 0; part < rows->side_by_side; part++)
        answer_figures_clear(&rows->figures[part]);
    sheet_free(&rows->sheet);
    free(rows->weights);
    free(rows);
}

static struct entry entry_of(const struct odds_rows *rows, const struct row_keys *row,
                             const struct odds_column *column)
{
    const struct table_plan *plan = rows->plan;
    switch (column->role) {
    case COLUMN_STEP:
        return (struct entry){ENTRY_VALUE,
                              .value = sweep_value(&plan->survey->sweeps[column->index],
                                                   rows->answers->steps[column->index])};
    case COLUMN_QUESTION:
        return (struct entry){ENTRY_VALUE, .value = TEXT_VALUE(buffer_text(
                                               &table_plan_question(plan, rows->index)->label))};
    case COLUMN_KEY:
        return row->keys[column->index];
    case COLUMN_FROM:
        return row->from;
    case COLUMN_TO:
        return row->to;
    default:
        return rows->figures[column->index].entries[column->statistic];
    }
}

static bool add_row(struct odds_rows *rows, const struct row_keys *row, struct error *error)
{
    const struct odds_columns *columns = rows->columns;
    struct entry entries[COUNT_OF(columns->columns)];
    for (size_t at = 0; at < columns->shown + columns->key_count; at++) {
        const struct odds_column *column = &columns->columns[at];
        entries[at] = entry_of(rows, row, column);
        /* The rest goes last, however much it comes to. */
        if (row->is_rest && at >= columns->shown && column->role != COLUMN_STEP &&
            column->role != COLUMN_QUESTION)
            entries[at] = (struct entry){.kind = ENTRY_EMPTY};
    }
    if (sorts_by_chance(rows))
        entries[columns->shown] =
            (struct entry){row->is_rest ? ENTRY_EMPTY : ENTRY_REAL, .real = row->weight};
    return sheet_add(&rows->sheet, entries, error);
}

static void start_answers(struct odds_rows *rows)
{
    for (size_t part = 0; part < rows->side_by_side; part++)
        answer_figures_start(&rows->figures[part], &rows->answers[part], rows->index + part);
}

/* Reads the next row that any of the answers has. False after the last. */
static bool read_row(struct answer_figures *figures, size_t count, struct value *key)
{
    const size_t width = figures->answer->by_count;
    for (bool is_met = false; !is_met;) {
        bool found = false;
        for (size_t part = 0; part < count; part++) {
            struct value next[MAX_FIELDS];
            if (answer_figures_peek(&figures[part], next) &&
                (!found || values_compare(next, key, width) < 0)) {
                memcpy(key, next, width * sizeof *key);
                found = true;
            }
        }
        if (!found)
            return false;
        for (size_t part = 0; part < count; part++) {
            answer_figures_read(&figures[part], key);
            is_met = is_met || answer_figures_has_row(&figures[part]) || !width;
        }
        for (size_t part = 0; !is_met && part < count; part++)
            answer_figures_set_aside(&figures[part]);
    }
    return true;
}

/* An open field has a row of other values already, which is never among the likeliest. */
static double weight_of(const struct odds_rows *rows, const struct value *key)
{
    for (size_t at = 0; rows->plan->top && at < rows->answers->by_count; at++)
        if (rows->answers->by[at]->is_open && key[at].text &&
            strcmp(key[at].text, OTHER_VALUES) == 0)
            return -1;
    double weight = 0;
    for (size_t part = 0; part < rows->side_by_side; part++)
        weight += fraction_value(rows->figures[part].row.chance);
    return weight;
}

static int compare_weights(const void *left, const void *right)
{
    const double one = *(const double *)left;
    const double other = *(const double *)right;
    if (one == other)
        return 0;
    return one > other ? -1 : 1;
}

/* Lists the rows' weights, from the heaviest. */
static bool weigh_rows(struct odds_rows *rows, struct error *error)
{
    struct value key[MAX_FIELDS];
    rows->weight_count = 0;
    start_answers(rows);
    while (read_row(rows->figures, rows->side_by_side, key)) {
        if (!array_reserve(&rows->weights, &rows->weight_capacity, rows->weight_count + 1,
                           sizeof *rows->weights))
            return FAIL_MEMORY(error);
        rows->weights[rows->weight_count++] = weight_of(rows, key);
    }
    array_sort(rows->weights, rows->weight_count, sizeof *rows->weights, compare_weights);
    return true;
}

/* A row is listed if it is heavier than `weight`, or is among the first `ties` of that weight. */
struct cutoff {
    double weight;
    size_t ties;
};

static struct cutoff find_cutoff(const struct odds_rows *rows)
{
    const size_t top = rows->plan->top;
    if (!top || rows->weight_count <= top || rows->weights[top - 1] < 0)
        return (struct cutoff){0, SIZE_MAX};
    struct cutoff cutoff = {rows->weights[top - 1], 0};
    while (cutoff.ties < top && rows->weights[top - 1 - cutoff.ties] == cutoff.weight)
        cutoff.ties++;
    const struct phrase kept = top == 1 ? phrase_of("likeliest row is")
                                        : phrase_of("%s likeliest rows are", with_commas(top).text);
    const bool is_counted = table_plan_size(rows->plan) == rows->side_by_side &&
                            rows->weights[rows->weight_count - 1] >= 0;
    warnings_add(rows->warnings, "top", "Only the %s listed; " OTHER_VALUES " stands for the %s.",
                 kept.text,
                 is_counted ? phrase_of("other %s", with_commas(rows->weight_count - top).text).text
                            : "rest");
    if (rows->weights[top] == cutoff.weight)
        warnings_add(rows->warnings, "top ties",
                     "Some that are left out are as likely as the last that is listed.");
    return cutoff;
}

static bool is_listed(struct cutoff *cutoff, double weight)
{
    if (weight != cutoff->weight)
        return weight > cutoff->weight;
    if (!cutoff->ties)
        return false;
    cutoff->ties--;
    return true;
}

static bool add_values_row(struct odds_rows *rows, const struct value *key, struct row_keys *row,
                           double tallest, struct error *error)
{
    const struct query_result *first = rows->answers;
    for (size_t at = 0; at < first->by_count; at++) {
        const char *name = rows->plan->fields.count > 1 ? "the value" : first->by[at]->name;
        row->keys[at] = (struct entry){ENTRY_VALUE, .value = key[at]};
        if (key[at].text && !*key[at].text)
            warnings_add(rows->warnings, phrase_of("blank %s", name).text,
                         "Where %s is blank, it is empty: those outcomes have none.", name);
    }
    const bool is_number = first->by_count == 1 && !key->text;
    struct bin bin;
    if (is_number && bins_are_used(&rows->plan->bins)) {
        bin = bins_describe(&rows->plan->bins, key->number);
        row->keys[0] = (struct entry){ENTRY_LABEL, TEXT_VALUE(bin.label.text),
                                      .real = (double)(bin.from.text ? bin.to : bin.from).number};
        row->from = (struct entry){ENTRY_VALUE, .value = bin.from};
        row->to = (struct entry){ENTRY_VALUE, .value = bin.to};
    }
    for (size_t part = 0; part < rows->side_by_side; part++)
        answer_figures_of_row(&rows->figures[part], is_number, tallest);
    return add_row(rows, row, error);
}

static bool add_rest(struct odds_rows *rows, struct error *error)
{
    struct value key[MAX_FIELDS];
    for (size_t at = 0; at < MAX_FIELDS; at++)
        key[at] = TEXT_VALUE(OTHER_VALUES);
    for (size_t part = 0; part < rows->side_by_side; part++)
        answer_figures_take_rest(&rows->figures[part]);
    /* It has no bar, which would dwarf the others. */
    return add_values_row(rows, key, &(struct row_keys){.is_rest = true}, INFINITY, error);
}

static bool add_odds(struct odds_rows *rows, struct error *error)
{
    const bool is_weighed = rows->answers->by_count &&
                            (rows->plan->top || odds_columns_show(rows->columns, STATISTIC_BAR));
    if (is_weighed && !weigh_rows(rows, error))
        return false;
    const double tallest = is_weighed && rows->weight_count ? rows->weights[0] : 1;
    struct cutoff cutoff = find_cutoff(rows);
    struct value key[MAX_FIELDS];
    bool has_rest = false;
    start_answers(rows);
    while (read_row(rows->figures, rows->side_by_side, key)) {
        struct row_keys row = {.weight = rows->plan->top ? weight_of(rows, key) : 1};
        if (is_listed(&cutoff, row.weight)) {
            if (!add_values_row(rows, key, &row, tallest, error))
                return false;
            continue;
        }
        has_rest = true;
        for (size_t part = 0; part < rows->side_by_side; part++)
            answer_figures_set_aside(&rows->figures[part]);
    }
    return !has_rest || add_rest(rows, error);
}

static bool add_quantile(struct odds_rows *rows, mpq_srcptr share, struct error *error)
{
    const double percent = strtod(phrase_of("%.15g", 100 * fraction_value(share)).text, NULL);
    const struct phrase level = without_exponent(number_in_full(percent).text);
    const struct phrase label = phrase_of("%s%%", level.text);
    struct row_keys row = {.keys = {{ENTRY_LABEL, TEXT_VALUE(label.text), .real = percent}}};
    if (!output_for_people(rows->sheet.out))
        row.keys[0] = (struct entry){ENTRY_GIVEN_REAL, .real = percent};
    for (size_t part = 0; part < rows->side_by_side; part++) {
        struct answer_figures *figures = &rows->figures[part];
        answer_figures_of_quantile(figures, share);
        if (figures->entries[STATISTIC_QUANTILE].value.text &&
            !query_result_is_whole(figures->answer))
            warnings_add(rows->warnings, "unknown quantile",
                         "A blank quantile is not known: it depends on outcomes that %s.",
                         figures->answer->samples ? "the samples may have missed"
                                                  : "were left unexplored");
    }
    return add_row(rows, &row, error);
}

static bool add_quantiles(struct odds_rows *rows, struct error *error)
{
    const struct text_list *levels = &rows->plan->quantiles;
    bool are_all_small = true;
    bool ok = true;
    mpq_t share;
    mpq_init(share);
    for (size_t at = 0; ok && at < levels->count; at++) {
        ok = quantile_parse(levels->items[at], share, error) && add_quantile(rows, share, error);
        are_all_small = are_all_small && mpq_cmp_ui(share, 1, 100) <= 0;
    }
    mpq_clear(share);
    const char *typed = rows->plan->shape->quantiles;
    if (are_all_small && strchr(typed, '.') && !strchr(typed, '%'))
        warnings_add(rows->warnings, "small quantiles",
                     "Quantiles are percentages: the median is 50, not 0.5.");
    return ok;
}

bool odds_rows_add(struct odds_rows *rows, const struct query_result *answers, size_t index,
                   struct error *error)
{
    rows->answers = answers;
    rows->index = index;
    if (rows->plan->kind == TABLE_OF_ODDS) {
        if (!add_odds(rows, error))
            return false;
        if (sorts_by_chance(rows))
            sheet_flush(&rows->sheet);
        return true;
    }
    start_answers(rows);
    for (size_t part = 0; part < rows->side_by_side; part++)
        query_result_warn_of_empty(&answers[part], rows->warnings);
    if (rows->plan->kind == TABLE_OF_QUANTILES)
        return add_quantiles(rows, error);
    return answer_figures_of_summary(rows->figures, error) &&
           add_row(rows, &(struct row_keys){.is_rest = false}, error);
}

static void note_kind(struct table_plan *plan, const struct query_result *answer, size_t index)
{
    struct answer_traits *traits = &plan->traits;
    if (!index) {
        memcpy(traits->by, answer->by, sizeof traits->by);
        traits->by_count = answer->by_count;
    }
    traits->all_whole = traits->all_whole && query_result_is_whole(answer);
    traits->any_whole = traits->any_whole || query_result_is_whole(answer);
    traits->all_exact = traits->all_exact && traits->all_whole && !answer->rounded;
    traits->any_sampled = traits->any_sampled || answer->samples;
    traits->any_remainder = traits->any_remainder || answer->remainder > 0;
    if (!query_result_is_numeric(answer))
        return;
    traits->any_numeric = true;
    /* A rule's outcomes may be words. */
    if (!plan->survey->question.rule || !distribution_at(&answer->odds, 0)->values[0].text)
        traits->is_cumulative = true;
}

static void note_number(struct answer_traits *traits, int64_t number)
{
    if (!traits->has_numbers || number < traits->least)
        traits->least = number;
    if (!traits->has_numbers || number > traits->most)
        traits->most = number;
    traits->has_numbers = true;
}

bool odds_rows_note_traits(struct table_plan *plan, const struct query_result *answer, size_t index,
                           struct warnings *warnings, struct error *error)
{
    /* The rows are counted one by one, and need no running sums. */
    struct table_plan bare = {.question_count = 1,
                              .questions = {*table_plan_question(plan, index)}};
    struct answer_figures figures;
    struct value key[MAX_FIELDS];
    size_t count = 0;
    bool has_mean = false;
    answer_figures_init(&figures, &bare);
    answer_figures_start(&figures, answer, 0);
    for (; read_row(&figures, 1, key); count++) {
        has_mean = has_mean || mpq_sgn(figures.row.weight);
        if (answer->by_count == 1 && !key->text)
            note_number(&plan->traits, key->number);
    }
    answer_figures_clear(&figures);
    note_kind(plan, answer, index);
    plan->traits.all_rows += count;
    if (count > plan->traits.most_rows)
        plan->traits.most_rows = count;
    const char *of = bare.questions[0].question.of;
    if (!figures.has_skipped)
        return true;
    if (!has_mean && survey_size(plan->survey) == 1)
        return FAIL(error, "\"%.120s\" is never a number, so it has no mean", of);
    warnings_add(warnings, phrase_of("mean of %s", of).text,
                 "Outcomes in which %s is empty or no number are left out of its mean.", of);
    return true;
}
