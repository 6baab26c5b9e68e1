#include "analysis/calls/input_kind.h"

#include "analysis/calls/log_reader.h"
#include "table/read/json.h"

#define SPACES " \t\r\n"

/* "#1 rn2(5)=3" is no comment, so the JSON reader must not be left to skip it. */
bool input_is_json(struct source *source, bool *is_json, struct error *error)
{
    struct source_piece piece;
    enum line_result result;
    *is_json = false;
    while ((result = source_next_piece(source, &piece, error)) == LINE_READ) {
        const char *text = piece.text + strspn(piece.text, SPACES);
        const bool is_remark =
            text[0] == '#' && (text[1] == ' ' || text[1] == '#') && !strchr(text, '|');
        if (piece.ends_line && (!*text || is_remark))
            continue;
        source_put_back(source);
        return *text == '#' || json_sniff(source, is_json, error);
    }
    return result == LINES_ENDED;
}

static bool skip_past(const char **text, char wanted)
{
    *text += strspn(*text, SPACES);
    return *(*text)++ == wanted;
}

/* Whether some key of this name holds a list whose first entry starts with `first`. */
static bool has_list(const char *json, const char *quoted_key, char first)
{
    for (const char *key = json; (key = strstr(key, quoted_key)) != NULL; key++) {
        const char *next = key + strlen(quoted_key);
        if (skip_past(&next, ':') && skip_past(&next, '[') && skip_past(&next, first))
            return true;
    }
    return false;
}

static bool starts_with_call(const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "|\"\r\n");
        struct phrase piece = phrase_of("%.*s", (int)length, text);
        const char *trimmed = text_trim(piece.text);
        struct logged_call call;
        if (logged_call_parse(trimmed, &call))
            return true;
        if (*trimmed != '#' && !log_text_is_filler(trimmed))
            return false;
        text += text[length] ? length + 1 : length;
    }
    return false;
}

static enum input_kind kind_of_text(const char *text, bool is_json)
{
    if (!*text)
        return INPUT_EMPTY;
    if (starts_with_call(text))
        return INPUT_CALLS;
    if (!is_json || text[strspn(text, SPACES "[")] != '{')
        return INPUT_TABLE;
    const bool is_game = has_list(text, "\"segments\"", '{') || has_list(text, "\"steps\"", '{') ||
                         (has_list(text, "\"rng\"", '"') && strstr(text, ")="));
    return is_game ? INPUT_GAME : INPUT_OBJECTS;
}

bool input_kind_of(struct source *source, enum input_kind *kind, struct error *error)
{
    bool is_json;
    if (!input_is_json(source, &is_json, error))
        return false;
    struct buffer start = {0};
    source_look_ahead(source, &start);
    *kind = kind_of_text(buffer_text(&start), is_json);
    const bool ok = !start.failed || FAIL_MEMORY(error);
    buffer_free(&start);
    return ok;
}
