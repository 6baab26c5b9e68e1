#include "report/render.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file_guard.h"
#include "base/parallel.h"
#include "report/fill.h"

#define TEMPLATE_MARK ".template"

struct page_paths {
    struct buffer models_folder;
    struct buffer folder, name; /* both empty for a page that goes to the stream */
    struct buffer picture_stem;
};

/* Returns the last part of the path. */
static const char *split_path(const char *path, struct buffer *folder)
{
    const char *slash = strrchr(path, '/');
    if (slash)
        buffer_add(folder, path, slash == path ? 1 : (size_t)(slash - path));
    else
        buffer_add_char(folder, '.');
    return slash ? slash + 1 : path;
}

static bool names_folder(const char *path)
{
    struct stat found;
    return path[strlen(path) - 1] == '/' || (stat(path, &found) == 0 && S_ISDIR(found.st_mode));
}

static bool choose_paths(const struct render_request *request, struct page_paths *paths,
                         struct error *error)
{
    const char *output = request->output;
    const char *own_name = split_path(request->template_path, &paths->models_folder);
    const char *mark = strstr(own_name, TEMPLATE_MARK ".");
    if (output && !*output)
        return FAIL(error, "-o needs the name of a file or a folder");
    if (output ? strcmp(output, "-") == 0 : !mark || mark == own_name)
        return !request->check || FAIL(error, "--check needs -o FILE, the page to compare with");
    if (output && !names_folder(output)) {
        buffer_add_text(&paths->name, split_path(output, &paths->folder));
    } else {
        buffer_add_text(&paths->folder, output ? output : buffer_text(&paths->models_folder));
        while (paths->folder.length > 1 && paths->folder.bytes[paths->folder.length - 1] == '/')
            paths->folder.bytes[--paths->folder.length] = '\0';
        buffer_add(&paths->name, own_name, mark ? (size_t)(mark - own_name) : strlen(own_name));
        buffer_add_text(&paths->name, mark ? mark + strlen(TEMPLATE_MARK) : "");
    }
    for (const char *at = buffer_text(&paths->name); *at && *at != '.'; at++)
        buffer_add(&paths->picture_stem, isalnum((unsigned char)*at) ? at : "-", 1);
    return !(paths->folder.failed || paths->name.failed || paths->picture_stem.failed) ||
           FAIL_MEMORY(error);
}

static enum format format_by_ending(const char *path)
{
    static const struct {
        const char *ending;
        enum format format;
    } endings[] = {{".md", FORMAT_MARKDOWN},    {".markdown", FORMAT_MARKDOWN},
                   {".wiki", FORMAT_WIKI},      {".wikitext", FORMAT_WIKI},
                   {".mediawiki", FORMAT_WIKI}, {".mw", FORMAT_WIKI}};
    const char *ending = strrchr(path, '.');
    for (size_t at = 0; ending && at < COUNT_OF(endings); at++)
        if (strcasecmp(ending, endings[at].ending) == 0)
            return endings[at].format;
    return FORMAT_TEXT;
}

static bool choose_format(const struct render_request *request, const char *page_name,
                          enum format *format, struct error *error)
{
    const enum format of_template = format_by_ending(request->template_path);
    const enum format of_page = format_by_ending(page_name);
    *format = request->format;
    if (*format != FORMAT_TEXT)
        return *format == FORMAT_MARKDOWN || *format == FORMAT_WIKI ||
               FAIL(error, "a page is written as markdown or wiki");
    if (of_template != FORMAT_TEXT && of_page != FORMAT_TEXT && of_template != of_page)
        return FAIL(error,
                    "%s and %s are of different formats, and render does not convert a page's own "
                    "text; --format says how to write its tables",
                    request->template_path, page_name);
    *format = of_template != FORMAT_TEXT ? of_template : of_page;
    return *format != FORMAT_TEXT ||
           FAIL(error, "%s ends in neither .md nor .wiki, so give --format markdown or wiki",
                request->template_path);
}

/* The page is the last of the files. */
static bool deliver(const struct render_request *request, const struct page_files *files,
                    struct output *out, bool *passed, struct error *error)
{
    const size_t count = files->count - 1;
    const char *page = buffer_text(&files->list[count].path);
    struct phrase pictures = {""};
    if (count)
        pictures = phrase_of(" and its %zu picture%s", count, count == 1 ? "" : "s");
    if (!request->check) {
        if (!page_files_save(files, error))
            return false;
        output_remark(out, "Wrote %s%s.", page, pictures.text);
        return true;
    }
    struct buffer stale = {0};
    const bool ok = page_files_compare(files, &stale, error);
    if (ok && !stale.length)
        output_remark(out, "%s%s %s up to date.", page, pictures.text, count ? "are" : "is");
    for (const char *line = buffer_text(&stale); ok && *line; line += strcspn(line, "\n") + 1) {
        output_remark(out, "%.*s", (int)strcspn(line, "\n"), line);
        *passed = false;
    }
    buffer_free(&stale);
    return ok;
}

static bool read_template(const struct render_request *request, struct parsed_template *parsed,
                          struct error *error)
{
    const char *path = request->template_path;
    struct buffer text = {0};
    const bool ok = template_read(path, &text, error) &&
                    file_protect(path, "the template", error) &&
                    template_parse(path, buffer_text(&text), request->overrides, parsed, error);
    buffer_free(&text);
    return ok;
}

bool render_page(const struct render_request *request, struct output *out, bool *passed,
                 struct error *error)
{
    struct page_paths paths = {0};
    struct buffer page = {0};
    struct parsed_template parsed = {0};
    struct sample_tests tests = {.threads = request->threads};
    bool ok = choose_paths(request, &paths, error);
    const bool to_file = paths.name.length;
    struct page_files files = {.folder = buffer_text(&paths.folder)};
    struct fill_request fill = {.parsed = &parsed,
                                .name = request->template_path,
                                .models_folder = buffer_text(&paths.models_folder),
                                .picture_stem = buffer_text(&paths.picture_stem),
                                .png = request->png,
                                .deadline = seconds_now() + request->seconds,
                                .ask = request->ask,
                                .tests = &tests,
                                .pictures = to_file ? &files : NULL,
                                .messages = out};
    size_t failures = 0;
    ok = ok && read_template(request, &parsed, error);
    ok = ok && choose_format(request, buffer_text(&paths.name), &fill.format, error);
    ok = ok && fill_template(&fill, &page, &failures, error);
    *passed = !failures;
    if (ok && !parsed.count)
        output_warn(out, "%s has no {{rollcheck ...}} to fill in", fill.name);
    if (ok && to_file)
        ok = page_files_add(&files, paths.name.bytes, &page, error) &&
             deliver(request, &files, out, passed, error);
    else if (ok)
        output_file(out, buffer_text(&page));
    if (ok && failures)
        output_warn(out, "%zu of the page's checks FAILED, so do not publish it", failures);
    page_files_free(&files);
    sample_tests_free(&tests);
    template_free(&parsed);
    buffer_free(&page);
    buffer_free(&paths.models_folder);
    buffer_free(&paths.folder);
    buffer_free(&paths.name);
    buffer_free(&paths.picture_stem);
    return ok;
}
