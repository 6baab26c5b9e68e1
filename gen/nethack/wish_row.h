/* The fields of a wish's outcome, which a found object shares. */
#ifndef GEN_NETHACK_WISH_ROW_H
#define GEN_NETHACK_WISH_ROW_H

#include "gen/nethack/item.h"

enum wish_field {
    FIELD_RESULT,
    FIELD_CLASS,
    FIELD_OBJECT,
    FIELD_QUANTITY,
    FIELD_BEATITUDE,
    FIELD_SPE,
    FIELD_FLAGS,
    FIELD_MONSTER,
    FIELD_NAME,
    FIELD_MARKS, /* one field for each enum mark */
    WISH_FIELD_COUNT = FIELD_MARKS + MARK_COUNT,
};

extern const struct field wish_fields[WISH_FIELD_COUNT];

/* As the field `flags` has them. Those that end in "=" are followed by a number. */
extern const char *const mark_words[MARK_COUNT];

const char *beatitude_name(enum beatitude beatitude);
const char *wish_result_name(enum wish_result result);

void wish_row_fill(const struct world *world, const struct item *item, struct row *row);

/* Fills in the field of each flag from the text of `flags`. */
void wish_row_derive(struct row *row);

/* A found object has the same fields from FIELD_CLASS on. */
#define OBJECT_FIELD_BIT(field) FIELD_BIT((field)-FIELD_CLASS)
void object_row_fill(const struct world *world, const struct item *item, struct row *row);
void object_row_derive(struct row *row);

#endif
