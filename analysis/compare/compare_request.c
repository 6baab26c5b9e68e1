#include "analysis/compare/compare_request.h"

#include "gen/registry.h"

const struct generator *compare_generator_at(const struct compare_request *request, size_t index)
{
    if (request->generator || !request->candidates)
        return index ? NULL : request->generator;
    struct error ignored;
    return request->candidates[index] ? registry_find(request->candidates[index], &ignored) : NULL;
}
