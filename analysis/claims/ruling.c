#include "analysis/claims/ruling.h"

const char *const measure_names[MEASURES] = {[CHANCE] = "where",
                                             [MEAN] = "mean",
                                             [RANGE] = "range",
                                             [DISTRIBUTION] = "distribution",
                                             [DISTINCT] = "distinct"};

const char *const claim_method_names[CLAIM_METHODS] = {
    [EXACT_METHOD] = "exact", [ROUNDED_METHOD] = "approximate", [SAMPLED_METHOD] = "sampled"};

void ruling_free(struct ruling *ruling)
{
    buffer_free(&ruling->fraction);
    buffer_free(&ruling->opening);
    buffer_free(&ruling->truth);
    buffer_free(&ruling->remark);
    warnings_free(&ruling->warnings);
}
