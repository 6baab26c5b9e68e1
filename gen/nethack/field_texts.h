/* The texts that the fields of a wish, an object or a monster may have, in any version. */
#ifndef GEN_NETHACK_FIELD_TEXTS_H
#define GEN_NETHACK_FIELD_TEXTS_H

#include "gen/engine/generator.h"

/* A generator's `add_texts`. */
bool nethack_add_texts(const struct generator *generator, size_t field, struct map *texts);

#endif
