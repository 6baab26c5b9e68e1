#include "analysis/compare/samples/value_view.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { BYTE_VALUES = 256, REMAINDERS = 16, FLOAT_BITS = 31, ROOMY_BITS = 18, FRUGAL_BITS = 15 };

bool value_view_open(struct value_view *view, enum view_kind kind, double least, bool frugal,
                     struct error *error)
{
    size_t size = BYTE_VALUES;
    if (kind == VIEW_HASH || kind == VIEW_SIZE)
        size = (size_t)1 << (frugal ? FRUGAL_BITS : ROOMY_BITS);
    else if (kind == VIEW_LETTER_PAIR)
        size = (size_t)BYTE_VALUES * BYTE_VALUES;
    *view = (struct value_view){kind, least, size, calloc(size, sizeof *view->counts)};
    return view->counts || FAIL_MEMORY(error);
}

void value_view_close(struct value_view *view)
{
    free(view->counts);
    view->counts = NULL;
}

/* The bits of a float that is not negative rise with it, so its top bits round it down. */
static uint32_t float_step(const struct value_view *view)
{
    return (uint32_t)((UINT64_C(1) << FLOAT_BITS) / view->size);
}

static size_t place_by_size(const struct value_view *view, double number)
{
    const float distance = (float)fmin(fabs(number - view->least), FLT_MAX);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits / float_step(view);
}

static double size_at(const struct value_view *view, size_t place)
{
    const uint32_t bits = (uint32_t)place * float_step(view);
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return view->least + distance;
}

/* In the views of numbers, it takes what is no number. No finite float has its bits. */
static size_t odd_place(const struct value_view *view)
{
    return view->size - 1;
}

size_t value_view_place(const struct value_view *view, const struct viewed_value *value)
{
    const unsigned char *bytes = (const unsigned char *)value->bytes;
    const size_t length = value->length;
    const double number = value->number;
    switch (view->kind) {
    case VIEW_SIZE:
        return isnan(number) ? odd_place(view) : place_by_size(view, number);
    case VIEW_REMAINDER:
        if (!(fabs(number) < 0x1p53) || number != floor(number))
            return odd_place(view);
        return (uint64_t)(int64_t)number % REMAINDERS;
    case VIEW_LENGTH:
        return length < BYTE_VALUES ? length : BYTE_VALUES - 1;
    case VIEW_FIRST_LETTER:
        return length ? bytes[0] : 0;
    case VIEW_LAST_LETTER:
        return length ? bytes[length - 1] : 0;
    case VIEW_LETTER_PAIR:
        if (length < 2)
            return 0;
        bytes += (uint32_t)(value->hash >> 32) % (uint32_t)(length - 1);
        return (size_t)bytes[0] * BYTE_VALUES + bytes[1];
    default:
        return value->hash & (view->size - 1);
    }
}

static double number_at(const struct value_view *view, size_t place)
{
    if (view->kind == VIEW_LENGTH)
        return (double)place;
    return view->kind == VIEW_SIZE && place != odd_place(view) ? size_at(view, place) : NAN;
}

struct gap_cell *value_view_cells(const struct value_view *view, size_t *count, struct error *error)
{
    struct gap_cell *cells = malloc(view->size * sizeof *cells);
    if (!cells) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *count = 0;
    for (uint32_t place = 0; place < view->size; place++) {
        const uint64_t *counts = view->counts[place];
        if (counts[0] || counts[1])
            cells[(*count)++] =
                (struct gap_cell){{counts[0], counts[1]}, number_at(view, place), place, place};
    }
    return cells;
}

static struct phrase letter_of(uint32_t byte)
{
    return phrase_of(byte >= ' ' && byte < 0x7f ? "%c" : "\\x%02x", (int)byte);
}

void value_view_name(const void *context, uint32_t place, struct buffer *name)
{
    const struct value_view *view = context;
    const enum view_kind kind = view->kind;
    assert(kind != VIEW_HASH);
    if (kind == VIEW_LENGTH)
        buffer_printf(name, "a length of %u", place);
    else if ((kind == VIEW_SIZE || kind == VIEW_REMAINDER) && place == odd_place(view))
        buffer_printf(name, "a value that is no %snumber", kind == VIEW_SIZE ? "" : "whole ");
    else if (kind == VIEW_SIZE)
        buffer_printf(name, "about %.8g", size_at(view, place));
    else if (kind == VIEW_REMAINDER)
        buffer_printf(name, "a multiple of %d plus %u", REMAINDERS, place);
    else if (!place)
        buffer_add_text(name, kind == VIEW_LETTER_PAIR ? "a text of under two letters" : "(empty)");
    else if (kind == VIEW_LETTER_PAIR)
        buffer_printf(name, "'%s%s' at a place picked at random",
                      letter_of(place / BYTE_VALUES).text, letter_of(place % BYTE_VALUES).text);
    else
        buffer_printf(name, "a %s letter '%s'", kind == VIEW_FIRST_LETTER ? "first" : "last",
                      letter_of(place).text);
}
