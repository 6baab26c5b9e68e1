#include "analysis/verify/battery/text_batches.h"

#include <assert.h>
#include <stdlib.h>

#include "analysis/verify/battery/evidence.h"
#include "base/pipeline.h"

enum { BATCH_BYTES = 1 << 15, LOOK_AHEAD = 8 };

struct text_job {
    struct checker *checker;
    const struct held_rows *held;
    size_t *starts; /* of the batches, and the end of the last */
    size_t count, capacity;
};

struct text_batch {
    struct plain_text *texts; /* by row; a chance of 0 leaves the text to the checker */
    size_t count, capacity;
    decision_times *times;
    struct text_reading reading;
};

static bool read_batch(void *context, uint64_t number, void *slot, struct error *error)
{
    const struct text_job *job = context;
    const struct baseline *baseline = job->checker->baseline;
    const struct model *model = baseline->model;
    struct text_batch *batch = slot;
    struct text_reading *reading = &batch->reading;
    free(batch->times);
    batch->times = calloc(baseline->decision_count + 1, sizeof *batch->times);
    if (!batch->times)
        return FAIL_MEMORY(error);
    batch->count = 0;
    struct held_row next;
    for (size_t offset = job->starts[number];
         offset < job->starts[number + 1] && held_rows_next(job->held, &offset, &next);) {
        const char *text = next.row.values[baseline->text_field].text;
        if (!array_reserve(&batch->texts, &batch->capacity, batch->count + 1,
                           sizeof *batch->texts) ||
            !model->generator->text_model->read(model, text, reading))
            return FAIL_MEMORY(error);
        struct plain_text *plain = &batch->texts[batch->count++];
        *plain = (struct plain_text){0};
        if (reading->broken || reading->mended_by || reading->rare_rule ||
            !(reading->probability > 0))
            continue;
        *plain = (struct plain_text){reading->probability, hash_bytes(text, strlen(text))};
        times_add(batch->times, reading->uses, reading->use_count, (double)next.count);
    }
    return true;
}

static bool take_batch(void *context, uint64_t number, void *slot, struct error *error)
{
    const struct text_job *job = context;
    const struct text_batch *batch = slot;
    struct checker *checker = job->checker;
    size_t offset = job->starts[number];
    struct held_row next;
    for (size_t at = 0; at < batch->count && held_rows_next(job->held, &offset, &next); at++) {
        const struct plain_text *plain = &batch->texts[at];
        if (at + LOOK_AHEAD < batch->count)
            repeats_expect(&checker->repeats, plain[LOOK_AHEAD].hash);
        if (!checker_add_read(checker, &next.row, next.count, next.line,
                              plain->chance > 0 ? plain : NULL, error))
            return false;
    }
    for (size_t at = 0; at < checker->baseline->decision_count; at++) {
        checker->times[at][0] += batch->times[at][0];
        checker->times[at][1] += batch->times[at][1];
    }
    return true;
}

static void release_batch(void *slot)
{
    struct text_batch *batch = slot;
    free(batch->texts);
    free(batch->times);
    free(batch->reading.uses);
}

static bool cut_batches(struct text_job *job)
{
    struct held_row next;
    for (size_t offset = 0;; job->count++) {
        if (!array_reserve(&job->starts, &job->capacity, job->count + 1, sizeof offset))
            return false;
        const size_t start = job->starts[job->count] = offset;
        while (offset - start < BATCH_BYTES && held_rows_next(job->held, &offset, &next))
            continue;
        if (offset == start)
            return true;
    }
}

bool text_batches_check(struct checker *checker, const struct held_rows *held, size_t threads,
                        struct error *error)
{
    assert(checker->baseline->text_field >= 0);
    struct text_job job = {.checker = checker, .held = held};
    bool ok = cut_batches(&job) || FAIL_MEMORY(error);
    const struct pipeline pipeline = {.batches = job.count,
                                      .threads = threads,
                                      .slot_size = sizeof(struct text_batch),
                                      .make = read_batch,
                                      .take = take_batch,
                                      .release = release_batch,
                                      .context = &job};
    ok = ok && pipeline_run(&pipeline, error);
    free(job.starts);
    return ok;
}
