#include "table/write/output.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "table/escape.h"

bool format_parse(const char *name, enum format *format, struct error *error)
{
    static const char *const names[] = {[FORMAT_TEXT] = "text",
                                        [FORMAT_TSV] = "tsv",
                                        [FORMAT_CSV] = "csv",
                                        [FORMAT_JSON] = "json",
                                        [FORMAT_MARKDOWN] = "markdown",
                                        [FORMAT_WIKI] = "wiki",
                                        NULL};
    size_t index;
    if (!parse_choice(name, "format", names, &index, error))
        return false;
    *format = (enum format)index;
    return true;
}

bool output_for_people(const struct output *out)
{
    return out->format == FORMAT_TEXT || out->format == FORMAT_MARKDOWN ||
           out->format == FORMAT_WIKI;
}

/* Writes one block of a document. Blocks that are `tight` follow each other with no blank line. */
static void write_block(struct output *out, bool tight, const char *before, const char *after,
                        const char *format, va_list arguments) PRINTF_LIKE(5, 0);

static void write_block(struct output *out, bool tight, const char *before, const char *after,
                        const char *format, va_list arguments)
{
    struct buffer text = {0};
    struct buffer escaped = {0};
    const bool shown = output_for_people(out);
    buffer_vprintf(&text, format, arguments);
    escape_text(&escaped, shown ? out->format : FORMAT_TEXT, buffer_text(&text));
    if (shown) {
        const bool gap = out->wrote_before && !(tight && out->after_remark);
        fprintf(out->stream, "%s%s%s%s\n", gap ? "\n" : "", before, buffer_text(&escaped), after);
        out->wrote_before = true;
        out->after_remark = tight;
    } else if (out->aside) {
        fflush(out->stream);
        fprintf(out->aside, "%s\n", buffer_text(&escaped));
    }
    out->failed = out->failed || text.failed || escaped.failed;
    buffer_free(&text);
    buffer_free(&escaped);
}

void output_heading(struct output *out, int level, const char *format, ...)
{
    if (!output_for_people(out))
        return;
    struct phrase before = {{0}};
    struct phrase after = {{0}};
    if (out->format == FORMAT_MARKDOWN)
        before = phrase_of("%.*s ", level, "######");
    if (out->format == FORMAT_WIKI) {
        before = phrase_of("%.*s ", level, "======");
        after = phrase_of(" %.*s", level, "======");
    }
    va_list arguments;
    va_start(arguments, format);
    write_block(out, false, before.text, after.text, format, arguments);
    va_end(arguments);
}

void output_remark(struct output *out, const char *format, ...)
{
    if (out->drops_remarks)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_block(out, out->format == FORMAT_TEXT, "", "", format, arguments);
    va_end(arguments);
}

void output_caution(struct output *out, const char *sentence)
{
    output_remark(out, "%s", sentence);
    if (out->heard)
        buffer_printf(out->heard, "%s\n", sentence);
}

void output_hint(struct output *out, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (out->format == FORMAT_WIKI || out->format == FORMAT_MARKDOWN) {
        escape_comment(&out->line, buffer_text(&text));
        fprintf(out->stream, "%s%s\n", out->format == FORMAT_WIKI ? "" : "\n",
                buffer_text(&out->line));
        buffer_clear(&out->line);
    } else {
        output_remark(out, "%s", buffer_text(&text));
    }
    out->failed = out->failed || text.failed;
    buffer_free(&text);
}

void output_warn(struct output *out, const char *format, ...)
{
    va_list arguments;
    if (out->heard) {
        va_start(arguments, format);
        buffer_vprintf(out->heard, format, arguments);
        va_end(arguments);
        buffer_add_char(out->heard, '\n');
    }
    if (!out->aside)
        return;
    fflush(out->stream);
    struct output aside = {.stream = out->aside};
    va_start(arguments, format);
    write_block(&aside, true, "rollcheck: ", "", format, arguments);
    va_end(arguments);
    out->failed = out->failed || aside.failed;
}

void output_join(struct output *out, bool joined)
{
    out->after_remark = joined;
}

void output_item(struct output *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_block(out, true, out->format == FORMAT_WIKI ? "* " : "- ", "", format, arguments);
    va_end(arguments);
}

void output_code(struct output *out, const char *lines)
{
    if (!output_for_people(out))
        return;
    fputs(out->wrote_before ? "\n" : "", out->stream);
    if (out->format == FORMAT_WIKI)
        fputs("<pre>\n", out->stream);
    for (const char *line = lines; *line;) {
        const size_t length = strcspn(line, "\n");
        struct buffer text = {0};
        buffer_add(&text, line, length);
        buffer_clear(&out->line);
        if (out->format == FORMAT_WIKI)
            escape_xml(&out->line, buffer_text(&text));
        else
            escape_text(&out->line, FORMAT_TEXT, buffer_text(&text));
        fprintf(out->stream, "%s%s\n", out->format == FORMAT_WIKI ? "" : "    ",
                buffer_text(&out->line));
        out->failed = out->failed || text.failed;
        buffer_free(&text);
        line += length;
        if (*line)
            line++;
    }
    if (out->format == FORMAT_WIKI)
        fputs("</pre>\n", out->stream);
    buffer_clear(&out->line);
    out->wrote_before = true;
    out->after_remark = false;
}

void output_picture(struct output *out, const char *path, const char *description)
{
    const char *slash = strrchr(path, '/');
    escape_text(&out->line, out->format, description);
    if (out->format == FORMAT_WIKI)
        fprintf(out->stream, "\n[[File:%s|thumb|none|800px|%s]]\n", slash ? slash + 1 : path,
                buffer_text(&out->line));
    else if (out->format == FORMAT_MARKDOWN)
        fprintf(out->stream, "\n![%s](%s)\n", buffer_text(&out->line), path);
    buffer_clear(&out->line);
    out->after_remark = false;
}

void output_line(struct output *out, const struct buffer *text)
{
    escape_text(&out->line, FORMAT_TEXT, buffer_text(text));
    buffer_add_char(&out->line, '\n');
    out->failed = out->failed || text->failed;
    out->wrote_before = out->after_remark = true;
    if (out->stream) {
        fputs(buffer_text(&out->line), out->stream);
        buffer_clear(&out->line);
    }
}

void output_start_part(struct output *part, const struct output *whole)
{
    assert(!whole->column &&
           (whole->header_written || !whole->columns || output_lacks_memory(whole)));
    struct buffer names = part->names;
    struct buffer line = part->line;
    buffer_clear(&names);
    buffer_clear(&line);
    buffer_add(&names, whole->names.bytes, whole->names.length);
    *part = *whole;
    part->stream = part->aside = NULL;
    part->names = names;
    part->line = line;
    part->held = (struct buffer){0};
    part->failed = output_lacks_memory(whole);
}

static bool check_stream(const struct output *out, struct error *error)
{
    return !ferror(out->stream) || FAIL(error, "cannot write the output: %s", strerror(errno));
}

bool output_add_part(struct output *whole, const struct output *part, struct error *error)
{
    if (output_lacks_memory(part))
        return FAIL_MEMORY(error);
    fwrite(buffer_text(&part->line), 1, part->line.length, whole->stream);
    return check_stream(whole, error);
}

void output_free(struct output *out)
{
    buffer_free(&out->names);
    buffer_free(&out->held);
    buffer_free(&out->line);
}

bool output_finish(struct output *out, struct error *error)
{
    const bool lacks_memory = output_lacks_memory(out);
    output_free(out);
    fflush(out->stream);
    return check_stream(out, error) && (!lacks_memory || FAIL_MEMORY(error));
}
