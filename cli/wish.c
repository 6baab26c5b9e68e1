/* rollcheck wish: which parts of a wish the game honours. */
#include "cli/commands.h"
#include "gen/games.h"

static enum exit_status run(struct call *call)
{
    return done_if(call_model(call));
}

const struct command wish_command = {.name = "wish",
                                     .usage = "TEXT",
                                     .summary = "Explain a wish",
                                     .examples = "",
                                     .generator = &nethack_wish,
                                     .takes_argument = true,
                                     .run = run};
