/* Reads what lua_dump writes, and copies it with other line numbers. The dump is Lua's own work,
 * never a user's bytes. */
#include "gen/lua/code/bytecode.h"

#include <assert.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "gen/lua/code/miscompiled.h"

_Static_assert(LUA_VERSION_NUM == 504, "the instructions and the dump format are those of Lua 5.4");
_Static_assert(sizeof(lua_Integer) == 8 && sizeof(lua_Number) == 8, "Lua must have 64-bit numbers");

enum { HEADER_SIZE = 32, UPVALUE_SIZE = 3 };
enum { TAG_INTEGER = 3, TAG_FLOAT = 19, TAG_SHORT_STRING = 4, TAG_LONG_STRING = 20 };

/* A line is stored as a step from the one before; this step says to look it up in a list. */
enum { LISTED_LINE = 0x80, LISTED_EVERY = 16 };

struct copier {
    struct bytecode *code;
    struct buffer *out;
    const unsigned char *next;
    const unsigned char *copied; /* what is before this has been copied or replaced */
};

static size_t read_size(const unsigned char **next)
{
    size_t size = 0;
    do
        size = size << 7 | (**next & 0x7fU);
    while (!(*(*next)++ & 0x80));
    return size;
}

static void write_size(struct buffer *out, size_t size)
{
    for (int shift = 28; shift > 0; shift -= 7)
        if (size >> shift)
            buffer_add_char(out, (char)(size >> shift & 0x7f));
    buffer_add_char(out, (char)(0x80 | (size & 0x7f)));
}

static struct constant read_string(const unsigned char **next)
{
    const size_t size = read_size(next);
    const struct constant string = {.text = (const char *)*next, .length = size ? size - 1 : 0};
    *next += string.length;
    return string;
}

static void copy_so_far(struct copier *copier)
{
    buffer_add(copier->out, copier->copied, (size_t)(copier->next - copier->copied));
    copier->copied = copier->next;
}

static bool read_instructions(struct copier *copier, size_t index)
{
    struct bytecode *code = copier->code;
    const size_t length = code->routines[index].length = (uint32_t)read_size(&copier->next);
    if (!array_reserve(&code->positions, &code->position_capacity,
                       code->position_count + length + 1, sizeof *code->positions))
        return false;
    code->positions[code->position_count++] = (struct position){OP_EXTRAARG, 0, (uint32_t)index, 0};
    for (size_t at = 0; at < length; at++, copier->next += sizeof(uint32_t)) {
        struct position *position = &code->positions[code->position_count++];
        *position = (struct position){.routine = (uint32_t)index};
        memcpy(&position->word, copier->next, sizeof position->word);
        if (instruction_decode(position->word).op == OP_SETUPVAL)
            code->assigns_upvalues = true;
    }
    return true;
}

static bool read_constants(struct copier *copier, struct routine *routine)
{
    const size_t count = read_size(&copier->next);
    routine->constants = calloc(count + 1, sizeof *routine->constants);
    routine->constant_count = count;
    for (size_t at = 0; routine->constants && at < count; at++) {
        struct constant *constant = &routine->constants[at];
        const unsigned char tag = *copier->next++;
        if (tag == TAG_SHORT_STRING || tag == TAG_LONG_STRING) {
            *constant = read_string(&copier->next);
        } else if (tag == TAG_INTEGER || tag == TAG_FLOAT) {
            constant->is_integer = tag == TAG_INTEGER;
            memcpy(&constant->integer, copier->next, sizeof constant->integer);
            copier->next += sizeof constant->integer;
        }
    }
    return routine->constants;
}

static void read_upvalues(struct copier *copier, struct routine *routine)
{
    for (size_t left = read_size(&copier->next); left; left--, copier->next += UPVALUE_SIZE) {
        const bool is_register = copier->next[0];
        if (is_register)
            register_add(&routine->takes, copier->next[1]);
    }
}

static void replace_lines(struct copier *copier, const struct routine *routine, size_t line)
{
    struct bytecode *code = copier->code;
    copy_so_far(copier);
    const size_t length = read_size(&copier->next);
    assert(length == routine->length);
    const unsigned char *steps = copier->next;
    copier->next += length;
    (void)read_size(&copier->next);
    for (size_t at = 0; at < length; at++) {
        if (steps[at] == LISTED_LINE) {
            (void)read_size(&copier->next);
            line = read_size(&copier->next);
        } else {
            line += (size_t)(signed char)steps[at];
        }
        code->positions[routine->position + 1 + at].line = (uint32_t)line;
    }
    copier->copied = copier->next;

    write_size(copier->out, length);
    for (size_t at = 1; at <= length; at++)
        buffer_add_char(copier->out, (char)(at % LISTED_EVERY ? 1 : LISTED_LINE));
    write_size(copier->out, length / LISTED_EVERY);
    for (size_t at = LISTED_EVERY; at <= length; at += LISTED_EVERY) {
        write_size(copier->out, at - 1);
        write_size(copier->out, routine->position + at);
    }
}

static void read_names(struct copier *copier, struct routine *routine)
{
    for (size_t locals = read_size(&copier->next); locals; locals--) {
        (void)read_string(&copier->next);
        const size_t start = read_size(&copier->next);
        const size_t end = read_size(&copier->next);
        for (size_t at = start; at < end; at++)
            copier->code->positions[routine->position + 1 + at].locals++;
    }
    routine->globals = -1;
    const size_t upvalues = read_size(&copier->next);
    for (size_t at = 0; at < upvalues; at++) {
        const struct constant name = read_string(&copier->next);
        if (constant_is(&name, "_ENV"))
            routine->globals = (int)at;
    }
}

/* Copies a position's instruction to its place in the chunk. */
static void store_instruction(const struct bytecode *code, size_t position, struct buffer *chunk)
{
    const struct routine *routine = &code->routines[code->positions[position].routine];
    const size_t from_end = routine->position + routine->length + 1 - position;
    memcpy(chunk->bytes + routine->end_in_chunk - from_end * sizeof(uint32_t),
           &code->positions[position].word, sizeof(uint32_t));
}

void bytecode_patch(struct bytecode *code, size_t position, uint32_t word)
{
    assert(position < code->model_positions);
    code->positions[position].word = word;
    store_instruction(code, position, &code->chunks[0].loadable);
}

/* Lua's parser limits how deep functions nest, and so this recursion. */
static bool copy_routine(struct copier *copier)
{
    struct bytecode *code = copier->code;
    if (!array_reserve(&code->routines, &code->routine_capacity, code->routine_count + 1,
                       sizeof *code->routines))
        return false;
    const size_t index = code->routine_count++;
    code->routines[index] = (struct routine){.position = (uint32_t)code->position_count};

    (void)read_string(&copier->next);
    copy_so_far(copier);
    const size_t first_line = read_size(&copier->next);
    copier->copied = copier->next;
    write_size(copier->out, code->position_count);
    (void)read_size(&copier->next);
    copier->next += 3; /* its parameters and the size of its frame */
    if (!read_instructions(copier, index))
        return false;
    copy_so_far(copier);
    code->routines[index].end_in_chunk = copier->out->length;
    if (!read_constants(copier, &code->routines[index]))
        return false;
    code->positions[code->routines[index].position].line = (uint32_t)first_line;
    read_upvalues(copier, &code->routines[index]);

    const size_t count = read_size(&copier->next);
    size_t *children = code->routines[index].children = calloc(count + 1, sizeof *children);
    if (!children)
        return false;
    for (size_t at = 0; at < count; at++) {
        children[at] = code->routine_count;
        if (!copy_routine(copier))
            return false;
        for (size_t word = 0; word < REGISTERS / 64; word++)
            code->routines[index].captured.words[word] |=
                code->routines[children[at]].takes.words[word];
    }
    struct routine *routine = &code->routines[index];
    replace_lines(copier, routine, first_line);
    read_names(copier, routine);
    miscompiled_mend(&code->positions[routine->position + 1], routine->length);
    if (copier->out->failed)
        return false;
    for (size_t at = 1; at <= routine->length; at++)
        store_instruction(code, routine->position + at, copier->out);
    return true;
}

static int add_to_dump(lua_State *lua, const void *bytes, size_t size, void *dump)
{
    (void)lua;
    buffer_add(dump, bytes, size);
    return 0;
}

static const char *syntax_hint(const char *message)
{
    if (strstr(message, "near '!'") || strstr(message, "near '&'") || strstr(message, "near '|'"))
        return "; Lua writes != as ~=, and !, && and || as not, and, or";
    return strstr(message, "malformed number") && strchr(strrchr(message, ' '), 'd')
               ? "; dice such as 3d6 are written d(3, 6)"
               : "";
}

bool blame_model_line(struct error *error, const char *path, uint32_t line)
{
    if (line)
        error_prefix(error, "%s:%u", path, line);
    else
        error_prefix(error, "%s", path);
    return BLAME_LINE(error, line);
}

uint32_t take_message_number(const char **message)
{
    if (strncmp(*message, CHUNK_NAME ":", strlen(CHUNK_NAME ":")) != 0)
        return 0;
    char *end;
    const unsigned long number = strtoul(*message + strlen(CHUNK_NAME ":"), &end, 10);
    if (strncmp(end, ": ", 2) != 0 || number > UINT32_MAX)
        return 0;
    *message = end + 2;
    return (uint32_t)number;
}

static bool dump_text(struct buffer *dump, const char *text, const char *path, struct error *error)
{
    lua_State *lua = luaL_newstate();
    if (!lua)
        return FAIL_MEMORY(error);
    const int status = luaL_loadbufferx(lua, text, strlen(text), "=" CHUNK_NAME, "t");
    if (status == LUA_OK) {
        lua_dump(lua, add_to_dump, dump, 0);
    } else {
        const char *message = lua_tostring(lua, -1);
        const uint32_t line = take_message_number(&message);
        error_set_kind(error, ERROR_MODEL, "%.300s%s", message, syntax_hint(message));
        blame_model_line(error, path, line);
    }
    lua_close(lua);
    if (status == LUA_ERRMEM || dump->failed)
        return FAIL_MEMORY(error);
    return status == LUA_OK;
}

/* Lua is linked when the program starts, so it need not be the one that it was compiled with. The
 * header holds the version, the format, three sizes, and an integer and a float as samples. */
static bool has_known_header(const struct buffer *dump)
{
    static const char start[] = LUA_SIGNATURE "\x54\x00\x19\x93\r\n\x1a\n\x04\x08\x08";
    const int64_t integer = 0x5678;
    const double real = 370.5;
    unsigned char header[sizeof start - 1 + sizeof integer + sizeof real];
    memcpy(header, start, sizeof start - 1);
    memcpy(header + sizeof start - 1, &integer, sizeof integer);
    memcpy(header + sizeof start - 1 + sizeof integer, &real, sizeof real);
    return dump->length > HEADER_SIZE && memcmp(dump->bytes, header, sizeof header) == 0;
}

bool bytecode_compile(struct bytecode *code, const char *text, const char *path,
                      struct error *error)
{
    if (!array_reserve(&code->chunks, &code->chunk_capacity, code->chunk_count + 1,
                       sizeof *code->chunks))
        return FAIL_MEMORY(error);
    struct chunk *chunk = &code->chunks[code->chunk_count++];
    *chunk = (struct chunk){.module = chunk == code->chunks ? NULL : path};
    if (!dump_text(&chunk->dump, text, path, error))
        return false;
    if (!has_known_header(&chunk->dump))
        return FAIL(error, "this system's Lua library compiles to a form that rollcheck cannot "
                           "read; it needs Lua 5.4 with 64-bit numbers");
    const unsigned char *bytes = (const unsigned char *)chunk->dump.bytes;
    struct copier copier = {code, &chunk->loadable, bytes + HEADER_SIZE, bytes};
    if (!copy_routine(&copier))
        return FAIL_MEMORY(error);
    copy_so_far(&copier);
    assert(copier.next == bytes + chunk->dump.length);
    if (!chunk->module)
        code->model_positions = code->position_count;
    for (size_t at = 0; at < code->position_count; at++) {
        if (instruction_decode(code->positions[at].word).op == OP_TBC) {
            error_set_kind(error, ERROR_MODEL,
                           "a model has nothing to close, so it cannot use <close>");
            return blame_model_line(error, path, code->positions[at].line);
        }
    }
    return !chunk->loadable.failed || FAIL_MEMORY(error);
}

const struct constant *global_at(const struct bytecode *code, size_t position)
{
    const struct instruction step = instruction_decode(code->positions[position].word);
    const struct routine *routine = &code->routines[code->positions[position].routine];
    if (step.op == OP_GETTABUP && step.b == routine->globals)
        return &routine->constants[step.c];
    return step.op == OP_SETTABUP && step.a == routine->globals ? &routine->constants[step.b]
                                                                : NULL;
}

void bytecode_free(struct bytecode *code)
{
    for (size_t at = 0; at < code->routine_count; at++) {
        free(code->routines[at].constants);
        free(code->routines[at].children);
    }
    free(code->routines);
    free(code->positions);
    for (size_t at = 0; at < code->chunk_count; at++) {
        buffer_free(&code->chunks[at].loadable);
        buffer_free(&code->chunks[at].dump);
    }
    free(code->chunks);
    *code = (struct bytecode){0};
}
