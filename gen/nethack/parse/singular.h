/* Plurals made singular, by the first rule that fits the end of the phrase's head. */
#ifndef GEN_NETHACK_PARSE_SINGULAR_H
#define GEN_NETHACK_PARSE_SINGULAR_H

#include "gen/nethack/rules/edition.h"

/* `singular` has WISH_ROOM bytes. */
void words_singular(const char *text, enum nethack_edition edition, char *singular);

#endif
