#include "base/memory.h"

#include <stdlib.h>

#include <gmp.h>

static void (*stop_program)(void) = abort;

void *memory_resize_or_stop(void *block, size_t size)
{
    void *resized = realloc(block, size ? size : 1);
    if (!resized)
        stop_program();
    return resized;
}

static void *allocate_for_gmp(size_t size)
{
    return memory_resize_or_stop(NULL, size);
}

static void *resize_for_gmp(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    return memory_resize_or_stop(block, size);
}

void memory_on_exhaustion(void (*stop)(void))
{
    stop_program = stop;
    mp_set_memory_functions(allocate_for_gmp, resize_for_gmp, NULL);
}

static void *resize(void *context, void *block, size_t size)
{
    (void)context;
    return memory_resize_or_stop(block, size);
}

static void *allocate(void *context, size_t size)
{
    return resize(context, NULL, size);
}

static void release(void *context, void *block)
{
    (void)context;
    free(block);
}

const yajl_alloc_funcs memory_for_yajl = {.malloc = allocate, .realloc = resize, .free = release};
