#include "cli/wish_builder.h"

#include <string.h>

const struct flag wish_flags[] = {
    {"rule-table", NULL, "list the rules of both versions, with their source lines"},
    {"object", "NAME", "build a wish for this: 'speed boots', 'tin of newt meat'"},
    {"count", "N", "how many"},
    {"beatitude", "B", "blessed, uncursed or cursed"},
    {"enchantment", "N", "the +N or -N"},
    {"charges", "N", "the charges of a wand or tool"},
    {"recharges", "N", "with --charges: how often a wand was recharged, 0 to 7"},
    {"erodeproof", NULL, "rustproof, fireproof and the like"},
    {"eroded", "N", "the degree of rust or burns, 1 to 3"},
    {"eroded2", "N", "the degree of corrosion or rot, 1 to 3"},
    {"greased", NULL, "greased"},
    {"poisoned", NULL, "poisoned"},
    {"diluted", NULL, "diluted"},
    {"lit", NULL, "burning"},
    {"partly-eaten", NULL, "partly eaten"},
    {"historic", NULL, "a historic statue"},
    {"empty", NULL, "an empty container or tin"},
    {"lock", "STATE", "locked, unlocked or broken"},
    {"trap", "STATE", "trapped or untrapped"},
    {"named", "NAME", "the object's own name"},
    {0},
};

const char *wish_builder_flag(const struct call *call)
{
    for (const struct flag *flag = wish_flags + 1; flag->name; flag++)
        if (flag_text(call, flag->name))
            return flag->name;
    return NULL;
}

static bool read_wants(struct call *call, struct request *request)
{
    static const struct {
        const char *flag;
        uint32_t wants[3];
        const char *choices[4]; /* none for a switch */
    } table[] = {
        {"beatitude",
         {WANT_BLESSED, WANT_UNCURSED, WANT_CURSED},
         {"blessed", "uncursed", "cursed"}},
        {"lock", {WANT_LOCKED, WANT_UNLOCKED, WANT_BROKEN}, {"locked", "unlocked", "broken"}},
        {"trap", {WANT_TRAPPED, WANT_UNTRAPPED}, {"trapped", "untrapped"}},
        {"erodeproof", .wants = {WANT_ERODEPROOF}},
        {"greased", .wants = {WANT_GREASED}},
        {"poisoned", .wants = {WANT_POISONED}},
        {"diluted", .wants = {WANT_DILUTED}},
        {"lit", .wants = {WANT_LIT}},
        {"partly-eaten", .wants = {WANT_PARTLY_EATEN}},
        {"historic", .wants = {WANT_HISTORIC}},
        {"empty", .wants = {WANT_EMPTY}},
    };
    for (size_t at = 0; at < COUNT_OF(table); at++) {
        const char *value = flag_text(call, table[at].flag);
        size_t choice = 0;
        if (value && table[at].choices[0] &&
            !parse_choice(value, table[at].flag, table[at].choices, &choice, &call->error))
            return false;
        request->wants |= value ? table[at].wants[choice] : 0;
    }
    return true;
}

static bool read_amount(struct call *call, struct request *request)
{
    enum { LARGEST = 127 };
    const char *enchantment = flag_text(call, "enchantment");
    const char *charges = flag_text(call, "charges");
    uint64_t recharges = 0;
    request->with_recharges = flag_text(call, "recharges") != NULL;
    if (enchantment && charges)
        return FAIL(&call->error, "the game keeps one number: give --enchantment or --charges");
    if (request->with_recharges && !charges)
        return FAIL(&call->error, "--recharges needs --charges");
    if (!enchantment && !charges)
        return true;
    if (!flag_count(call, "recharges", 0, 7, &recharges) ||
        !parse_signed(charges ? charges : enchantment, charges ? "--charges" : "--enchantment",
                      charges ? 0 : -LARGEST, LARGEST, &request->typed, &call->error))
        return false;
    request->sign = request->typed < 0 ? -1 : 1;
    request->as_charges = charges != NULL;
    request->typed_recharges = (int32_t)recharges;
    return true;
}

static bool read_name(struct call *call, struct request *request)
{
    const char *name = flag_text(call, "named");
    if (!name)
        return true;
    if (!*name || strlen(name) > NAME_LIMIT)
        return FAIL(&call->error, "--named takes 1 to %d bytes", NAME_LIMIT);
    words_put(request->name, name);
    request->named = true;
    return true;
}

bool wish_builder_read(struct call *call, struct request *request)
{
    uint64_t count = 0;
    uint64_t eroded = 0;
    uint64_t eroded2 = 0;
    if (!flag_count(call, "count", 1, INT32_MAX, &count) ||
        !flag_count(call, "eroded", 0, 3, &eroded) || !flag_count(call, "eroded2", 0, 3, &eroded2))
        return false;
    *request = (struct request){.count = (int32_t)count,
                                .counted = count > 1,
                                .eroded = (uint32_t)eroded,
                                .eroded2 = (uint32_t)eroded2};
    return read_wants(call, request) && read_amount(call, request) && read_name(call, request);
}
