/* A libFuzzer target for Lua models; docs/architecture.md has the command. */
#include <stdlib.h>
#include <string.h>

#include "gen/engine/model.h"
#include "gen/registry.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool add_up(void *total, const struct outcome *outcome, struct error *error)
{
    (void)error;
    mpq_add(total, total, outcome->probability);
    return true;
}

/* A model that draws without an error must have odds that add up to 1, or be refused. */
static void exercise(const struct model *model)
{
    struct error error;
    struct row row;
    for (uint64_t seed = 0; seed < 3; seed++)
        if (!model_draw(model, seed, &row, &error))
            return;
    struct remainder all = {.is_for_time = false};
    mpq_ptr total = all.chance;
    mpq_init(total);
    const struct exact_request request = {.fields = 1, .wants_decisions = true, .remainder = &all};
    if (model_exact(model, &request, add_up, total, &error) && mpq_cmp_ui(total, 1, 1) != 0)
        abort();
    mpq_clear(total);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup((const char *)bytes, size);
    struct error error;
    struct generator *generator = text ? lua_snippet.load(SNIPPET_NAME, text, &error) : NULL;
    struct model *model = generator ? model_open(generator, &(struct settings){{0}}, &error) : NULL;
    if (model)
        exercise(model);
    model_close(model);
    lua_snippet.unload(generator);
    free(text);
    return 0;
}
