#include "gen/lua/model/dice_sites.h"

/* Follows a dice function from the instruction that fetches it to its call. */
bool dice_site_next(const struct lua_program *program, struct dice_site *site)
{
    const struct bytecode *code = &program->code;
    while (++site->position < code->model_positions) {
        const struct position *here = &code->positions[site->position];
        const struct instruction step = instruction_decode(here->word);
        const struct dice_function **held = &site->held[step.a];
        if (step.op == OP_GETTABUP) {
            const struct constant *name = global_at(code, site->position);
            *held = name ? dice_function_named(program->games, name) : NULL;
        } else if (step.op == OP_GETFIELD) {
            const struct constant *name = &code->routines[here->routine].constants[step.c];
            const struct constant *table = global_at(code, site->position - 1);
            *held = table && constant_is(table, "math") && constant_is(name, "random")
                        ? &math_random_function
                        : NULL;
        } else if (step.op == OP_MOVE || step.op == OP_GETUPVAL || step.op == OP_SELF ||
                   step.op == OP_GETTABLE || step.op == OP_GETI || step.op == OP_CLOSURE) {
            *held = NULL;
        } else if ((step.op == OP_CALL || step.op == OP_TAILCALL) && *held) {
            site->function = *held;
            *held = NULL;
            return true;
        }
    }
    return false;
}
