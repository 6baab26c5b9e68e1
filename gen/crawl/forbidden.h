/* Says why the game cannot make a name. */
#ifndef GEN_CRAWL_FORBIDDEN_H
#define GEN_CRAWL_FORBIDDEN_H

#include "gen/crawl/rules.h"

/* `name` has probability 0, and is in lower case if it is all letters and spaces. */
const struct rule *crawl_forbidding_rule(const struct crawl *crawl, const char *name,
                                         struct phrase *why);

#endif
