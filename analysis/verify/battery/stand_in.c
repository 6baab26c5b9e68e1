#include "analysis/verify/battery/stand_in.h"

#include <stdlib.h>

#include "analysis/compare/samples/cell_form.h"
#include "analysis/compare/samples/two_samples.h"
#include "gen/engine/fair_dice.h"

/* Beyond a few times the port's rows, more of the model's add little. */
enum { DRAWN_A_PORT_ROW = 3, LEAST_DRAWN = 10000, MOST_DRAWN = 1000000 };
enum { MODEL_SIDE, PORT_SIDE };
#define STAND_IN_SEED UINT64_C(0x7374616e642d696e)

struct stand_in {
    const struct model *model;
    field_set fields;
    struct error why;
    const char *columns[MAX_FIELDS];
    struct two_samples samples;
    struct buffer cells;
};

struct stand_in *stand_in_new(const struct model *model, field_set fields, const struct error *why,
                              const struct progress *progress)
{
    struct stand_in *stand_in = calloc(1, sizeof *stand_in);
    if (!stand_in)
        return NULL;
    *stand_in =
        (struct stand_in){.model = model,
                          .fields = fields,
                          .why = *why,
                          .samples = {.sides = {{.name = "the model"}, {.name = "the port"}},
                                      .columns = stand_in->columns,
                                      .progress = progress}};
    for (size_t field = 0; field < model->generator->field_count; field++)
        if (fields & FIELD_BIT(field))
            stand_in->columns[stand_in->samples.column_count++] =
                model->generator->fields[field].name;
    return stand_in;
}

void stand_in_free(struct stand_in *stand_in)
{
    if (!stand_in)
        return;
    two_samples_free(&stand_in->samples);
    buffer_free(&stand_in->cells);
    free(stand_in);
}

static bool add_row(struct stand_in *stand_in, size_t side, const struct row *row, uint64_t count,
                    struct error *error)
{
    struct buffer *cells = &stand_in->cells;
    struct phrase room;
    buffer_clear(cells);
    for (size_t field = 0; field < stand_in->model->generator->field_count; field++)
        if (stand_in->fields & FIELD_BIT(field))
            cell_form_add(cells, value_text(row->values[field], &room));
    if (cells->failed)
        return FAIL_MEMORY(error);
    return row_sample_add(&stand_in->samples.sides[side], "",
                          (struct partition_record){count, cells->bytes, cells->length}, error);
}

bool stand_in_add(struct stand_in *stand_in, const struct row *row, uint64_t count,
                  struct error *error)
{
    return add_row(stand_in, PORT_SIDE, row, count, error);
}

bool stand_in_test(struct stand_in *stand_in, double alpha, struct findings *findings,
                   struct error *error)
{
    uint64_t wanted = DRAWN_A_PORT_ROW * stand_in->samples.sides[PORT_SIDE].rows;
    wanted = wanted < LEAST_DRAWN ? LEAST_DRAWN : wanted;
    wanted = wanted > MOST_DRAWN ? MOST_DRAWN : wanted;
    struct fair_dice fair = fair_dice_seeded(STAND_IN_SEED);
    for (uint64_t drawn = 0; drawn < wanted; drawn++) {
        struct row row;
        if (!progress_may_go_on(stand_in->samples.progress, error) ||
            !model_roll(stand_in->model, &fair.dice, &row, error) ||
            !add_row(stand_in, MODEL_SIDE, &row, 1, error))
            return false;
    }
    findings_say(findings, CHECK_FIT, NOTED,
                 "the port was compared with %s samples of the model, so no rule is named and an "
                 "impossible output may go unseen. Exact odds are out of reach: %s",
                 with_commas(wanted).text, stand_in->why.message);
    stand_in->samples.alpha = alpha;
    return two_samples_test(&stand_in->samples, findings, error);
}
