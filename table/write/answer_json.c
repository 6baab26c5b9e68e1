#include "table/write/answer_json.h"

#include <math.h>

#include "table/escape.h"
#include "table/write/json_writer.h"

static void begin_answer(struct output *out)
{
    if (out->json)
        return;
    out->json = json_writer_open(&out->line);
    json_begin_object(out->json, NULL);
    json_begin_array(out->json, "tables");
}

static void flush(struct output *out)
{
    if (!out->line.failed)
        fwrite(buffer_text(&out->line), 1, out->line.length, out->stream);
    buffer_clear(&out->line);
}

/* `texts` each end in a zero. */
static void write_texts(yajl_gen json, const char *key, const struct buffer *texts)
{
    json_begin_array(json, key);
    for (size_t at = 0; at < texts->length && !texts->failed; at += strlen(texts->bytes + at) + 1)
        json_write_text(json, NULL, texts->bytes + at);
    yajl_gen_array_close(json);
}

static void begin_table(struct output *out)
{
    if (out->header_written)
        return;
    begin_answer(out);
    json_begin_object(out->json, NULL);
    json_write_text(out->json, "name", out->table_name);
    json_write_text(out->json, "version", out->version);
    json_write_text(out->json, "caption", out->style.caption);
    write_texts(out->json, "columns", &out->names);
    if (out->format == FORMAT_PAGE)
        write_texts(out->json, "headings", &out->headings);
    json_begin_array(out->json, "rows");
    out->header_written = true;
}

/* People are not to be fooled by characters that hide or reorder text. */
static void write_for_people(struct output *out, const char *key, const char *text)
{
    buffer_clear(&out->held);
    escape_text(&out->held, FORMAT_TEXT, text);
    json_write_text(out->json, key, buffer_text(&out->held));
}

static void write_value(struct output *out, const struct entry *cell)
{
    const struct spelling spelling = entry_spell(cell, &out->style, false, &out->room);
    if (spelling.kind == SPELT_EMPTY)
        yajl_gen_null(out->json);
    else if (spelling.kind == SPELT_NUMBER)
        yajl_gen_number(out->json, spelling.text, strlen(spelling.text));
    else
        json_write_text(out->json, NULL, spelling.text);
}

/* The page gets the very text that a document would show, and a figure's number with it. */
static void write_shown_cell(struct output *out, const struct entry *cell)
{
    const struct spelling shown = entry_spell(cell, &out->style, true, &out->room);
    json_begin_object(out->json, NULL);
    write_for_people(out, "text", shown.text);
    if (shown.kind == SPELT_NUMBER || shown.kind == SPELT_LARGE_WHOLE || shown.kind == SPELT_LABEL)
        json_write_switch(out->json, "isFigure", true);
    if (shown.kind == SPELT_LONG_FRACTION)
        json_write_switch(out->json, "isLeftOut", true);
    if (shown.kind == SPELT_LABEL && isfinite(shown.place)) {
        json_write_text(out->json, NULL, "number");
        yajl_gen_double(out->json, shown.place);
    }
    yajl_gen_map_close(out->json);
}

void answer_json_add_cell(struct output *out, const struct entry *cell)
{
    begin_table(out);
    if (!out->column)
        json_begin_array(out->json, NULL);
    (out->format == FORMAT_PAGE ? write_shown_cell : write_value)(out, cell);
    if (++out->column < out->columns)
        return;
    out->column = 0;
    yajl_gen_array_close(out->json);
    flush(out);
}

void answer_json_end_table(struct output *out)
{
    begin_table(out);
    yajl_gen_array_close(out->json);
    yajl_gen_map_close(out->json);
}

static void write_error(struct output *out, const struct error *error)
{
    static const char *const kinds[] = {
        [ERROR_INPUT] = "input",        [ERROR_MEMORY] = "memory",
        [ERROR_TOO_BIG] = "too big",    [ERROR_OUT_OF_TIME] = "out of time",
        [ERROR_MODEL] = "model",        [ERROR_TIMEOUT] = "timeout",
        [ERROR_CANCELLED] = "cancelled"};
    json_begin_object(out->json, "error");
    json_write_text(out->json, "kind", kinds[error->kind]);
    write_for_people(out, "text", error->message);
    if (*error->flag)
        json_write_text(out->json, "flag", error->flag);
    if (error->line)
        json_write_count(out->json, "line", error->line);
    yajl_gen_map_close(out->json);
}

void answer_json_conclude(struct output *out, int status, const struct error *trouble)
{
    const struct answer *answer = out->answer;
    begin_answer(out);
    yajl_gen_array_close(out->json);
    json_begin_array(out->json, "remarks");
    for (size_t at = 0; at < answer->remark_count; at++) {
        const struct remark *remark = &answer->remarks[at];
        json_begin_object(out->json, NULL);
        json_write_text(out->json, "kind", remark_kind_name(remark->kind));
        if (remark->kind == REMARK_CODE && out->format == FORMAT_ANSWER)
            json_write_text(out->json, "text", remark->text);
        else
            write_for_people(out, "text", remark->text);
        yajl_gen_map_close(out->json);
    }
    yajl_gen_array_close(out->json);
    json_write_text(out->json, "verdict", trouble ? NULL : answer->verdict);
    if (trouble)
        write_error(out, trouble);
    json_write_count(out->json, "status", (uint64_t)status);
    yajl_gen_map_close(out->json);
    yajl_gen_free(out->json);
    out->json = NULL;
    buffer_add_char(&out->line, '\n');
    flush(out);
}
