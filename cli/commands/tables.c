/* rollcheck tables: a generator's lists, as a starting point for one's own. */
#include "analysis/rows/tables_file.h"
#include "cli/commands/list.h"
#include "gen/registry.h"

static const struct generator *first_with_tables(void)
{
    size_t at = 0;
    while (registry_at(at + 1) && !registry_at(at)->tables)
        at++;
    return registry_at(at);
}

static enum exit_status run(struct call *call)
{
    if (!call->generator->tables)
        return done_if(
            FAIL(&call->error, "%s has no tables of its own to print", call->generator->name));
    const struct model *model = call_model_for_replay(call);
    if (!flag_text(call, "format"))
        call->out.format = FORMAT_TSV;
    return done_if(model && tables_file_write(&call->out, model, &call->error));
}

const struct command tables_command = {
    .name = "tables",
    .usage = "[GENERATOR]",
    .summary = "Print a generator's lists, to edit and load with --tables",
    .details = "With no generator, it takes the first that has lists.\nThe format is tsv unless "
               "you ask for another.",
    .examples = "rollcheck tables dnd-character > my-tables.tsv",
    .generator_use = OPTIONAL_GENERATOR,
    .default_generator = first_with_tables,
    .run = run,
};
