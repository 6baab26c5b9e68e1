/* Every place where the making of a found object draws. */
#ifndef GEN_NETHACK_FOUND_OBJECT_RULES_H
#define GEN_NETHACK_FOUND_OBJECT_RULES_H

#include "gen/nethack/rules/wish_rules.h"

/* The rules that no wish has. Those that wishes share come after them. */
enum object_rule {
    OBJECT_RULE_CLASS,
    OBJECT_RULE_WEAPON_ARTIFACT,
    OBJECT_RULE_ARMOR_ARTIFACT,
    OBJECT_RULE_ARTIFACT_PICK,
#define MAKING_RULE(id, ...) OBJECT_RULE_##id,
#include "gen/nethack/rules/making_rules.def"
#undef MAKING_RULE
    OBJECT_RULE_COUNT,
};

/* Those that name no file are in mkobj.c. */
extern const struct rule object_rules[OBJECT_RULE_COUNT];

#endif
