/* The table of generators. A new game is one folder and one row here. */
#include "gen/games.h"

const struct generator *const generators[] = {&crawl_name, &nethack_dice, &nethack_wish,
                                              &dnd_character, NULL};
