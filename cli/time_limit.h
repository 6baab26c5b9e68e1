/* Ends the program if a question takes too long. Not every step of every command can be cancelled,
 * so this does not ask it to stop. */
#ifndef CLI_TIME_LIMIT_H
#define CLI_TIME_LIMIT_H

#include "table/format.h"

/* FORMAT_TEXT at first. */
void time_limit_answers_in(enum format format);

/* At `deadline`, by seconds_now, tells of the trouble at `place` and exits. Nothing may need
 * cleaning up until the limit ends. */
void time_limit_start(double deadline, const char *place);
void time_limit_end(void);

#endif
