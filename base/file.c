#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_guard.h"

static bool write_and_close(FILE *file, const struct buffer *contents)
{
    if (!file)
        return false;
    const bool written =
        fwrite(buffer_text(contents), 1, contents->length, file) == contents->length;
    return fclose(file) == 0 && written;
}

/* A draft that will replace `old` has its mode before it has any contents. `old` may be NULL. */
static FILE *open_draft(const char *path, const struct stat *old)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor < 0)
        return NULL;
    if (old) {
        mode_t mode = old->st_mode & 0777;
        /* What the old group was allowed must not pass to another group. */
        if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
            fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
            mode &= ~(mode_t)S_IRWXG;
        (void)fchmod(descriptor, mode); /* some file systems have no modes */
    }
    FILE *file = fdopen(descriptor, "wb");
    if (!file)
        close(descriptor);
    return file;
}

static bool add_draft(struct file_batch *batch, const char *path, const struct stat *old,
                      const struct buffer *contents, struct error *error)
{
    struct buffer *names = &batch->names;
    const size_t start = names->length;
    buffer_printf(names, "%s.%ld.tmp%c%s%c", path, (long)getpid(), 0, path, 0);
    if (names->failed) {
        names->length = start;
        return FAIL_MEMORY(error);
    }
    FILE *file = open_draft(names->bytes + start, old);
    /* A draft that could not be made may be someone else's file. */
    if (!file)
        names->length = start;
    return write_and_close(file, contents) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_batch_add(struct file_batch *batch, const char *path, const struct buffer *contents,
                    struct error *error)
{
    if (contents->failed)
        return FAIL_MEMORY(error);
    if (!file_may_write(path, error))
        return false;
    struct stat old;
    if (lstat(path, &old) != 0)
        return add_draft(batch, path, NULL, contents, error);
    if (S_ISREG(old.st_mode))
        return add_draft(batch, path, &old, contents, error);
    /* A link, a pipe or a device must stay what it is, so it is written at once. */
    return write_and_close(fopen(path, "wb"), contents) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

static size_t after_name(const struct file_batch *batch, size_t at)
{
    return at + strlen(batch->names.bytes + at) + 1;
}

bool file_batch_commit(struct file_batch *batch, struct error *error)
{
    for (size_t at = 0; at < batch->names.length; at = after_name(batch, after_name(batch, at))) {
        const char *path = batch->names.bytes + after_name(batch, at);
        if (rename(batch->names.bytes + at, path) != 0)
            return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    buffer_clear(&batch->names);
    return true;
}

void file_batch_free(struct file_batch *batch)
{
    for (size_t at = 0; at < batch->names.length; at = after_name(batch, after_name(batch, at)))
        unlink(batch->names.bytes + at);
    buffer_free(&batch->names);
}

bool file_write(const char *path, const struct buffer *contents, struct error *error)
{
    struct file_batch batch = {0};
    const bool ok =
        file_batch_add(&batch, path, contents, error) && file_batch_commit(&batch, error);
    file_batch_free(&batch);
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

bool folders_make_for(const char *path, struct buffer *made, struct error *error)
{
    char *partial = strdup(path);
    bool ok = partial || FAIL_MEMORY(error);
    for (char *end = partial; ok && *end && (end = strchr(end + 1, '/')) != NULL;) {
        *end = '\0';
        if (mkdir(partial, 0777) == 0)
            buffer_add(made, partial, strlen(partial) + 1);
        else if (errno != EEXIST)
            ok = FAIL(error, "cannot make the folder %s: %s", partial, strerror(errno));
        *end = '/';
    }
    free(partial);
    return ok;
}

void folders_remove(const struct buffer *made)
{
    for (size_t at = made->failed ? 0 : made->length; at-- > 0;)
        if (at == 0 || made->bytes[at - 1] == '\0')
            rmdir(made->bytes + at);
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

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_remove(const char *path)
{
    enum { FOLDERS_OPEN = 4 };
    nftw(path, remove_entry, FOLDERS_OPEN, FTW_DEPTH | FTW_PHYS);
}
