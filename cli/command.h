/* What a command is, and the parsed command line that it runs on. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/flag_spec.h"
#include "gen/engine/model.h"
#include "table/write/output.h"

enum exit_status { EXIT_DONE, EXIT_CHECK_FAILED, EXIT_TROUBLE, EXIT_TOO_FEW };

struct given_flag {
    const struct flag *flag;
    const char *value;
};

enum generator_use {
    NO_GENERATOR,
    NAMED_GENERATOR,    /* the first argument names it */
    OPTIONAL_GENERATOR, /* the first argument may name it */
};

enum { MAX_ARGUMENTS = 64 };

struct call {
    const struct command *command;
    const struct generator *generator;
    struct settings settings;             /* the generator's options */
    const char *argument;                 /* the first of `arguments`, or NULL */
    const char *arguments[MAX_ARGUMENTS]; /* the words that are neither flags nor the generator */
    size_t argument_count;
    char *const *program; /* what follows "--", NULL-terminated; NULL if nothing does */
    struct output out;
    struct error error;

    /* For a question in a template: see confinement.h and page_test.h. */
    bool confined;
    const char *models_folder;
    struct sample_tests *tests;

    /* The rest is private. */
    struct given_flag given[MAX_FLAGS];
    size_t given_count;
    struct generator *own_generator; /* the generator, if it is the user's own */
    struct model *model;
    struct buffer command_line, tables;
};

struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *details;  /* more for --help; may be NULL */
    const char *examples; /* one a line */
    const struct flag *flags;
    enum generator_use generator_use;
    const struct generator *generator; /* for a command that serves one generator alone */
    const struct generator *(*default_generator)(void); /* if none is named; may be NULL */
    bool takes_argument, takes_program;
    bool takes_more_arguments; /* without it, a second argument is refused */
    /* EXIT_TROUBLE has call->error printed. */
    enum exit_status (*run)(struct call *call);
};

/* NULL-terminated. */
extern const struct command *const commands[];

/* Opens call->generator with call->settings, and names its version in table captions. The call
 * owns the model. */
const struct model *call_model(struct call *call);

/* The same by model_open_for_replay, for a command that only draws row by row. */
const struct model *call_model_for_replay(struct call *call);

/* Frees all but call->out. */
void call_free(struct call *call);

/* Like output_warn, on standard error, for a callback that has no call. */
void command_complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* From now on they are added to `lines` instead; NULL sends them to standard error again. */
void command_complaints_go_to(struct buffer *lines);

static inline enum exit_status done_if(bool ok)
{
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

#endif
