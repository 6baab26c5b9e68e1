#include "analysis/odds/layout/table_plan.h"

#include <assert.h>

#include "analysis/odds/layout/quantiles.h"
#include "base/integer.h"

/* A page is cut down when it would have more rows than this for one answer. */
enum { MOST_NUMBERS_ON_A_PAGE = 200, BINS_ON_A_PAGE = 40 };
enum { MOST_ROWS_ON_A_PAGE = 1000, TOP_ON_A_PAGE = 100 };
enum { MOST_SORTED_ROWS = 200000 };

static bool has_items(const char *const *list)
{
    return list && *list;
}

static bool refuse_clashes(const struct odds_shape *shape, const struct question *question,
                           struct error *error)
{
    enum {
        ASK,
        MEAN,
        BY,
        BY_EACH,
        WHERE,
        QUANTILES,
        SUMMARY,
        AT_LEAST,
        AT_MOST,
        WIDE,
        ALL,
        BINS,
        TOP,
        DIGITS,
        DECIMALS,
        FLAGS
    };
    const char *const given[FLAGS] = {
        [ASK] = has_items(shape->asks) ? "--ask" : NULL,
        [MEAN] = has_items(shape->means) ? "--mean" : NULL,
        [BY] = question->by ? "--by" : NULL,
        [BY_EACH] = shape->by_each ? "--by-each" : NULL,
        [WHERE] = question->where ? "--where" : NULL,
        [QUANTILES] = shape->quantiles ? "--quantiles" : NULL,
        [SUMMARY] = shape->summary ? "--summary" : NULL,
        [AT_LEAST] = shape->at_least ? "--at-least" : NULL,
        [AT_MOST] = shape->at_most ? "--at-most" : NULL,
        [WIDE] = shape->wide ? "--wide" : NULL,
        [ALL] = shape->all ? "--all" : NULL,
        [BINS] = shape->bins        ? "--bins"
                 : shape->bin_width ? "--bin-width"
                                    : NULL,
        [TOP] = shape->top ? "--top" : NULL,
        [DIGITS] = shape->digits ? "--digits" : NULL,
        [DECIMALS] = shape->decimals ? "--decimals" : NULL,
    };
    static const char use_given[] = "; --given counts only the outcomes that meet a condition";
    static const struct {
        int flag;
        unsigned others;
        const char *advice;
    } clashes[] = {
        {WHERE, 1U << ASK | 1U << MEAN | 1U << QUANTILES | 1U << AT_LEAST | 1U << AT_MOST,
         use_given},
        {BY_EACH, 1U << BY | 1U << ASK | 1U << MEAN, ""},
        {QUANTILES, 1U << SUMMARY | 1U << ASK | 1U << MEAN | 1U << BINS | 1U << TOP, ""},
        {SUMMARY, 1U << WIDE | 1U << ASK | 1U << MEAN | 1U << BINS | 1U << TOP, ""},
        {AT_LEAST, 1U << AT_MOST, "; --columns can name both at_least and at_most"},
        {AT_LEAST, 1U << QUANTILES | 1U << SUMMARY | 1U << ASK | 1U << MEAN, ""},
        {AT_MOST, 1U << QUANTILES | 1U << SUMMARY | 1U << ASK | 1U << MEAN, ""},
        {ALL, 1U << BINS | 1U << TOP, ""},
        {DIGITS, 1U << DECIMALS, ""},
    };
    for (size_t at = 0; at < COUNT_OF(clashes); at++)
        for (unsigned other = 0; given[clashes[at].flag] && other < FLAGS; other++)
            if (given[other] && (clashes[at].others & (1U << other)))
                return FAIL(error, "%s does not go with %s%s", given[clashes[at].flag],
                            given[other], clashes[at].advice);
    return true;
}

static bool add_question(struct table_plan *plan, struct question question, const char *label,
                         size_t length, struct error *error)
{
    if (plan->question_count == MOST_QUESTIONS)
        return FAIL(error, "a table may ask %d questions at most", MOST_QUESTIONS);
    struct labelled_question *added = &plan->questions[plan->question_count++];
    added->question = question;
    buffer_add(&added->label, label, length);
    if (question.of)
        plan->has_means = true;
    else
        plan->has_chances = true;
    return !added->label.failed || FAIL_MEMORY(error);
}

/* The colon of "Label: SQL", or NULL. SQL itself has colons only between quotes. */
static const char *label_end(const char *text)
{
    bool is_quoted = false;
    for (const char *at = text + strlen(text); at > text;) {
        if (*--at == '\'')
            is_quoted = !is_quoted;
        else if (*at == ':' && !is_quoted)
            return at;
    }
    return NULL;
}

static bool add_labelled(struct table_plan *plan, const char *const *texts, bool are_means,
                         struct error *error)
{
    for (; has_items(texts); texts++) {
        const char *colon = label_end(*texts);
        const char *sql = colon ? colon + 1 + strspn(colon + 1, " ") : *texts;
        struct question question = plan->survey->question;
        *(are_means ? &question.of : &question.where) = sql;
        if (colon == *texts)
            return FAIL(error, "'%.60s' has no label before its colon", *texts);
        if (!add_question(plan, question, *texts, colon ? (size_t)(colon - *texts) : strlen(sql),
                          error))
            return false;
    }
    return true;
}

static bool read_questions(struct table_plan *plan, struct error *error)
{
    const struct survey *survey = plan->survey;
    struct question question = survey->question;
    if (!text_list_split(&plan->fields, plan->shape->by_each, "--by-each", error) ||
        !add_labelled(plan, plan->shape->asks, false, error) ||
        !add_labelled(plan, plan->shape->means, true, error))
        return false;
    for (size_t at = 0; at < plan->fields.count; at++) {
        question.by = plan->fields.items[at];
        if (strchr(question.by, ','))
            return FAIL(error, "--by-each takes single fields, not '%.60s'", question.by);
        if (!add_question(plan, question, question.by, strlen(question.by), error))
            return false;
    }
    if (plan->question_count)
        return true;
    if (!question_complete(&question, survey->variants ? survey->variants[0] : survey->generator))
        return FAIL(error, "exact needs --by FIELD%s; 'rollcheck exact %s --help' lists the fields",
                    plan->kind == TABLE_OF_ODDS ? " or --where SQL" : "", survey->generator->name);
    return add_question(plan, question, "", 0, error);
}

static bool read_quantiles(struct table_plan *plan, struct error *error)
{
    mpq_t share;
    mpq_init(share);
    bool ok = text_list_split(&plan->quantiles, plan->shape->quantiles, "--quantiles", error);
    for (size_t at = 0; ok && at < plan->quantiles.count; at++)
        ok = quantile_parse(plan->quantiles.items[at], share, error);
    mpq_clear(share);
    return ok;
}

static bool read_rounding(struct table_plan *plan, struct error *error)
{
    const struct odds_shape *shape = plan->shape;
    uint64_t count = 0;
    if (shape->digits && !parse_unsigned(shape->digits, "--digits", 1, MOST_DIGITS, &count, error))
        return false;
    if (shape->decimals &&
        !parse_unsigned(shape->decimals, "--decimals", 0, MOST_DIGITS, &count, error))
        return false;
    if (shape->digits || shape->decimals)
        plan->rounding =
            (struct rounding){shape->digits ? ROUND_TO_DIGITS : ROUND_TO_DECIMALS, (int)count};
    return true;
}

static bool check_width(const struct table_plan *plan, struct error *error)
{
    if (!plan->shape->wide)
        return true;
    if (!plan->survey->sweeps[SERIES].name.text[0] && !plan->questions[0].label.length)
        return FAIL(error, "--wide needs something to put side by side: --series X=VALUES, "
                           "--case, --by-each, --ask or --mean");
    return table_plan_side_by_side(plan) < MAX_COLUMNS ||
           FAIL(error, "a table may have %d columns at most; --sweep puts the values in rows",
                MAX_COLUMNS);
}

bool table_plan_read(struct table_plan *plan, const struct survey *survey,
                     const struct odds_shape *shape, struct error *error)
{
    *plan = (struct table_plan){
        .survey = survey, .shape = shape, .traits = {.all_exact = true, .all_whole = true}};
    if (shape->summary)
        plan->kind = TABLE_OF_SUMMARIES;
    if (shape->quantiles)
        plan->kind = TABLE_OF_QUANTILES;
    return refuse_clashes(shape, &survey->question, error) && read_questions(plan, error) &&
           read_quantiles(plan, error) && read_rounding(plan, error) && check_width(plan, error) &&
           bins_parse(&plan->bins, shape->bins, shape->bin_width, error) &&
           (!shape->top ||
            parse_unsigned(shape->top, "--top", 1, MOST_SORTED_ROWS, &plan->top, error));
}

void table_plan_free(struct table_plan *plan)
{
    for (size_t at = 0; at < plan->question_count; at++)
        buffer_free(&plan->questions[at].label);
    text_list_free(&plan->quantiles);
    text_list_free(&plan->fields);
}

static void cut_down_for_page(struct table_plan *plan)
{
    const struct answer_traits *traits = &plan->traits;
    if (plan->kind != TABLE_OF_ODDS || plan->shape->all || plan->top || bins_are_used(&plan->bins))
        return;
    if (traits->has_numbers && traits->most_rows > MOST_NUMBERS_ON_A_PAGE)
        plan->bins.most_count = BINS_ON_A_PAGE;
    else if (traits->most_rows > MOST_ROWS_ON_A_PAGE)
        plan->top = TOP_ON_A_PAGE;
    plan->is_cut_down = plan->top || plan->bins.most_count;
}

bool table_plan_settle(struct table_plan *plan, enum format format, struct error *error)
{
    const struct odds_shape *shape = plan->shape;
    const struct answer_traits *traits = &plan->traits;
    if (plan->kind == TABLE_OF_SUMMARIES && !traits->any_numeric)
        return FAIL(error, "a summary needs --by with one numeric field, and no --where");
    if (plan->kind == TABLE_OF_QUANTILES && !traits->any_numeric)
        return FAIL(error, "--quantiles needs --by with one field that holds numbers");
    if ((shape->at_least || shape->at_most) && !traits->is_cumulative)
        return FAIL(error, "%s needs --by with one field that holds numbers",
                    shape->at_least ? "--at-least" : "--at-most");
    if (bins_are_used(&plan->bins) && !traits->has_numbers)
        return FAIL(error, "ranges need --by with one field that holds numbers");
    if (plan->top && !traits->by_count)
        return FAIL(error, "--top needs --by, since it keeps the likeliest values");
    if (format == FORMAT_WIKI || format == FORMAT_MARKDOWN)
        cut_down_for_page(plan);
    if (bins_are_used(&plan->bins))
        bins_fit(&plan->bins, traits->least, traits->most, traits->all_whole);
    const bool keeps_every_row =
        plan->kind == TABLE_OF_ODDS && !plan->top && !bins_are_used(&plan->bins);
    if (shape->sort && keeps_every_row && traits->all_rows > MOST_SORTED_ROWS)
        return FAIL(error, "--sort takes %s rows at most; --top N keeps the likeliest",
                    with_commas(MOST_SORTED_ROWS).text);
    return true;
}

/* A sweep's mark need be in only one of the questions. */
static struct survey survey_asking(const struct table_plan *plan, size_t index)
{
    assert(plan->question_count);
    struct survey survey = *plan->survey;
    survey.question = table_plan_question(plan, index)->question;
    for (size_t at = 0; at < plan->question_count; at++)
        survey_note_marks(&survey, &plan->questions[at].question);
    return survey;
}

bool table_plan_answer(const struct table_plan *plan, size_t index, struct query_result *answer,
                       struct warnings *warnings, struct error *error)
{
    const struct survey survey = survey_asking(plan, index);
    const size_t series = survey.sweeps[SERIES].count;
    size_t step = index / plan->question_count;
    if (plan->shape->wide)
        step = step % series * survey.sweeps[SWEPT].count + step / series;
    return survey_answer(&survey, step, answer, warnings, error);
}

bool table_plan_versions(const struct table_plan *plan, struct buffer *versions,
                         struct error *error)
{
    const struct survey survey = survey_asking(plan, 0);
    return survey_versions(&survey, versions, error);
}
