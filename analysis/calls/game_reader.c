#include "analysis/calls/game_reader.h"

#include <inttypes.h>

#include "analysis/calls/input_kind.h"

/* What a JSON object or list is. */
enum container {
    IGNORED,
    OUTERMOST,
    SEGMENT_LIST,
    SEGMENT,
    STEP_LIST,
    STEP,
    STARTUP,
    CALL_LIST,
    SCREEN_LINES
};

static const char *ordinal_ending(uint64_t number)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const bool is_teen = number / 10 % 10 == 1;
    return is_teen || number % 10 >= COUNT_OF(endings) ? "th" : endings[number % 10];
}

struct phrase game_place_text(struct game_place place)
{
    if (!place.in_step)
        return phrase_of("line %" PRIu64, place.line);
    if (!place.segment)
        return phrase_of("step %" PRIu64, place.step);
    return phrase_of("%" PRIu64 "%s segment, step %" PRIu64, place.segment + 1,
                     ordinal_ending(place.segment + 1), place.step);
}

bool game_reader_locate(const struct game_reader *reader, struct error *error)
{
    error_prefix(error, "%s, %s", source_name(reader->lines.source),
                 game_place_text(reader->place).text);
    return BLAME_LINE(error, reader->place.line);
}

static bool key_is(const struct game_reader *reader, const char *name)
{
    return name && strcmp(reader->key.text, name) == 0;
}

static enum container object_in(const struct game_reader *reader, size_t depth)
{
    const enum container parent = reader->containers[depth - 1];
    if (parent == SEGMENT_LIST)
        return SEGMENT;
    /* An outermost list holds calls or steps. */
    if (parent == STEP_LIST || (parent == CALL_LIST && depth == 1))
        return STEP;
    return (parent == OUTERMOST || parent == SEGMENT) && key_is(reader, "startup") ? STARTUP
                                                                                   : IGNORED;
}

static enum container list_in(const struct game_reader *reader, enum container parent)
{
    const bool is_game = parent == OUTERMOST || parent == SEGMENT;
    if (parent == OUTERMOST && key_is(reader, "segments"))
        return SEGMENT_LIST;
    if (is_game && key_is(reader, "steps"))
        return STEP_LIST;
    if ((is_game || parent == STEP || parent == STARTUP) && key_is(reader, "rng"))
        return CALL_LIST;
    return parent == STEP && key_is(reader, "screen") ? SCREEN_LINES : IGNORED;
}

static enum container parent_of(const struct game_reader *reader, const struct json_token *token)
{
    return token->depth ? reader->containers[token->depth - 1] : IGNORED;
}

static bool enter(struct game_reader *reader, const struct json_token *token, struct error *error)
{
    const enum container parent = parent_of(reader, token);
    enum container container;
    if (token->kind == JSON_OBJECT)
        container = token->depth ? object_in(reader, token->depth) : OUTERMOST;
    else
        container = token->depth ? list_in(reader, parent) : CALL_LIST;
    if (container == IGNORED && parent == CALL_LIST) {
        error_set(error, "its calls must be texts such as rn2(41)=14");
        return game_reader_locate(reader, error);
    }
    if (container == IGNORED || token->depth == DEEPEST_GAME_LIST)
        return json_skip(reader->json, token, error);
    reader->containers[token->depth] = (uint8_t)container;
    if (container == SEGMENT) {
        reader->place.segment = reader->segments++;
        reader->steps = 0;
    } else if (container == STEP) {
        reader->place.in_step = true;
        reader->place.step = reader->steps++;
        reader->calls = 0;
        buffer_clear(&reader->keys);
        buffer_clear(&reader->screen);
    }
    return true;
}

static bool keep_text(struct game_reader *reader, const struct json_token *token,
                      struct error *error)
{
    const enum container parent = parent_of(reader, token);
    struct buffer *kept = NULL;
    if (parent == SCREEN_LINES || (parent == STEP && key_is(reader, "screen")))
        kept = &reader->screen;
    else if (parent == STEP && key_is(reader, "key"))
        kept = &reader->keys;
    else if ((parent == OUTERMOST || parent == SEGMENT) && key_is(reader, reader->setup_key))
        kept = &reader->setup;
    if (!kept || kept->length > LONGEST_LINE)
        return true;
    if (parent != SCREEN_LINES)
        buffer_clear(kept);
    buffer_add_text(kept, token->text);
    buffer_add_text(kept, parent == SCREEN_LINES ? "\n" : "");
    return !kept->failed || FAIL_MEMORY(error);
}

static enum game_event take_call(struct game_reader *reader, const char *text,
                                 struct logged_call *call, struct error *error)
{
    if (!logged_call_parse(text, call)) {
        error_set(error, "'%.60s' is not a call such as rn2(41)=14", text);
        game_reader_locate(reader, error);
        return GAME_FAILED;
    }
    call->number = ++reader->calls;
    call->line = reader->place.in_step ? 0 : reader->place.line;
    return GAME_CALL;
}

static enum game_event next_in_json(struct game_reader *reader, struct logged_call *call,
                                    struct error *error)
{
    for (struct json_token token; json_next(reader->json, &token, error);) {
        reader->place.line = token.line;
        if (token.kind == JSON_END)
            return GAME_ENDED;
        if (token.kind == JSON_KEY) {
            reader->key = phrase_of("%s", token.text);
        } else if (token.kind == JSON_OBJECT || token.kind == JSON_ARRAY) {
            if (!enter(reader, &token, error))
                break;
        } else if (token.kind == JSON_OBJECT_END || token.kind == JSON_ARRAY_END) {
            if (reader->containers[token.depth] == STEP)
                return GAME_STEP_ENDED;
            if (reader->containers[token.depth] == SEGMENT)
                return GAME_SEGMENT_ENDED;
        } else if (parent_of(reader, &token) == CALL_LIST) {
            if (!log_text_is_filler(token.text))
                return take_call(reader, token.text, call, error);
        } else if (token.kind == JSON_STRING && !keep_text(reader, &token, error)) {
            break;
        }
    }
    return GAME_FAILED;
}

static bool start(struct game_reader *reader, struct error *error)
{
    bool is_json;
    reader->started = true;
    if (!input_is_json(reader->lines.source, &is_json, error))
        return false;
    if (is_json)
        reader->json = json_open(reader->lines.source, error);
    return !is_json || reader->json;
}

enum game_event game_reader_next(struct game_reader *reader, struct logged_call *call,
                                 struct error *error)
{
    if (!reader->started && !start(reader, error))
        return GAME_FAILED;
    if (reader->json)
        return next_in_json(reader, call, error);
    const enum call_result result = log_reader_next(&reader->lines, call, error);
    if (result != CALL_READ)
        return result == CALLS_ENDED ? GAME_ENDED : GAME_FAILED;
    reader->place.line = call->line;
    return GAME_CALL;
}

void game_reader_free(struct game_reader *reader)
{
    json_close(reader->json);
    reader->json = NULL;
    log_reader_free(&reader->lines);
    buffer_free(&reader->setup);
    buffer_free(&reader->keys);
    buffer_free(&reader->screen);
}
