/* Whole files. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buffer.h"

/* Replaces a plain file in one step, so that a failure leaves the old one, and keeps its mode.
 * It refuses an input of the command or a store: see file_guard.h. */
bool file_write(const char *path, const struct buffer *contents, struct error *error);

/* Several files that are replaced together. Each is first written in full beside its place, so that
 * a full disk changes none. Starts as {0}. */
struct file_batch {
    struct buffer names; /* of each draft and then its file, each ending in a zero */
};

bool file_batch_add(struct file_batch *batch, const char *path, const struct buffer *contents,
                    struct error *error);
bool file_batch_commit(struct file_batch *batch, struct error *error);

/* Removes the drafts that are left. */
void file_batch_free(struct file_batch *batch);

bool file_read(const char *path, struct buffer *contents, struct error *error);

/* Makes the folders on the way to a file. `made` gets the new ones, each ending in a zero. */
bool folders_make_for(const char *path, struct buffer *made, struct error *error);

/* Takes them away again, if they are empty. */
void folders_remove(const struct buffer *made);

/* Makes an empty folder for temporary files, and puts its name in `path`. */
bool scratch_make(struct buffer *path, struct error *error);

/* Removes it, with all that is in it. */
void scratch_remove(const char *path);

#endif
