#include "cli/paths.h"

#include <string.h>
#include <unistd.h>

#include "base/file_guard.h"
#include "cli/flags.h"

static bool protect_input(struct call *call, const char *path, const char *role)
{
    if (strcmp(path, "-") == 0)
        return file_protect_open(STDIN_FILENO, "the standard input", &call->error);
    return file_protect(path, role, &call->error);
}

static bool protect_flagged(struct call *call, const char *path, const char *name)
{
    return protect_input(call, path, phrase_of("the file of %s", flag_spelling(name).text).text);
}

/* Any argument, and any word of a port's command, may name a file that is read. */
static bool protect_words(struct call *call)
{
    for (size_t at = 0; at < call->argument_count; at++)
        if (!protect_input(call, call->arguments[at], "the input"))
            return false;
    for (char *const *word = call->program; word && *word; word++)
        if (access(*word, F_OK) == 0 && !protect_input(call, *word, "part of the command to run"))
            return false;
    return true;
}

static bool protect_inputs(struct call *call)
{
    for (size_t at = 0; at < call->given_count; at++) {
        const struct given_flag *given = &call->given[at];
        if (given->flag->traits & FLAG_READS &&
            !protect_flagged(call, given->value, given->flag->name))
            return false;
    }
    for (size_t at = 0; call->generator && at < call->generator->option_count; at++) {
        const struct option_spec *option = &call->generator->options[at];
        const char *value = call->settings.values[at];
        if (option->is_table && value && !protect_flagged(call, value, option->name))
            return false;
    }
    return protect_words(call);
}

static bool is_output_file(const struct given_flag *given)
{
    return given->flag->traits & FLAG_WRITES && strcmp(given->value, "-") != 0;
}

static bool check_output(struct call *call, const struct given_flag *output)
{
    for (const struct given_flag *earlier = call->given; earlier < output; earlier++)
        if (is_output_file(earlier) && file_same(earlier->value, output->value))
            return FAIL(&call->error, "%s and %s would both write %s",
                        flag_spelling(earlier->flag->name).text,
                        flag_spelling(output->flag->name).text, output->value);
    /* A name under /dev asks for the stream on purpose. */
    if (strncmp(output->value, "/dev/", strlen("/dev/")) != 0 &&
        file_same(output->value, "/dev/stdout"))
        return FAIL(&call->error, "%s and the standard output would both write %s",
                    flag_spelling(output->flag->name).text, output->value);
    return file_may_write(output->value, &call->error);
}

bool paths_guard(struct call *call)
{
    if (!protect_inputs(call))
        return false;
    for (size_t at = 0; at < call->given_count; at++)
        if (is_output_file(&call->given[at]) && !check_output(call, &call->given[at]))
            return BLAME_FLAG(&call->error, call->given[at].flag->name);
    return true;
}
