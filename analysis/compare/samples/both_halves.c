#include "analysis/compare/samples/both_halves.h"

#include "base/parallel.h"

enum { HALVES = 2 };

struct halves {
    half_job *work;
    void *context;
    bool ok[HALVES];
    struct error errors[HALVES];
};

static void run_half(void *shared, size_t half)
{
    struct halves *halves = shared;
    halves->ok[half] = halves->work(halves->context, half, &halves->errors[half]);
}

bool run_both_halves(half_job *work, void *context, struct error *error)
{
    struct halves halves = {.work = work, .context = context};
    parallel_run(HALVES, run_half, &halves);
    if (halves.ok[0] && halves.ok[1])
        return true;
    *error = halves.errors[halves.ok[0] ? 1 : 0];
    return false;
}
