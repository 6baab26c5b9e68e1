/* Whatever rollcheck prints as tsv, csv or json reads back the same. */
#include <stdlib.h>
#include <string.h>

#include "analysis/rows/rows.h"
#include "table/escape.h"
#include "table/read/reader.h"
#include "table/write/table.h"
#include "tests/support/support.h"

enum { TABLES = 3000, ROWS = 12, WIDEST = 3 };

static const char *const columns[WIDEST] = {"first", "second", "third"};
static const enum format formats[] = {FORMAT_TSV, FORMAT_CSV, FORMAT_JSON};

/* clang-format off */
static const char *const pieces[] = {
    "\"", "\"", "'", "'", " ", " ", "=", "+", "-", "@", "#", "#", ",", ";", "|", ":", "\\", "{", "[",
    "]", "\t", "\n", "\r", "\x01", "\x1a", "\x1b", "\x7f", "a", "Z", "1", "0", "NA", "None", "null",
    "NaN", "true", "#N/A", "```",
    "\\u202E", "\\u005C", "\\U000E0041", "u0022", "\xc3\xa9", "\xc2\xa0",
    "\xc2\x9b", "\xe2\x80\xa8", "\xe2\x81\xa9", "\xef\xbb\xbf", "\xef\xbf\xbf", "\xf0\x9f\x8e\xb2",
    "\xf3\xa0\x81\x81"};
/* clang-format on */

static bool is_header(void *context, size_t column, const char *above, const char *below)
{
    (void)context, (void)column, (void)below;
    return !above;
}

struct printed {
    struct output out;
    char *text;
    size_t length;
};

static void start_printing(struct printed *printed, enum format format, size_t width)
{
    *printed = (struct printed){.out = {.format = format}};
    printed->out.stream = open_memstream(&printed->text, &printed->length);
    REQUIRE(printed->out.stream);
    for (size_t column = 0; column < width; column++)
        table_column(&printed->out, columns[column]);
}

static struct source *end_printing(struct printed *printed, struct reader *reader)
{
    static const struct table_shape shape = {columns, WIDEST, "a column", .is_header = is_header};
    struct error error;
    table_end(&printed->out);
    REQUIRE(output_finish(&printed->out, &error) && fclose(printed->out.stream) == 0);
    struct source *source = source_of_text(printed->text, "the table", &error);
    REQUIRE(source);
    if (!reader_open(reader, source, &shape, &error))
        fail_msg("%s, in:\n%s", error.message, printed->text);
    return source;
}

static void end_reading(struct printed *printed, struct reader *reader, struct source *source)
{
    struct error error;
    assert_int_equal(reader_next(reader, &error), ROWS_ENDED);
    reader_close(reader);
    source_close(source);
    free(printed->text);
}

/* A row with no text at all is a blank line, so each has some. */
static void draw_row(struct pcg32 *pcg, size_t width, struct phrase *row)
{
    const size_t filled = pcg32_next(pcg) % width;
    for (size_t column = 0; column < width; column++) {
        row[column] = (struct phrase){{0}};
        for (uint32_t left = pcg32_next(pcg) % 4 + (column == filled ? 1 : 0); left; left--)
            row[column] =
                phrase_of("%s%s", row[column].text, pieces[pcg32_next(pcg) % COUNT_OF(pieces)]);
    }
}

static void check_table(struct pcg32 *pcg, enum format format, size_t width)
{
    struct phrase texts[ROWS][WIDEST];
    struct printed printed;
    start_printing(&printed, format, width);
    for (size_t row = 0; row < ROWS; row++) {
        draw_row(pcg, width, texts[row]);
        for (size_t column = 0; column < width; column++)
            table_value(&printed.out, TEXT_VALUE(texts[row][column].text));
    }
    struct reader reader;
    struct error error;
    struct source *source = end_printing(&printed, &reader);
    for (size_t row = 0; row < ROWS; row++) {
        if (reader_next(&reader, &error) != ROW_READ)
            fail_msg("row %zu is lost from:\n%s", row, printed.text);
        for (size_t column = 0; column < width; column++)
            if (strcmp(reader_cell(&reader, column).exact, texts[row][column].text) != 0)
                fail_msg("<%s> came back as <%s> from row %zu of:\n%s", texts[row][column].text,
                         reader_cell(&reader, column).exact, row, printed.text);
    }
    end_reading(&printed, &reader, source);
}

static void any_text_reads_back(void **state)
{
    (void)state;
    struct pcg32 pcg = pcg32_seeded(1, 1);
    for (size_t table = 0; table < TABLES; table++)
        for (size_t at = 0; at < COUNT_OF(formats); at++)
            check_table(&pcg, formats[at], 1 + table % WIDEST);
}

/* Powers of two and their neighbours, of both signs. */
static int64_t edge_number(unsigned index)
{
    const uint64_t bits = (UINT64_C(1) << index / 6) + index % 3 - 1;
    return (int64_t)(index % 2 ? 0 - bits : bits);
}

static void any_number_reads_back(void **state)
{
    (void)state;
    enum { NUMBERS = 64 * 6 };
    for (size_t at = 0; at < COUNT_OF(formats); at++) {
        struct printed printed;
        start_printing(&printed, formats[at], 1);
        for (unsigned index = 0; index < NUMBERS; index++)
            table_value(&printed.out, NUMBER_VALUE(edge_number(index)));
        struct reader reader;
        struct error error;
        struct source *source = end_printing(&printed, &reader);
        for (unsigned index = 0; index < NUMBERS; index++) {
            struct value value;
            REQUIRE(reader_next(&reader, &error) == ROW_READ);
            REQUIRE(
                rows_parse_value(&(struct field){.name = "n"}, reader.cells[0], &value, &error));
            assert_true(!value.text && value.number == edge_number(index));
        }
        end_reading(&printed, &reader, source);
    }
}

static void long_numbers_survive_a_parser_of_doubles(void **state)
{
    (void)state;
    const char *out =
        shell_expecting(0, "rollcheck gen nethack-dice --seed 9007199254740991 -n 2 --format json")
            .out;
    assert_contains(out, "{\"seed\": 9007199254740991,");
    assert_contains(out, "{\"seed\": \"9007199254740992\",");
    for (const char *sign = "-"; sign; sign = *sign ? "" : NULL)
        shell_expecting(
            0,
            "rollcheck gen dnd-character --seed %s1234567890123456789 -n 5 --format json"
            " | python3 -c 'import json, sys; print(json.dumps(json.load(sys.stdin, "
            "parse_int=lambda n: int(float(n)))))' | rollcheck verify dnd-character -",
            sign);
}

static void verify_passes_our_own_output(void **state)
{
    (void)state;
    static const char *const names[] = {
        "\"x\"", "\"a, b\"", "'=x", "=x", "+x'y", "@x", "# x", "None", "NA", "null",
        "x\xe2\x81\xa9y", "a\\u202E",
        /* The game cuts this one in the middle of a character. */
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\xc3\xa9\xc3\xa9"};
    for (size_t at = 0; at < COUNT_OF(names); at++) {
        scratch_write("wish", phrase_of("dagger named %s", names[at]).text);
        shell_expecting(0, "for format in tsv csv json; do\n"
                           "rollcheck gen nethack-wish --wish \"$(cat wish)\" --format $format |\n"
                           "rollcheck verify nethack-wish --wish \"$(cat wish)\" - || exit\n"
                           "done");
    }
}

static void a_port_need_not_quote_as_we_do(void **state)
{
    (void)state;
    scratch_write("port.tsv", "seed\tname\n1\t\"x\"\n");
    shell_expecting(0, "rollcheck verify nethack-wish --wish 'dagger named \"x\"' port.tsv");
    shell_expecting(0, "rollcheck verify nethack-wish --wish 'dagger named x' port.tsv");
    shell_expecting(1, "rollcheck verify nethack-wish --wish 'dagger named y' port.tsv");
    scratch_write("port.csv", "seed,name\n1,\"x\"\n");
    shell_expecting(1, "rollcheck verify nethack-wish --wish 'dagger named \"x\"' port.csv");
}

static void hidden_characters_are_spelled_out_in_every_format(void **state)
{
    (void)state;
    static const char text[] = {'a',    '\xef', '\xbf', '\xbf', '\xc2',
                                '\x9b', '\xe2', '\x80', '\xae', '\0'};
    struct buffer out = {0};
    for (enum format format = FORMAT_TEXT; format <= FORMAT_WIKI; format++) {
        buffer_clear(&out);
        escape_text(&out, format, text);
        assert_contains(buffer_text(&out), "a\\uFFFF\\u009B\\u202E");
    }
    buffer_free(&out);
    scratch_write("names", phrase_of("name\n%s\n", text).text);
    shell_expecting(1, "rollcheck verify crawl-name names --junit x.xml --tap x.tap > x.txt");
    shell_expecting(0, "python3 -c 'import xml.dom.minidom as x; x.parse(\"x.xml\")' && "
                       "grep -q u202E x.txt && ! LC_ALL=C grep '[^ -~]' x.xml x.tap x.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_reads_back),
        cmocka_unit_test(any_number_reads_back),
        cmocka_unit_test(long_numbers_survive_a_parser_of_doubles),
        cmocka_unit_test(verify_passes_our_own_output),
        cmocka_unit_test(a_port_need_not_quote_as_we_do),
        cmocka_unit_test(hidden_characters_are_spelled_out_in_every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
