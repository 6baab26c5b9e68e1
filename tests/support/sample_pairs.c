#include "tests/support/sample_pairs.h"

#include <math.h>

#include "analysis/compare/samples/two_samples.h"
#include "analysis/stats/stats.h"
#include "gen/engine/fair_dice.h"
#include "tests/support/support.h"

enum { LEAST_PAIR_ROWS = 750 };

static void draw_side(struct row_sample *sample, const struct model *model, struct fair_dice *fair,
                      uint64_t rows)
{
    struct buffer cells = {0};
    struct error error;
    for (uint64_t at = 0; at < rows; at++) {
        struct row row;
        struct phrase room;
        REQUIRE(model_roll(model, &fair->dice, &row, &error));
        buffer_clear(&cells);
        for (size_t field = 0; field < model->generator->field_count; field++) {
            buffer_add_text(&cells, value_text(row.values[field], &room));
            buffer_add_char(&cells, '\0');
        }
        REQUIRE(row_sample_add(sample, "", (struct partition_record){1, cells.bytes, cells.length},
                               &error));
    }
    buffer_free(&cells);
}

double fair_pair_least_p(uint64_t trial, uint64_t most_rows)
{
    static const char *const specifications[] = {
        "crawl-name",
        "crawl-name|kind=scroll",
        "dnd-character",
        "nethack-wish|wish=+3 long sword",
        "nethack-wish|wish=3 tins|rules=3.6",
        "nethack-wish|wish=armor",
        "nethack-dice|roll=rnz(350)",
        "nethack-dice|roll=rne(3)|xl=30",
        "nethack-dice|roll=rn2(2)",
        "nethack-dice|roll=rn2(1000000)",
    };
    static struct model *models[COUNT_OF(specifications)];
    const size_t which = trial % COUNT_OF(specifications);
    if (!models[which])
        models[which] = open_model(specifications[which]);
    const struct generator *generator = models[which]->generator;
    const char *columns[MAX_FIELDS];
    for (size_t at = 0; at < generator->field_count; at++)
        columns[at] = generator->fields[at].name;
    struct two_samples samples = {.sides = {{.name = "a"}, {.name = "b"}},
                                  .columns = columns,
                                  .column_count = generator->field_count,
                                  .alpha = DEFAULT_ALPHA};
    struct fair_dice fair = fair_dice_seeded(trial);
    for (size_t side = 0; side < SIDES; side++) {
        const double share = pcg32_next(&fair.pcg) / 0x1p32;
        draw_side(&samples.sides[side], models[which], &fair,
                  (uint64_t)(LEAST_PAIR_ROWS * pow((double)most_rows / LEAST_PAIR_ROWS, share)));
    }
    struct findings findings = {0};
    struct error error;
    REQUIRE(two_samples_test(&samples, &findings, &error));
    double least_p = 1;
    for (size_t at = 0; at < findings.count; at++)
        least_p = fmin(least_p, findings.list[at].p);
    findings_free(&findings);
    two_samples_free(&samples);
    return least_p;
}
