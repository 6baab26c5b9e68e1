#include "cli/commands.h"

const struct command *const commands[] = {
    &gen_command,
    &wish_command,
    NULL,
};
