#include "cli/tables_file.h"

bool tables_file_load(const struct generator *generator, size_t option, const char *path,
                      struct buffer *lines, struct error *error)
{
    (void)option, (void)lines;
    return FAIL(error, "%s cannot load %s yet", generator->name, path);
}
