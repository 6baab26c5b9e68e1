#include "cli/survey_flags.h"

#include "cli/flags.h"

bool survey_as_given(struct call *call, struct survey *survey)
{
    *survey = (struct survey){
        .generator = call->generator,
        .settings = call->settings,
        .question = {.by = flag_text(call, "by"),
                     .where = flag_text(call, "where"),
                     .given = flag_text(call, "given"),
                     .rule = flag_text(call, "rule")},
    };
    const char *cases[MAX_FLAGS + 1];
    flag_list(call, "case", cases);
    return survey_set_sweeps(survey, flag_text(call, "series"), flag_text(call, "sweep"),
                             &call->error) &&
           survey_set_cases(survey, cases, &call->error);
}

bool survey_from_flags(struct call *call, struct survey *survey)
{
    if (!survey_as_given(call, survey))
        return false;
    const struct generator *generator = survey->variants ? survey->variants[0] : call->generator;
    if (question_complete(&survey->question, generator))
        return true;
    struct buffer fields = {0};
    for (size_t at = 0; at < generator->field_count; at++)
        buffer_add_item(&fields, ", ", generator->fields[at].name);
    error_set(&call->error, "%s needs --by FIELD or --where SQL; the fields are %s",
              call->command->name, buffer_text(&fields));
    buffer_free(&fields);
    return BLAME_FLAG(&call->error, "by");
}
