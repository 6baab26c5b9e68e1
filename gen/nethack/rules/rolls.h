/* NetHack's dice, shared by the nethack-dice and nethack-wish generators. */
#ifndef GEN_NETHACK_RULES_ROLLS_H
#define GEN_NETHACK_RULES_ROLLS_H

#include "gen/engine/generator.h"

/* Indexes of rule->lines. */
enum nethack_edition { NETHACK_3_6, NETHACK_5_0 };

enum { NETHACK_TOP_XL = 30, NETHACK_TOP_LUCK = 13 };

/* Reads --rules into the model's edition and version. */
bool nethack_open_rules(struct model *model, const char *rules, struct error *error);

bool nethack_parse_luck(const char *text, int32_t *luck, struct error *error);
bool nethack_parse_xl(const char *text, int32_t *xl, struct error *error);

/* ISAAC64, keyed as the game keys it; a draw is the remainder of one word. */
void nethack_seed(struct seeded_dice *dice, uint64_t seed);
bool nethack_draw_many(const struct model *model, uint64_t seed, size_t count, struct row *rows,
                       struct error *error);

/* The largest value that rne gives at an experience level. */
static inline int32_t nethack_rne_cap(int32_t xl)
{
    return xl < 15 ? 5 : xl / 3;
}

/* rne(odds): 1, and one more for each 1-in-`odds` success in a row, up to the cap. */
static inline int32_t nethack_rne(struct dice *dice, const struct rule *rule, uint32_t odds,
                                  int32_t xl)
{
    const int32_t cap = nethack_rne_cap(xl);
    int32_t value = 1;
    while (value < cap && dice_under(dice, rule, odds, 1))
        value++;
    return value;
}

/* rnz(scale): `scale` times or over a factor. `rules` holds the three rules, in this order. */
enum { RNZ_FRACTION, RNZ_MULTIPLE, RNZ_DIRECTION, RNZ_RULES };
int64_t nethack_rnz(struct dice *dice, const struct rule rules[RNZ_RULES], int64_t scale,
                    int32_t xl);

/* The factor is from 1 to 2, in steps of 1 / RNZ_UNIT, times an rne(RNZ_ODDS). */
enum { RNZ_UNIT = 1000, RNZ_ODDS = 4 };
int64_t nethack_rnz_value(int64_t scale, uint32_t fraction, int64_t multiple, bool shrinks);

/* rnl(bound) is an even draw that Luck pulls down, except 1 time in RNL_ODDS + the pull. */
enum { RNL_ODDS = 37 };

/* The size of that pull: in a range of 15 or less, a third of Luck's, rounded. */
uint32_t nethack_rnl_pull(uint32_t bound, int32_t luck);

/* An even draw less a pull of either sign, kept within its range. */
int64_t nethack_rnl_value(uint32_t bound, int64_t even, int64_t pull);

int64_t nethack_rnl(struct dice *dice, const struct rule *even_rule, const struct rule *luck_rule,
                    uint32_t bound, int32_t luck);

#endif
