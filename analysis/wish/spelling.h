/* What a player meant by words that the game does not know. */
#ifndef ANALYSIS_WISH_SPELLING_H
#define ANALYSIS_WISH_SPELLING_H

#include "gen/nethack/parse/plan.h"

/* Both texts are empty if there is nothing to say. */
struct wish_hint {
    /* The object's words, with any typo mended, if only the other version knows them. */
    char foreign[WISH_LIMIT + 1];
    /* Words that leave this version no choice of object. Beside `foreign`, the same object's. */
    char suggestion[WISH_LIMIT + 1];
};

bool wish_suggest(const struct plan *plan, struct wish_hint *hint, struct error *error);

/* Adds " Did you mean 'oil lamp'?" or " 'silver mace' is 5.0 only.", with the opening space. */
void wish_add_hint(const struct plan *plan, const struct wish_hint *hint, struct buffer *text);

#endif
