/* The descriptors of the generators and flags, as JSON from which the web page builds its forms. */
#ifndef CLI_FORMS_H
#define CLI_FORMS_H

#include "cli/command.h"

/* A command that the page may run, or NULL. Besides the program's own it has "forms", which with
 * --lua describes that model alone. */
const struct command *command_for_page(const char *name);

#endif
