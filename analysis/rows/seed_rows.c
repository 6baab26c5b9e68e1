#include "analysis/rows/seed_rows.h"

#include <stdlib.h>

#include "analysis/rows/rows.h"
#include "base/pipeline.h"
#include "gen/engine/model.h"
#include "table/write/table.h"

enum { BATCH_ROWS = 2048, ROWS_AT_ONCE = 512, ROWS_WORTH_BATCHES = 100000 };
_Static_assert((int)BATCH_ROWS >= (int)TABLE_ROWS_HELD, "the first batch settles the widths");

/* JavaScript and spreadsheets keep 15 digits. */
#define LAST_SCATTERED_SEED ((UINT64_C(1) << 48) - 1)

struct printing {
    const struct seed_rows *request;
    struct output *out;
    struct output layout; /* what the threads copy, while `out` is being written */
    bool as_sentences;
};

struct printed_batch {
    struct output part;
    struct row *rows;
    struct traced_dice trace;
    struct buffer sentence;
    bool failed;
    struct error error;
};

/* Scattered seeds are the outputs of SplitMix64. */
static uint64_t seed_at(const struct seed_rows *request, uint64_t index)
{
    if (!request->scattered)
        return request->first + index;
    uint64_t bits = request->first + (index + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    bits ^= bits >> 31;
    const uint64_t last = request->model->generator->last_seed;
    return bits % ((last < LAST_SCATTERED_SEED ? last : LAST_SCATTERED_SEED) + 1);
}

static void write_row(const struct printing *printing, struct printed_batch *batch,
                      struct output *out, uint64_t seed, const struct row *row)
{
    const struct seed_rows *request = printing->request;
    const struct generator *generator = request->model->generator;
    if (!printing->as_sentences) {
        rows_write(out, generator, seed, row, request->with_draws ? &batch->trace : NULL);
        return;
    }
    buffer_clear(&batch->sentence);
    if (request->scattered)
        buffer_printf(&batch->sentence, "Seed %s: ", seed_text(generator, seed).text);
    generator->describe(row, &batch->sentence);
    output_line(out, &batch->sentence);
}

static bool write_one_by_one(const struct printing *printing, struct printed_batch *batch,
                             struct output *out, uint64_t start, size_t count)
{
    const struct seed_rows *request = printing->request;
    for (size_t at = 0; at < count; at++) {
        const uint64_t seed = seed_at(request, start + at);
        struct row row;
        if (request->with_draws
                ? !model_trace(request->model, seed, &row, &batch->trace, &batch->error)
                : !model_draw(request->model, seed, &row, &batch->error))
            return false;
        write_row(printing, batch, out, seed, &row);
    }
    return true;
}

static bool write_some(const struct printing *printing, struct printed_batch *batch,
                       struct output *out, uint64_t start, size_t count)
{
    const struct seed_rows *request = printing->request;
    if (request->in_batches && !batch->rows)
        batch->rows = malloc(ROWS_AT_ONCE * sizeof *batch->rows);
    /* One by one also finds the row at which a batch fails. */
    if (!batch->rows ||
        !model_draw_many(request->model, request->first + start, count, batch->rows, &batch->error))
        return write_one_by_one(printing, batch, out, start, count);
    for (size_t at = 0; at < count; at++)
        write_row(printing, batch, out, request->first + start + at, &batch->rows[at]);
    return true;
}

static void write_batch(const struct printing *printing, struct printed_batch *batch,
                        struct output *out, uint64_t number)
{
    uint64_t start = number * BATCH_ROWS;
    const uint64_t remaining = printing->request->count - start;
    size_t left = remaining < BATCH_ROWS ? (size_t)remaining : BATCH_ROWS;
    while (left && !batch->failed) {
        const size_t count = left < ROWS_AT_ONCE ? left : ROWS_AT_ONCE;
        batch->failed = !progress_may_go_on(printing->request->progress, &batch->error) ||
                        !write_some(printing, batch, out, start, count);
        start += count;
        left -= count;
    }
}

/* A failure waits in the batch, so that the rows before it are taken. */
static bool make_batch(void *context, uint64_t number, void *slot, struct error *error)
{
    const struct printing *printing = context;
    struct printed_batch *batch = slot;
    (void)error;
    output_start_part(&batch->part, &printing->layout);
    write_batch(printing, batch, &batch->part, number + 1);
    return true;
}

static bool pass_on_failure(const struct printed_batch *batch, struct error *error)
{
    if (batch->failed)
        *error = batch->error;
    return !batch->failed;
}

static bool take_batch(void *context, uint64_t number, void *slot, struct error *error)
{
    const struct printing *printing = context;
    const struct printed_batch *batch = slot;
    (void)number;
    return output_add_part(printing->out, &batch->part, error) && pass_on_failure(batch, error);
}

static void release_batch(void *slot)
{
    struct printed_batch *batch = slot;
    output_free(&batch->part);
    free(batch->rows);
    traced_dice_free(&batch->trace);
    buffer_free(&batch->sentence);
}

static bool write_later_batches(struct printing *printing, struct error *error)
{
    const struct seed_rows *request = printing->request;
    output_start_part(&printing->layout, printing->out);
    const bool ok = pipeline_run(&(struct pipeline){.batches = (request->count - 1) / BATCH_ROWS,
                                                    .threads = request->threads,
                                                    .slot_size = sizeof(struct printed_batch),
                                                    .make = make_batch,
                                                    .take = take_batch,
                                                    .release = release_batch,
                                                    .context = printing},
                                 error);
    output_free(&printing->layout);
    return ok;
}

/* Only lines of text can be made on one thread and written on another. */
static bool write_later_batches_alone(const struct printing *printing, struct printed_batch *batch,
                                      struct error *error)
{
    for (uint64_t number = 1; number <= (printing->request->count - 1) / BATCH_ROWS; number++) {
        write_batch(printing, batch, printing->out, number);
        if (!pass_on_failure(batch, error) || !output_check(printing->out, error))
            return false;
    }
    return true;
}

bool seed_rows_suit_batches(const struct generator *generator, const struct seed_rows *request)
{
    return generator->draw_many && request->count >= ROWS_WORTH_BATCHES && !request->scattered &&
           !request->with_draws;
}

bool seed_rows_write(struct output *out, const struct seed_rows *request, struct error *error)
{
    const struct generator *generator = request->model->generator;
    struct printing printing = {.request = request,
                                .out = out,
                                .as_sentences = out->format == FORMAT_TEXT && generator->describe &&
                                                !request->with_draws};
    if (!printing.as_sentences) {
        table_begin(out, "rows");
        rows_columns(out, generator, request->with_draws);
    }
    struct printed_batch first = {0};
    write_batch(&printing, &first, out, 0);
    bool ok = pass_on_failure(&first, error);
    if (ok && request->count > BATCH_ROWS)
        ok = output_is_lines(out) ? write_later_batches(&printing, error)
                                  : write_later_batches_alone(&printing, &first, error);
    release_batch(&first);
    if (!printing.as_sentences)
        table_end(out);
    output_caution(out, request->model->caveat);
    return ok;
}
