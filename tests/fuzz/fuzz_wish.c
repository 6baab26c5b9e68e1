/* A libFuzzer target for the wish parser; docs/wishes.md has the command. */
#include <stdlib.h>

#include "tests/fuzz/wish_target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *fault = wish_target(bytes, size);
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        abort();
    }
    return 0;
}
