/* Turns what a model's draw function returned into a row. */
#ifndef GEN_LUA_MODEL_RESULT_H
#define GEN_LUA_MODEL_RESULT_H

#include "gen/lua/model/instance.h"

/* For `take_result`. A result that breaks the contract ends the run with an error. */
void result_read(struct instance *instance, struct row *row);

#endif
