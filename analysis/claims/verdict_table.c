#include "analysis/claims/verdict_table.h"

#include <math.h>

#include "table/write/table.h"

struct verdicts {
    struct output *out;
    const struct claims_request *request;
    size_t counts[VERDICTS];
    size_t judged, unexpected, refused;
    bool count_columns; /* the table has those of an observed count */
};

static void write_row(const struct verdicts *verdicts, const struct judged_claim *claim)
{
    struct output *out = verdicts->out;
    const struct ruling *ruling = &claim->ruling;
    table_text(out, claim->wording);
    if (*claim->observed && output_is_document(out))
        table_textf(out, "observed %s", claim->observed);
    else
        table_text(out, claim->claimed);
    (output_for_people(out) ? table_chance
                            : table_real)(out, claim->measure == CHANCE ? ruling->value : NAN);
    table_text(out, verdict_names[ruling->verdict]);
    table_text(out, buffer_text(&claim->sentence));
    table_text(out, claim->model->version);
    table_text(out, claim->source);
    if (out->format == FORMAT_PAGE)
        table_text(out, claim->observed);
    if (output_for_people(out))
        return;
    table_text(out, claim_method_names[ruling->method]);
    table_real(out, ruling->value);
    table_text(out, buffer_text(&ruling->fraction));
    table_real(out, ruling->low);
    table_real(out, ruling->high);
    table_count(out, ruling->samples);
    table_text(out, claim->expect);
    if (!verdicts->count_columns)
        return;
    table_text(out, claim->observed);
    table_real(out, ruling->expected);
    table_real(out, ruling->p_value);
}

/* A terminal has no room for a table this wide. */
static void write_paragraph(struct output *out, const struct judged_claim *claim)
{
    output_gap(out);
    output_remark(out, "%s: %s", verdict_names[claim->ruling.verdict], claim->wording);
    output_remark(out, "  %s: %s. %s", *claim->observed ? "Observed" : "Claimed",
                  *claim->observed ? claim->observed : claim->claimed,
                  buffer_text(&claim->sentence));
    output_remark(out, "  %s; %s%s%s.", claim->model->version,
                  claim_method_names[claim->ruling.method], *claim->source ? "; source: " : "",
                  claim->source);
}

static void take(void *context, const struct judged_claim *claim)
{
    struct verdicts *verdicts = context;
    struct output *out = verdicts->out;
    if (!verdicts->judged++ && out->format != FORMAT_TEXT) {
        table_begin(out, "verdicts");
        table_columns(out, "claim,claimed,probability,verdict,evidence,version,source");
        if (out->format == FORMAT_PAGE)
            table_column(out, "observed");
        if (!output_for_people(out))
            table_columns(out, "method,value,fraction,low,high,samples,expect");
        verdicts->count_columns = claim->among_observations && !output_for_people(out);
        if (verdicts->count_columns)
            table_columns(out, "observed,expected,p_value");
    }
    if (out->format == FORMAT_TEXT)
        write_paragraph(out, claim);
    else
        write_row(verdicts, claim);
    verdicts->counts[claim->ruling.verdict]++;
    if (!claim->unexpected)
        return;
    verdicts->unexpected++;
    output_warn(out, "\"%s\" was expected to be '%s', and is '%s'", claim->wording, claim->expect,
                verdict_names[claim->ruling.verdict]);
}

static void refuse(void *context, const struct error *error)
{
    struct verdicts *verdicts = context;
    verdicts->refused++;
    output_warn(verdicts->out, "%s", error->message);
}

static void warn(void *context, const char *sentence)
{
    const struct verdicts *verdicts = context;
    output_warn(verdicts->out, "%s", sentence);
}

static bool judge_all(const struct claims_job *job, const struct claims_request *request,
                      struct error *error)
{
    if (request->cells)
        return claims_judge_one(job, request->cells, error);
    if (request->path)
        return claims_judge_file(job, request->path, error);
    return claims_judge_built_in(job, PUBLIC_CLAIMS, error) &&
           claims_judge_built_in(job, OWN_FINDINGS, error);
}

static void write_totals(const struct verdicts *verdicts)
{
    const size_t *counts = verdicts->counts;
    struct phrase observations = {""};
    if (counts[PLAUSIBLE] || counts[SUSPICIOUS])
        observations =
            phrase_of(", %zu plausible, %zu suspicious", counts[PLAUSIBLE], counts[SUSPICIOUS]);
    output_remark(verdicts->out, "%zu claims: %zu hold, %zu close, %zu false, %zu undecided%s.",
                  verdicts->judged, counts[HOLDS], counts[CLOSE], counts[FALSE_CLAIM],
                  counts[UNDECIDED], observations.text);
}

bool verdict_table(struct output *out, const struct claims_request *request, size_t *unexpected,
                   struct error *error)
{
    struct verdicts verdicts = {.out = out, .request = request};
    const struct claims_job job = {.generator = request->generator,
                                   .settings = request->settings,
                                   .sampling = request->sampling,
                                   .take = take,
                                   .refuse = refuse,
                                   .warn = warn,
                                   .context = &verdicts};
    const bool ok = judge_all(&job, request, error);
    if (verdicts.judged && out->format != FORMAT_TEXT)
        table_end(out);
    output_gap(out);
    if (verdicts.judged > 1)
        write_totals(&verdicts);
    *unexpected = verdicts.unexpected;
    if (!ok)
        return false;
    if (verdicts.refused)
        return FAIL(error, "%zu of %zu rows could not be judged", verdicts.refused,
                    verdicts.refused + verdicts.judged);
    return verdicts.judged || FAIL(error, "%s holds no claims", request->path);
}
