#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_directly(const char *path, const char *mode, const struct buffer *contents)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    const bool written =
        fwrite(buffer_text(contents), 1, contents->length, file) == contents->length;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, const struct buffer *contents, struct error *error)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.%ld.tmp", path, (long)getpid());
    bool ok = (!contents->failed && !draft.failed) || FAIL_MEMORY(error);
    struct stat status;
    const bool special = lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
    if (ok && !(special ? write_directly(path, "wb", contents)
                        : write_directly(draft.bytes, "wbx", contents) &&
                              rename(draft.bytes, path) == 0)) {
        ok = FAIL(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft.bytes);
    }
    buffer_free(&draft);
    return ok;
}

bool file_read(const char *path, struct buffer *contents, struct error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) != 0;)
        buffer_add(contents, block, got);
    const bool ok = !ferror(file) || FAIL(error, "cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return ok && (!contents->failed || FAIL_MEMORY(error));
}

bool folder_make(const char *path, struct error *error)
{
    char *partial = strdup(path);
    bool ok = partial || FAIL_MEMORY(error);
    for (size_t at = 1; ok && path[at - 1]; at++) {
        if (path[at] && path[at] != '/')
            continue;
        partial[at] = '\0';
        ok = mkdir(partial, 0777) == 0 || errno == EEXIST ||
             FAIL(error, "cannot make the folder %s: %s", partial, strerror(errno));
        partial[at] = path[at];
    }
    free(partial);
    return ok;
}

bool scratch_make(struct buffer *path, struct error *error)
{
    const char *parent = getenv("TMPDIR");
    buffer_printf(path, "%s/rollcheck-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    if (path->failed)
        return FAIL_MEMORY(error);
    return mkdtemp(path->bytes) ||
           FAIL(error, "cannot make the folder %s: %s", path->bytes, strerror(errno));
}

void scratch_remove(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}
