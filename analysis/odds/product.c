#include "analysis/odds/product.h"

#include "gen/engine/distribution.h"

struct product {
    part_merger *merge;
    outcome_sink *sink;
    void *context;
    struct grouping groupings[MAX_FIELDS];
    struct distribution parts[MAX_FIELDS];
    size_t count;
    struct row row;
};

static bool add_to_last_part(void *context, const struct outcome *outcome, struct error *error)
{
    struct product *product = context;
    const struct grouping *grouping = &product->groupings[product->count - 1];
    struct value values[MAX_FIELDS];
    for (size_t at = 0; at < grouping->count; at++)
        product->row.values[grouping->fields[at]] = outcome->row->values[grouping->fields[at]];
    product->merge(product->context, grouping_fields(grouping), &product->row);
    return distribution_add_probability(&product->parts[product->count - 1],
                                        grouping_pick(grouping, &product->row, values),
                                        outcome->probability, error);
}

static bool combine(struct product *product, size_t part, mpq_srcptr so_far, struct error *error)
{
    if (part == product->count)
        return product->sink(product->context,
                             &(struct outcome){.row = &product->row, .probability = so_far}, error);
    const struct grouping *grouping = &product->groupings[part];
    mpq_t chance;
    mpq_init(chance);
    bool ok = true;
    for (size_t at = 0; ok && at < distribution_size(&product->parts[part]); at++) {
        const struct cell *cell = distribution_at(&product->parts[part], at);
        for (size_t column = 0; column < grouping->count; column++)
            product->row.values[grouping->fields[column]] = cell->values[column];
        mpq_mul(chance, so_far, cell->probability);
        ok = combine(product, part + 1, chance, error);
    }
    mpq_clear(chance);
    return ok;
}

bool product_outcomes(const struct model *model, const struct exact_request *request,
                      part_merger *merge, outcome_sink *sink, void *context, struct error *error)
{
    enum { MOST_COMBINATIONS = 40000000 };
    struct product product = {.merge = merge, .sink = sink, .context = context};
    field_set fields = request->fields;
    double combinations = 1;
    bool ok = true;
    while (ok && fields) {
        const field_set part = generator_first_part(model->generator, fields);
        const size_t index = product.count++;
        product.groupings[index] = grouping_of(part);
        product.parts[index] = distribution_of_width(product.groupings[index].count);
        ok = model_exact(model,
                         &(struct exact_request){.fields = part, .progress = request->progress},
                         add_to_last_part, &product, error);
        combinations *= (double)distribution_size(&product.parts[index]);
        fields &= ~part;
    }
    mpq_t one;
    mpq_init(one);
    mpq_set_ui(one, 1, 1);
    if (ok && combinations > MOST_COMBINATIONS)
        ok = FAIL_AS(error, ERROR_TOO_BIG,
                     "there are too many outcomes for exact odds; ask for fewer fields");
    ok = ok && combine(&product, 0, one, error);
    mpq_clear(one);
    for (size_t at = 0; at < product.count; at++)
        distribution_free(&product.parts[at]);
    return ok;
}
