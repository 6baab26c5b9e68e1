/* Memory for libraries that cannot report running out of it, as GMP and yajl cannot. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <yajl/yajl_common.h>

/* `stop` must not return, and any thread may call it. This also routes GMP's memory through here.
 * Until it is called, running out aborts. */
void memory_on_exhaustion(void (*stop)(void));

/* Like realloc, but it never returns NULL. */
void *memory_resize_or_stop(void *block, size_t size);

extern const yajl_alloc_funcs memory_for_yajl;

#endif
