#include "report/page_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/file_guard.h"

enum { LONGEST_NAME = 200 };

bool page_picture_name_check(const char *name, struct error *error)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (*name == '/' || *name == '.' || strstr(name, "/.") || strstr(name, "//"))
        return FAIL(error,
                    "a picture goes in the page's folder or below it, so no part of '%.80s' may "
                    "start with / or a dot",
                    name);
    return (!name[strspn(name, allowed)] && strlen(name) <= LONGEST_NAME) ||
           FAIL(error, "a picture's name has up to %d of a-z, A-Z, 0-9 and _-+./, unlike '%.80s'",
                LONGEST_NAME, name);
}

/* Looks at each part of `path` from `start` on. */
static bool check_way(char *path, size_t start, struct error *error)
{
    for (char *end = path + start;; end++) {
        end += strcspn(end, "/");
        const char ending = *end;
        struct stat part;
        *end = '\0';
        const bool exists = lstat(path, &part) == 0;
        bool ok = true;
        if (exists && S_ISLNK(part.st_mode))
            ok = FAIL(error, "%s is a symbolic link, and a page is not written through one", path);
        else if (exists && !(ending ? S_ISDIR(part.st_mode) : S_ISREG(part.st_mode)))
            ok = FAIL(error, "%s is not a %s", path, ending ? "folder" : "plain file");
        *end = ending;
        if (!ok || !ending)
            return ok;
    }
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A wiki knows a picture by the last part of its name, and some disks ignore letter case. */
static bool check_unique(const struct page_files *files, const char *path, struct error *error)
{
    for (size_t at = 0; at < files->count; at++) {
        const char *other = buffer_text(&files->list[at].path);
        const size_t shorter = strlen(other) < strlen(path) ? strlen(other) : strlen(path);
        const bool nested = strncasecmp(other, path, shorter) == 0 &&
                            (other[shorter] == '/' || path[shorter] == '/');
        if (nested || strcasecmp(last_part(other), last_part(path)) == 0)
            return FAIL(error, "this page has a file named %s already", last_part(other));
    }
    return true;
}

bool page_files_add(struct page_files *files, const char *name, const struct buffer *contents,
                    struct error *error)
{
    struct page_file file = {0};
    if (strcmp(files->folder, ".") != 0)
        buffer_printf(&file.path, "%s/", files->folder);
    const size_t start = file.path.length;
    buffer_add_text(&file.path, name);
    buffer_add(&file.contents, contents->bytes, contents->length);
    const bool has_room =
        !file.path.failed && !file.contents.failed && !contents->failed &&
        array_reserve(&files->list, &files->capacity, files->count + 1, sizeof file);
    if ((has_room || FAIL_MEMORY(error)) && check_unique(files, file.path.bytes, error) &&
        (files->follows_links || check_way(file.path.bytes, start, error)) &&
        file_may_write(file.path.bytes, error)) {
        files->list[files->count++] = file;
        return true;
    }
    buffer_free(&file.path);
    buffer_free(&file.contents);
    return false;
}

enum file_state { FILE_CURRENT, FILE_MISSING, FILE_DIFFERS };

static bool look_at(const struct page_file *file, enum file_state *state, struct error *error)
{
    struct stat old;
    if (stat(file->path.bytes, &old) != 0) {
        *state = FILE_MISSING;
        return errno == ENOENT || errno == ENOTDIR ||
               FAIL(error, "cannot read %s: %s", file->path.bytes, strerror(errno));
    }
    *state = FILE_DIFFERS;
    if (!S_ISREG(old.st_mode) || (uint64_t)old.st_size != file->contents.length)
        return true;
    struct buffer bytes = {0};
    const bool ok = file_read(file->path.bytes, &bytes, error);
    if (ok && bytes.length == file->contents.length &&
        memcmp(buffer_text(&bytes), buffer_text(&file->contents), bytes.length) == 0)
        *state = FILE_CURRENT;
    buffer_free(&bytes);
    return ok;
}

bool page_files_compare(const struct page_files *files, struct buffer *stale, struct error *error)
{
    for (const struct page_file *file = files->list; file < files->list + files->count; file++) {
        enum file_state state;
        if (!look_at(file, &state, error))
            return false;
        if (state != FILE_CURRENT)
            buffer_printf(stale, "%s is %s.\n", file->path.bytes,
                          state == FILE_MISSING ? "missing" : "out of date");
    }
    return !stale->failed || FAIL_MEMORY(error);
}

bool page_files_save(const struct page_files *files, struct error *error)
{
    struct file_batch batch = {0};
    struct buffer made = {0};
    bool ok = true;
    for (size_t at = 0; ok && at < files->count; at++) {
        const struct page_file *file = &files->list[at];
        enum file_state state;
        ok = look_at(file, &state, error) &&
             (state == FILE_CURRENT ||
              (folders_make_for(file->path.bytes, &made, error) &&
               file_batch_add(&batch, file->path.bytes, &file->contents, error)));
    }
    ok = ok && file_batch_commit(&batch, error);
    file_batch_free(&batch);
    if (!ok)
        folders_remove(&made);
    buffer_free(&made);
    return ok;
}

void page_files_free(struct page_files *files)
{
    for (size_t at = 0; at < files->count; at++) {
        buffer_free(&files->list[at].path);
        buffer_free(&files->list[at].contents);
    }
    free(files->list);
}
