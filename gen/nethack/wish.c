/* The nethack-wish generator. */
#include "gen/games.h"

static bool open_wish(struct model *model, struct error *error)
{
    return FAIL(error, "%s has no model yet", model->generator->name);
}

const struct generator nethack_wish = {
    .name = "nethack-wish", .about = "what a NetHack wish gives", .open = open_wish};
