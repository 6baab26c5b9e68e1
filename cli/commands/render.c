/* rollcheck render: fills in a page's figures, tables and plots. */
#include "report/render.h"
#include "cli/commands/list.h"
#include "cli/page_questions.h"
#include "cli/time_limit.h"
#include "report/examples.h"

enum { USUAL_SECONDS = 60, MOST_SECONDS = 86400 };

static bool print_example(struct call *call, const char *name)
{
    if (call->argument || flag_text(call, "o") || flag_text(call, "check"))
        return FAIL(&call->error, "--example prints a template, and takes nothing else");
    const char *text = example_template(name, &call->error);
    if (text)
        output_file(&call->out, text);
    return text || BLAME_FLAG(&call->error, "example");
}

static enum exit_status run(struct call *call)
{
    if (flag_text(call, "example"))
        return done_if(print_example(call, flag_text(call, "example")));
    if (!call->argument)
        return done_if(
            FAIL(&call->error, "render needs a template; see 'rollcheck render --help'"));
    const char *overrides[MAX_FLAGS + 1];
    flag_list(call, "set", overrides);
    struct render_request request = {.template_path = call->argument,
                                     .output = flag_text(call, "o"),
                                     .format = call_take_format(call),
                                     .overrides = overrides,
                                     .png = flag_text(call, "png"),
                                     .check = flag_text(call, "check"),
                                     .ask = page_question_answer};
    uint64_t seconds = USUAL_SECONDS;
    if (!flag_count(call, "time-limit", 1, MOST_SECONDS, &seconds) ||
        !flag_threads(call, &request.threads))
        return EXIT_TROUBLE;
    request.seconds = (double)seconds;
    time_limit_answers_in(call->out.format);
    bool passed;
    if (!render_page(&request, &call->out, &passed, &call->error))
        return EXIT_TROUBLE;
    return passed ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static const struct flag flags[] = {
    {"o", "FILE", "the page, or its folder; pictures go beside it; - prints it", FLAG_WRITES},
    {"output", "FILE", "the same as -o", .same_as = "o"},
    {"check", NULL, "write nothing; exit with status 1 if the page or a picture is out of date"},
    {"set", "NAME=WORDS", "in place of the template's own 'set NAME'; may be repeated",
     FLAG_REPEATS},
    {"png", NULL, "draw PNG pictures in place of SVG"},
    {"time-limit", "S", "the seconds that the questions may take in all (60)"},
    {"example", "NAME", "print a template to start from: wish, rne or prayer-timeout"},
    {0},
};

const struct command render_command = {
    .name = "render",
    .usage = "TEMPLATE [-o FILE] [--check] | --example NAME",
    .summary = "Fill in the figures, tables and plots of a Markdown or wikitext page",
    .details =
        "In the template, write a command as {{rollcheck exact ...}}. On a line of its own it "
        "gives a table or a\nplot, and in a sentence one chance; add | COLUMN for another "
        "figure. Without -o, NAME.template.md makes\nNAME.md, and any other template is "
        "printed. The manual's pages.md has the rest.",
    .examples = "rollcheck render --example rne > rne.template.wiki\n"
                "rollcheck render rne.template.wiki\n"
                "rollcheck render rne.template.wiki --check",
    .flags = flags,
    .takes_argument = true,
    .run = run,
};
