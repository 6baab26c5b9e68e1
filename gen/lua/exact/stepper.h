/* Runs a model along a route, and reports the state or the result that it comes to. */
#ifndef GEN_LUA_EXACT_STEPPER_H
#define GEN_LUA_EXACT_STEPPER_H

#include "gen/lua/exact/chain.h"
#include "gen/lua/exact/state.h"

/* How calls of one of the model's functions have fared as single steps. */
struct routine_record {
    uint32_t solved, reused;
    bool is_inlined; /* its draws are to be steps of its caller's chain */
};

/* A call that the new node could take as one step. */
struct call_found {
    uint32_t frames_outside; /* 0 if there is none */
    uint32_t routine;
    struct buffer key; /* its own state */
};

struct stepper {
    struct instance instance; /* first, as its sandbox is */
    struct map ledger;
    struct loaded_objects loaded;
    struct state_reader reader;
    struct routine_record *routines;
    struct map roll_numbers; /* of a roll's step, by its rule and arguments */
    struct model_step **steps;
    size_t step_count, step_capacity;
    size_t bytes;        /* about how much memory the steps and chains take */
    uint64_t work;       /* about how many microseconds the runs have taken */
    bool has_named_line; /* the error says which line is too much for exact odds */
    bool has_diverged;   /* a call's route did not work for another caller */

    /* Of the last run. */
    struct model_chain *chain;
    struct origin origin;
    size_t next_move;
    uint32_t place;
    struct call_found call;
    struct buffer key;
};

/* The stepper starts as {0}. Free it even if this fails. */
bool stepper_load(struct stepper *stepper, const struct lua_program *program,
                  const struct option_values *options, struct error *error);
void stepper_free(struct stepper *stepper);

/* Follows the chain's route, which ends with the edge `origin`. Sets `place`, adding it to the
 * chain if it is new, and `call`. A call's chain may be found to be no use, and marked as
 * abandoned. */
bool stepper_run(struct stepper *stepper, struct model_chain *chain, struct origin origin,
                 struct error *error);

/* A step with no odds yet, which the stepper owns; NULL if memory ran out. */
struct model_step *stepper_add_step(struct stepper *stepper);

/* The row that an exit of the whole model's chain stands for. Its texts point into the chain. */
void stepper_exit_row(const struct model_chain *chain, uint32_t exit, size_t field_count,
                      struct row *row);

#endif
