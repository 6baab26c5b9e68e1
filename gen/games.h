/* What the games offer: their generators' descriptors, and their dice for Lua. */
#ifndef GEN_GAMES_H
#define GEN_GAMES_H

#include "gen/engine/generator.h"

extern const struct generator crawl_name, nethack_dice, nethack_wish, nethack_object,
    nethack_monster, dnd_character;

extern const struct lua_game crawl_in_lua, nethack_in_lua;

/* The one seed set that any generator has, and so a flag of census. Flags are constant data, which
 * is why these are macros. */
#define SEED_SET_NAME "scroll-labels"
#define SEED_SET_HELP "count the seeds that the game uses for its scrolls' labels"

#endif
