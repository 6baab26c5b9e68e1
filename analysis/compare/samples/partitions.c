#include "analysis/compare/samples/partitions.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_BYTES_PILED = 8 << 20 };

struct pile_chunk {
    uint64_t offset;
    size_t length;
};

struct pile {
    struct buffer held;
    struct pile_chunk *chunks;
    size_t chunk_count, chunk_capacity;
};

static bool fail_for_file(struct error *error)
{
    return FAIL(error, "cannot keep the rows in a temporary file: %s", strerror(errno));
}

static bool write_out(struct piles *piles, struct error *error)
{
    if (!piles->file)
        piles->file = tmpfile();
    if (!piles->file)
        return fail_for_file(error);
    for (struct pile *pile = piles->list; pile < piles->list + piles->count; pile++) {
        const size_t length = pile->held.length;
        if (!length)
            continue;
        if (!array_reserve(&pile->chunks, &pile->chunk_capacity, pile->chunk_count + 1,
                           sizeof *pile->chunks))
            return FAIL_MEMORY(error);
        if (fwrite(pile->held.bytes, 1, length, piles->file) != length)
            return fail_for_file(error);
        pile->chunks[pile->chunk_count++] = (struct pile_chunk){piles->file_size, length};
        piles->file_size += length;
        buffer_free(&pile->held);
    }
    piles->bytes_held = 0;
    return fflush(piles->file) == 0 || fail_for_file(error);
}

bool piles_add(struct piles *piles, size_t pile, struct pile_record record, struct error *error)
{
    if (pile >= piles->count &&
        !array_reserve(&piles->list, &piles->capacity, pile + 1, sizeof *piles->list))
        return FAIL_MEMORY(error);
    while (piles->count <= pile)
        piles->list[piles->count++] = (struct pile){0};
    struct buffer *held = &piles->list[pile].held;
    const uint32_t length = (uint32_t)record.length;
    buffer_add(held, &record.number, sizeof record.number);
    buffer_add(held, &length, sizeof length);
    buffer_add(held, record.cells, length);
    if (held->failed)
        return FAIL_MEMORY(error);
    piles->bytes_held += sizeof record.number + sizeof length + length;
    return piles->bytes_held < MOST_BYTES_PILED || write_out(piles, error);
}

static bool visit_bytes(const char *bytes, size_t count, pile_visitor *visit, void *context,
                        struct error *error)
{
    for (size_t at = 0; at < count;) {
        struct pile_record record;
        uint32_t length;
        memcpy(&record.number, bytes + at, sizeof record.number);
        memcpy(&length, bytes + at + sizeof record.number, sizeof length);
        at += sizeof record.number + sizeof length;
        record.cells = bytes + at;
        record.length = length;
        at += length;
        if (!visit(context, record, error))
            return false;
    }
    return true;
}

bool piles_visit(const struct piles *piles, size_t pile, pile_visitor *visit, void *context,
                 struct error *error)
{
    if (pile >= piles->count)
        return true;
    const struct pile *wanted = &piles->list[pile];
    char *bytes = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (size_t at = 0; ok && at < wanted->chunk_count; at++) {
        const struct pile_chunk chunk = wanted->chunks[at];
        ok = (array_reserve(&bytes, &capacity, chunk.length, 1) || FAIL_MEMORY(error)) &&
             (pread(fileno(piles->file), bytes, chunk.length, (off_t)chunk.offset) ==
                  (ssize_t)chunk.length ||
              fail_for_file(error)) &&
             visit_bytes(bytes, chunk.length, visit, context, error);
    }
    free(bytes);
    return ok && visit_bytes(wanted->held.bytes, wanted->held.length, visit, context, error);
}

void piles_free(struct piles *piles)
{
    for (size_t at = 0; at < piles->count; at++) {
        buffer_free(&piles->list[at].held);
        free(piles->list[at].chunks);
    }
    free(piles->list);
    if (piles->file)
        fclose(piles->file);
    *piles = (struct piles){0};
}
