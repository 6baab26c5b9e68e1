/* Parses the words of a command line into a call. argv[1] is the command, and a NULL ends argv. */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include "cli/command.h"

/* call->command is already set. */
bool command_line_parse(struct call *call, char *const *argv);

/* Sets call->generator alone, if the words name one. It is for help, so nothing is an error. */
void command_line_find_generator(struct call *call, char *const *argv);

/* The same for call->out.format, so that words which cannot be parsed still get an answer. */
void command_line_find_format(struct call *call, char *const *argv);

#endif
