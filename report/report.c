#include "report/report.h"

#include "base/embedded.h"
#include "base/file.h"
#include "report/fill.h"
#include "report/wikitext.h"

#define REPORT_TEMPLATE "report/report.template.md"

/* The template's runs have these sizes, as percentages of the whole. */
static const unsigned run_shares[] = {1, 2, 5, 8, 15, 40};

static bool parse_report(const struct report_request *request, struct parsed_template *parsed,
                         struct error *error)
{
    enum { SHARES = COUNT_OF(run_shares) };
    struct phrase settings[SHARES + 2];
    const char *overrides[COUNT_OF(settings) + 1] = {NULL};
    for (size_t at = 0; at < SHARES; at++)
        settings[at] = phrase_of("share%u=%llu", run_shares[at],
                                 (unsigned long long)(request->size * run_shares[at] / 100));
    settings[SHARES] = phrase_of("seed=%llu", (unsigned long long)request->seed);
    settings[SHARES + 1] =
        phrase_of("flags=-n %llu --seed %llu%s%s", (unsigned long long)request->size,
                  (unsigned long long)request->seed, request->wiki ? " --format wiki" : "",
                  request->png ? " --png" : "");
    for (size_t at = 0; at < COUNT_OF(settings); at++)
        overrides[at] = settings[at].text;
    if (!template_parse(REPORT_TEMPLATE, embedded_text(REPORT_TEMPLATE), overrides, parsed, error))
        return false;
    if (request->wiki) {
        struct buffer wiki = {0};
        wikitext_of_markdown(buffer_text(&parsed->text), &wiki);
        buffer_free(&parsed->text);
        parsed->text = wiki;
    }
    return !parsed->text.failed || FAIL_MEMORY(error);
}

static struct store *open_store(const struct report_request *request, struct error *error)
{
    struct buffer path = {0};
    struct buffer made = {0};
    buffer_printf(&path, "%s/" DEFAULT_STORE, request->folder);
    struct store *store = NULL;
    if ((!path.failed || FAIL_MEMORY(error)) && folders_make_for(path.bytes, &made, error))
        store = store_open(request->store_path ? request->store_path : path.bytes, true,
                           request->progress, error);
    buffer_free(&path);
    buffer_free(&made);
    return store;
}

bool report_write(const struct report_request *request, struct report_result *result,
                  struct error *error)
{
    *result = (struct report_result){.file_name = request->wiki ? "REPORT.wiki" : "REPORT.md"};
    struct parsed_template parsed = {0};
    struct buffer page = {0};
    struct page_files files = {.folder = request->folder, .follows_links = true};
    struct sample_tests tests = {.store = open_store(request, error),
                                 .threads = request->threads,
                                 .progress = request->progress};
    const struct fill_request fill = {.parsed = &parsed,
                                      .name = REPORT_TEMPLATE,
                                      .picture_stem = PICTURE_FOLDER "/picture",
                                      .format = request->wiki ? FORMAT_WIKI : FORMAT_MARKDOWN,
                                      .png = request->png,
                                      .ask = request->ask,
                                      .tests = &tests,
                                      .pictures = &files,
                                      .messages = request->messages,
                                      .warns_of_failures_only = true};
    bool ok = tests.store && parse_report(request, &parsed, error);
    ok = ok && fill_template(&fill, &page, &result->failures, error);
    ok = ok && page_files_add(&files, result->file_name, &page, error);
    ok = ok && page_files_save(&files, error);
    result->samples = tests.samples;
    store_close(tests.store);
    sample_tests_free(&tests);
    page_files_free(&files);
    template_free(&parsed);
    buffer_free(&page);
    return ok;
}
