#include "cli/page_test.h"

#include "cli/flags.h"
#include "db/row_key.h"
#include "report/sample_tests.h"

static enum exit_status run(struct call *call)
{
    struct survey survey = {.generator = call->generator,
                            .settings = call->settings,
                            .question = {.by = flag_text(call, "by")}};
    struct sample_test_request request = {.survey = &survey,
                                          .size = 100000,
                                          .value = flag_text(call, "value"),
                                          .quiet = flag_text(call, "quiet")};
    call->out.command = NULL; /* a reader could not run it */
    const bool ok = survey_set_sweeps(&survey, NULL, flag_text(call, "sweep"), &call->error) &&
                    flag_count(call, "n", 1, MOST_SAMPLES, &request.size) &&
                    flag_seed(call, &request.seed) &&
                    sample_tests_add(call->tests, &request, &call->out, &call->error);
    survey_free(&survey);
    return done_if(ok);
}

static const struct flag flags[] = {
    {"by", "F[,F]", "the fields to count"},
    {"n", "N", "how many samples (100,000)"},
    {"seed", "S", "their first seed (0)"},
    {"sweep", "X=VALUES", "a test for each value"},
    {"value", "V", "with --sweep: the value whose row to show from each"},
    {"quiet", NULL, "show no table"},
    {0},
};

const struct command page_test_command = {
    .name = "test",
    .flags = flags,
    .generator_use = NAMED_GENERATOR,
    .openness = OPEN_WITHOUT_ARGUMENT,
    .run = run,
};
