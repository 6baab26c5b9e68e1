#include "plots/gnuplot.h"

#include <string.h>
#include <strings.h>

#include "base/child.h"
#include "base/file.h"
#include "plots/script.h"

enum { ENDING = sizeof ".svg" - 1 };

static const char *const endings[] = {[SVG_PICTURE] = ".svg", [PNG_PICTURE] = ".png"};

bool picture_format_of(const char *path, enum picture_format *format, struct error *error)
{
    const size_t length = strlen(path);
    for (*format = SVG_PICTURE; length > ENDING && *format <= PNG_PICTURE; ++*format)
        if (strcasecmp(path + length - ENDING, endings[*format]) == 0)
            return true;
    return FAIL(error, "a picture's name ends in .svg or .png, not as '%.200s' does", path);
}

/* The name of the picture with another ending. It lasts until the next call with `name`. */
static const char *sibling(struct buffer *name, const char *path, const char *ending)
{
    buffer_clear(name);
    buffer_printf(name, "%.*s%s", (int)(strlen(path) - ENDING), path, ending);
    return buffer_text(name);
}

static bool write_script(const struct chart *chart, enum picture_format format, const char *path,
                         struct error *error)
{
    const char *slash = strrchr(path, '/');
    const char *picture = slash ? slash + 1 : path;
    struct buffer name = {0};
    struct buffer script = {0};
    struct buffer data = {0};
    chart_script(chart, format, picture, sibling(&name, picture, ".dat"), &script);
    chart_data(chart, &data);
    const bool ok = file_write(sibling(&name, path, ".dat"), &data, error) &&
                    file_write(sibling(&name, path, ".gp"), &script, error);
    buffer_free(&name);
    buffer_free(&script);
    buffer_free(&data);
    return ok;
}

static bool run_gnuplot(const char *picture, struct error *error)
{
    struct buffer script = {0};
    struct buffer said = {0};
    struct program_ending ending;
    /* -d keeps the user's own settings out. */
    char *const argv[] = {(char *)"gnuplot", (char *)"-d", (char *)sibling(&script, picture, ".gp"),
                          NULL};
    bool ok = program_run(argv, &said, &ending, error);
    if (!ok) {
        error_append(error, "; on Debian, install gnuplot-nox");
    } else if (ending.kind != PROGRAM_SUCCEEDED) {
        ok = FAIL(error, "gnuplot failed: %s",
                  buffer_text(&said) + (said.length > 200 ? said.length - 200 : 0));
    }
    buffer_free(&script);
    buffer_free(&said);
    return ok;
}

/* Whether the picture ends as its format must. gnuplot does not notice a full disk. */
static bool is_whole(const struct buffer *picture)
{
    for (size_t back = 4; back <= 16 && back <= picture->length; back++)
        if (memcmp(picture->bytes + picture->length - back, "svg>", 4) == 0 ||
            memcmp(picture->bytes + picture->length - back, "IEND", 4) == 0)
            return true;
    return false;
}

static bool render_in(const char *folder, const struct chart *chart, enum picture_format format,
                      struct buffer *picture, struct error *error)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s/plot%s", folder, endings[format]);
    if (draft.failed) {
        buffer_free(&draft);
        return FAIL_MEMORY(error);
    }
    const bool ok = write_script(chart, format, draft.bytes, error) &&
                    run_gnuplot(draft.bytes, error) && file_read(draft.bytes, picture, error);
    buffer_free(&draft);
    if (ok && !is_whole(picture))
        return FAIL(error, "gnuplot wrote only part of the picture; is the disk full?");
    return ok;
}

bool chart_render(const struct chart *chart, enum picture_format format, struct buffer *picture,
                  struct error *error)
{
    struct buffer folder = {0};
    bool ok = scratch_make(&folder, error);
    if (ok) {
        ok = render_in(buffer_text(&folder), chart, format, picture, error);
        scratch_remove(buffer_text(&folder));
    }
    buffer_free(&folder);
    return ok;
}

bool chart_draw(const struct chart *chart, const char *path, struct error *error)
{
    struct buffer picture = {0};
    enum picture_format format;
    if (!picture_format_of(path, &format, error))
        return false;
    bool ok = chart_render(chart, format, &picture, error) && file_write(path, &picture, error);
    if (ok && chart->look.keep_script)
        ok = write_script(chart, format, path, error);
    buffer_free(&picture);
    return ok;
}
