#include "gen/lua/model/dice_sites.h"

#include "gen/lua/model/dice_functions.h"

const struct constant *global_at(const struct bytecode *code, size_t position)
{
    const struct instruction step = instruction_decode(code->positions[position].word);
    const struct routine *routine = &code->routines[code->positions[position].routine];
    if (step.op == OP_GETTABUP && step.b == routine->globals)
        return &routine->constants[step.c];
    return step.op == OP_SETTABUP && step.a == routine->globals ? &routine->constants[step.b]
                                                                : NULL;
}

/* Follows a dice function from the instruction that fetches it to its call. */
bool dice_site_next(const struct bytecode *code, struct dice_site *site)
{
    while (++site->position < code->position_count) {
        const struct position *here = &code->positions[site->position];
        const struct instruction step = instruction_decode(here->word);
        const struct constant **held = &site->held[step.a];
        if (step.op == OP_GETTABUP) {
            const struct constant *name = global_at(code, site->position);
            *held = name && dice_function_named(name->text, name->length) ? name : NULL;
        } else if (step.op == OP_GETFIELD) {
            const struct constant *name = &code->routines[here->routine].constants[step.c];
            const struct constant *table = global_at(code, site->position - 1);
            *held =
                table && constant_is(table, "math") && constant_is(name, "random") ? name : NULL;
        } else if (step.op == OP_MOVE || step.op == OP_GETUPVAL || step.op == OP_SELF ||
                   step.op == OP_GETTABLE || step.op == OP_GETI || step.op == OP_CLOSURE) {
            *held = NULL;
        } else if ((step.op == OP_CALL || step.op == OP_TAILCALL) && *held) {
            site->name = *held;
            *held = NULL;
            return true;
        }
    }
    return false;
}
