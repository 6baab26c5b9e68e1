#include "table/write/table.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fraction.h"
#include "table/cells.h"
#include "table/code_points.h"
#include "table/escape.h"
#include "table/write/headings.h"

enum { WIDEST_PADDED = 60, BAR_WIDTH = 24, LONGEST_FRACTION = 32 };

/* The bits of out->contents. */
enum { HAS_FIGURE = 1, HAS_WORDS = 2, HAS_LONG_FRACTION = 4 };

/* A program would lose one of two columns of the same name. A model's fields come before the
 * figures, which keep theirs. */
static void rename_field(struct output *out, const char *heading)
{
    struct buffer same = {0};
    escape_text(&same, out->format, heading);
    struct buffer names = {.failed = out->names.failed || same.failed};
    const char *name = buffer_text(&out->names);
    for (size_t at = 0; !names.failed && at < out->columns; at++, name += strlen(name) + 1) {
        if (strcmp(name, buffer_text(&same)) == 0)
            escape_text(&names, out->format, phrase_of("field_%s", heading).text);
        else
            buffer_add_text(&names, name);
        buffer_add_char(&names, '\0');
    }
    buffer_free(&same);
    buffer_free(&out->names);
    out->names = names;
}

void table_column_headed(struct output *out, const char *heading)
{
    if (out->columns == MAX_COLUMNS) {
        out->failed = true;
        return;
    }
    if (!output_for_people(out))
        rename_field(out, heading);
    escape_text(&out->names, out->format, heading);
    buffer_add_char(&out->names, '\0');
    out->widths[out->columns] = utf8_count(heading);
    out->contents[out->columns] = 0;
    out->numeric[out->columns++] = false;
}

void table_column(struct output *out, const char *name)
{
    struct buffer heading = {0};
    heading_in_words(&heading, out->format, name);
    table_column_headed(out, output_for_people(out) ? buffer_text(&heading) : name);
    out->failed = out->failed || heading.failed;
    buffer_free(&heading);
}

void table_columns(struct output *out, const char *names)
{
    for (;; names++) {
        const size_t length = strcspn(names, ",");
        const struct phrase name = phrase_of("%.*s", (int)length, names);
        table_column(out, output_for_people(out) ? heading_of_own_column(name.text) : name.text);
        names += length;
        if (!*names)
            return;
    }
}

static bool is_header_row(const struct output *out)
{
    return !out->header_written;
}

static void open_wiki_cell(struct output *out)
{
    if (!is_header_row(out)) {
        buffer_add_text(&out->line, out->column ? " || " : "|-\n| ");
        return;
    }
    buffer_add_text(&out->line, out->column ? " !! " : "! ");
    /* Otherwise the wiki guesses from the first rows. */
    if (out->numeric[out->column] ||
        (out->contents[out->column] & ~HAS_LONG_FRACTION) == HAS_FIGURE)
        buffer_add_text(&out->line, "data-sort-type=\"number\" | ");
}

/* A bar in a cell can only end its attributes, since one in its text is escaped. */
static void align_wiki_cell(struct output *out)
{
    struct buffer *line = &out->line;
    const size_t length = line->length - out->cell_start;
    if (!length || out->numeric[out->column] == out->aligns_right)
        return;
    const struct phrase style =
        phrase_of("style=\"text-align:%s\" %s", out->aligns_right ? "left" : "right",
                  strchr(buffer_text(line) + out->cell_start, '|') ? "" : "| ");
    const size_t added = strlen(style.text);
    if (!buffer_has_room(line, added))
        return;
    char *cell = line->bytes + out->cell_start;
    memmove(cell + added, cell, length + 1);
    memcpy(cell, style.text, added);
    line->length += added;
}

static void open_json_cell(struct output *out)
{
    if (out->column) {
        buffer_add_text(&out->line, ", ");
    } else {
        buffer_add_text(&out->line, out->rows ? ",\n{" : "\n{");
        out->name_start = 0;
    }
    if (out->names.failed)
        return;
    const char *name = out->names.bytes + out->name_start;
    const size_t length = strlen(name);
    buffer_add(&out->line, name, length);
    buffer_add_text(&out->line, ": ");
    out->name_start += length + 1;
}

static void open_marked_up_cell(struct output *out)
{
    if (out->format == FORMAT_JSON)
        open_json_cell(out);
    else if (out->format == FORMAT_WIKI)
        open_wiki_cell(out);
    else if (out->format == FORMAT_MARKDOWN)
        buffer_add_text(&out->line, out->column ? " | " : "| ");
    else if (out->column)
        buffer_add_text(&out->line, "  ");
}

/* Adds what comes before a cell to the line. */
static inline void open_cell(struct output *out)
{
    struct buffer *line = &out->line;
    if (!out->column)
        out->row_start = line->length;
    if (out->format != FORMAT_TSV && out->format != FORMAT_CSV)
        open_marked_up_cell(out);
    else if (out->column)
        buffer_add_char(line, out->format == FORMAT_TSV ? '\t' : ',');
    out->cell_start = line->length;
}

static void pad_cell(struct output *out)
{
    struct buffer *line = &out->line;
    const size_t length = line->length - out->cell_start;
    const size_t count = utf8_count(buffer_text(line) + out->cell_start);
    const size_t width = out->widths[out->column];
    if (count >= width || !buffer_has_room(line, width - count))
        return;
    const size_t padding = width - count;
    char *cell = line->bytes + out->cell_start;
    if (out->numeric[out->column])
        memmove(cell + padding, cell, length);
    memset(out->numeric[out->column] ? cell : cell + length, ' ', padding);
    cell[length + padding] = '\0';
    line->length += padding;
}

/* The reader skips a row that looks blank, or that is one cell starting with #. */
static bool would_be_skipped(const struct output *out, const char *row)
{
    if (isalnum((unsigned char)*row))
        return false;
    if (!cells_line_is_comment(row))
        return cells_line_is_blank(row);
    struct cells cells = {0};
    struct error ignored;
    const bool split =
        cells_split(&cells, row, out->format == FORMAT_TSV ? '\t' : ',', &ignored) == SPLIT_DONE;
    const bool alone = !split || cells_count_filled(&cells) < 2;
    cells_free(&cells);
    return alone;
}

/* Spells out the first character of the row's text, which then reads back as a row. */
static void keep_from_skipping(struct output *out)
{
    struct buffer *line = &out->line;
    const char *row = line->bytes + out->row_start;
    const char *first = row + strspn(row, out->format == FORMAT_TSV ? "\t" : ",");
    if (!*first) {
        if (out->columns == 1)
            buffer_add_text(line, "\"\"");
        return;
    }
    /* A lone quote in TSV is text; any other opens a quoted cell, in which quotes are doubled. */
    const size_t length = strcspn(first, "\t");
    const bool quoted =
        *first == '"' && (out->format == FORMAT_CSV || (length > 1 && first[length - 1] == '"'));
    if (quoted)
        first++;
    const uint32_t code = (unsigned char)*first;
    struct buffer rest = {0};
    buffer_add_text(&rest, first + (quoted && code == '"' ? 2 : 1));
    line->length = (size_t)(first - line->bytes);
    code_point_spell(line, code);
    buffer_add_text(line, buffer_text(&rest));
    out->failed = out->failed || rest.failed;
    buffer_free(&rest);
}

static void close_row(struct output *out)
{
    struct buffer *line = &out->line;
    if (out->format == FORMAT_TEXT) {
        while (line->length > out->row_start && line->bytes[line->length - 1] == ' ')
            line->length--;
    } else if (out->format == FORMAT_MARKDOWN) {
        buffer_add_text(line, " |");
    } else if ((out->format == FORMAT_TSV || out->format == FORMAT_CSV) && !is_header_row(out)) {
        if (line->bytes && would_be_skipped(out, line->bytes + out->row_start))
            keep_from_skipping(out);
    }
    buffer_add_char(line, out->format == FORMAT_JSON ? '}' : '\n');
    if (!out->stream)
        return;
    if (!output_lacks_memory(out))
        fwrite(buffer_text(line), 1, line->length, out->stream);
    buffer_clear(line);
}

/* True if that was the last cell of its row. */
static bool close_cell(struct output *out)
{
    if (out->format == FORMAT_TEXT)
        pad_cell(out);
    else if (out->format == FORMAT_WIKI && !is_header_row(out))
        align_wiki_cell(out);
    if (++out->column < out->columns)
        return false;
    out->column = 0;
    close_row(out);
    return true;
}

/* Writes cells that each end in a zero. */
static void write_cells(struct output *out, const struct buffer *cells)
{
    for (size_t at = 0; at < cells->length && !cells->failed; at += strlen(cells->bytes + at) + 1) {
        open_cell(out);
        buffer_add_text(&out->line, cells->bytes + at);
        close_cell(out);
    }
}

static void add_wiki_caption(struct output *out)
{
    const char *words = out->style.caption ? out->style.caption : out->style.subject;
    const char *version = out->style.caption ? NULL : out->version;
    if (!(words && *words) && !version)
        return;
    buffer_add_text(&out->line, "|+ ");
    escape_text(&out->line, FORMAT_WIKI, words ? words : version);
    if (words && version) {
        buffer_add_text(&out->line, " (");
        escape_text(&out->line, FORMAT_WIKI, version);
        buffer_add_char(&out->line, ')');
    }
    buffer_add_char(&out->line, '\n');
}

static void write_wiki_opening(struct output *out)
{
    size_t numeric = 0;
    for (size_t column = 0; column < out->columns; column++)
        if (out->numeric[column])
            numeric++;
    out->aligns_right = 2 * numeric > out->columns;
    buffer_printf(&out->line, "{| class=\"wikitable sortable\"%s\n",
                  out->aligns_right ? " style=\"text-align:right\"" : "");
    if (out->command) {
        struct buffer note = {0};
        if (out->style.caption && out->version)
            buffer_printf(&note, "For %s. ", out->version);
        buffer_printf(&note, "Made with: %s", out->command);
        escape_comment(&out->line, buffer_text(&note));
        buffer_add_char(&out->line, '\n');
        out->failed = out->failed || note.failed;
        buffer_free(&note);
    }
    add_wiki_caption(out);
    buffer_add_text(&out->line, "|-\n");
}

static void write_header(struct output *out)
{
    if (out->style.caption && *out->style.caption && output_for_people(out) &&
        out->format != FORMAT_WIKI)
        output_remark(out, "%s", out->style.caption);
    if (output_for_people(out) && out->wrote_before)
        fputc('\n', out->stream);
    if (out->format == FORMAT_WIKI)
        write_wiki_opening(out);
    if (out->format == FORMAT_JSON)
        fputc('[', out->stream);
    else
        write_cells(out, &out->names);
    if (out->format == FORMAT_MARKDOWN) {
        for (size_t column = 0; column < out->columns; column++)
            fputs(out->numeric[column] ? "| ---: " : "| --- ", out->stream);
        fputs("|\n", out->stream);
    }
    out->header_written = true;
    write_cells(out, &out->held);
    buffer_clear(&out->held);
}

/* Starts a cell, and returns where its text goes. */
static inline struct buffer *begin_cell(struct output *out)
{
    if (!out->header_written && output_for_people(out)) {
        out->cell_start = out->held.length;
        return &out->held;
    }
    if (!out->header_written)
        write_header(out);
    open_cell(out);
    return &out->line;
}

static void hold_cell(struct output *out, bool numeric)
{
    if (out->held.length > out->cell_start) {
        const size_t width = utf8_count(buffer_text(&out->held) + out->cell_start);
        if (width > out->widths[out->column])
            out->widths[out->column] = width < WIDEST_PADDED ? width : WIDEST_PADDED;
        out->numeric[out->column] = out->numeric[out->column] || numeric;
    }
    buffer_add_char(&out->held, '\0');
    if (++out->column < out->columns)
        return;
    out->column = 0;
    if (++out->rows == TABLE_ROWS_HELD)
        write_header(out);
}

static void end_cell(struct output *out, bool numeric)
{
    if (!out->header_written)
        hold_cell(out, numeric);
    else if (close_cell(out))
        out->rows++;
}

/* Starts a cell that a wiki sorts by `place`, whatever its text. */
static struct buffer *begin_sorted_cell(struct output *out, double place)
{
    struct buffer *cell = begin_cell(out);
    out->contents[out->column] |= HAS_FIGURE;
    if (out->format != FORMAT_WIKI)
        return cell;
    /* Chances near 1 differ only in their last digits. */
    const bool needs_all = out->style.rounding.count > TABLE_DIGITS ||
                           (place > 0.999 && place < 1) || fabs(place) >= 1e5;
    buffer_printf(cell, "data-sort-value=\"%.*g\" | ", needs_all ? 16 : 7, place);
    return cell;
}

static struct buffer *begin_text_cell(struct output *out, const char *text)
{
    double place;
    if (out->format != FORMAT_WIKI || !*text)
        return begin_cell(out);
    if (number_in_text(text, &place) && isfinite(place))
        return begin_sorted_cell(out, place);
    out->contents[out->column] |= HAS_WORDS;
    return begin_cell(out);
}

void table_text(struct output *out, const char *text)
{
    escape_text(begin_text_cell(out, text), out->format, text);
    end_cell(out, false);
}

void table_label(struct output *out, const char *text, double place)
{
    escape_text(begin_sorted_cell(out, place), out->format, text);
    end_cell(out, true);
}

void table_textf(struct output *out, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    table_text(out, buffer_text(&text));
    out->failed = out->failed || text.failed;
    buffer_free(&text);
}

void table_digits(struct output *out, const char *digits)
{
    const bool is_plain = !digits[strspn(digits, "-0123456789")];
    buffer_add_text(is_plain ? begin_cell(out) : begin_text_cell(out, digits), digits);
    end_cell(out, true);
}

void table_empty(struct output *out)
{
    table_digits(out, out->format == FORMAT_JSON ? "null" : "");
}

static void add_whole(struct output *out, bool negative, uint64_t size)
{
    const uint64_t last_safe_in_javascript = (UINT64_C(1) << 53) - 1;
    const bool quoted = out->format == FORMAT_JSON && size > last_safe_in_javascript;
    struct buffer *cell = begin_cell(out);
    if (quoted)
        buffer_add_char(cell, '"');
    if (negative)
        buffer_add_char(cell, '-');
    if (size < 10)
        buffer_add_char(cell, (char)('0' + size));
    else
        buffer_add_unsigned(cell, size);
    if (quoted)
        buffer_add_char(cell, '"');
    end_cell(out, true);
}

void table_unsigned(struct output *out, uint64_t number)
{
    add_whole(out, false, number);
}

void table_value(struct output *out, struct value value)
{
    if (!value.text) {
        const uint64_t bits = (uint64_t)value.number;
        add_whole(out, value.number < 0, value.number < 0 ? 0 - bits : bits);
    } else if (*value.text) {
        escape_value(begin_text_cell(out, value.text), out->format, value.text);
        end_cell(out, false);
    } else {
        table_empty(out);
    }
}

void table_count(struct output *out, uint64_t count)
{
    if (output_for_people(out))
        table_digits(out, with_commas(count).text);
    else
        table_unsigned(out, count);
}

static void add_figure(struct output *out, mpq_srcptr number, bool is_chance)
{
    if (output_for_people(out)) {
        const struct phrase text = is_chance ? chance_for_people(number, out->style.rounding)
                                             : number_for_people(number, out->style.rounding);
        table_label(out, text.text, fraction_value(number));
    } else if (out->style.rounding.kind != ROUND_AS_USUAL) {
        table_digits(out, number_for_programs(number, out->style.rounding, is_chance).text);
    } else {
        const struct phrase tiny = fraction_if_tiny(number, 1, MOST_DIGITS);
        table_digits(out, (tiny.text[0] ? tiny : number_in_full(fraction_value(number))).text);
    }
}

static void add_double(struct output *out, double number, bool is_chance)
{
    if (!isfinite(number)) {
        table_empty(out);
    } else if (!output_for_people(out) && out->style.rounding.kind == ROUND_AS_USUAL) {
        table_digits(out, number_in_full(number).text);
    } else {
        mpq_t exact;
        mpq_init(exact);
        mpq_set_d(exact, number);
        add_figure(out, exact, is_chance);
        mpq_clear(exact);
    }
}

void table_real(struct output *out, double number)
{
    add_double(out, number, false);
}

void table_exact_real(struct output *out, mpq_srcptr number)
{
    add_figure(out, number, false);
}

void table_chance(struct output *out, double chance)
{
    add_double(out, chance, true);
}

void table_exact_chance(struct output *out, mpq_srcptr chance)
{
    add_figure(out, chance, true);
}

void table_one_in(struct output *out, mpq_srcptr inverse)
{
    if (output_for_people(out))
        table_label(out, one_in_for_people(inverse, out->style.rounding).text,
                    fraction_value(inverse));
    else
        table_exact_real(out, inverse);
}

void table_fraction(struct output *out, mpq_srcptr fraction)
{
    struct buffer text = {0};
    fraction_write(&text, fraction);
    if (output_for_people(out) && text.length > LONGEST_FRACTION &&
        !out->style.shows_long_fractions) {
        out->contents[out->column] |= HAS_LONG_FRACTION;
        table_empty(out);
    } else {
        /* A 0 or a 1 is no reason to keep a column whose other fractions are all left out. */
        const bool is_whole = mpz_cmp_ui(mpq_denref(fraction), 1) == 0;
        escape_text(is_whole ? begin_cell(out) : begin_sorted_cell(out, fraction_value(fraction)),
                    out->format, buffer_text(&text));
        end_cell(out, out->format == FORMAT_WIKI);
    }
    out->failed = out->failed || text.failed;
    buffer_free(&text);
}

void table_bar(struct output *out, double share)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const long length = share > 0 ? lround(fmin(share, 1) * BAR_WIDTH * 8) : 0;
    struct buffer *cell = begin_cell(out);
    for (long full = 0; full < length / 8; full++)
        buffer_add_text(cell, "█");
    buffer_add_text(cell, eighths[length % 8]);
    end_cell(out, false);
}

/* Takes one column out of rows of cells that each end in a zero. */
static void cut_cells(struct buffer *cells, size_t cut, size_t columns)
{
    size_t kept = 0;
    for (size_t at = 0, count = 0; at < cells->length; count++) {
        const size_t size = strlen(cells->bytes + at) + 1;
        if (count % columns != cut) {
            memmove(cells->bytes + kept, cells->bytes + at, size);
            kept += size;
        }
        at += size;
    }
    cells->length = kept;
}

static void cut_column(struct output *out, size_t cut)
{
    cut_cells(&out->names, cut, out->columns);
    cut_cells(&out->held, cut, out->columns);
    out->columns--;
    for (size_t column = cut; column < out->columns; column++) {
        out->widths[column] = out->widths[column + 1];
        out->numeric[column] = out->numeric[column + 1];
        out->contents[column] = out->contents[column + 1];
    }
}

/* True if there was a column of nothing else. */
static bool cut_long_fractions(struct output *out)
{
    const size_t before = out->columns;
    for (size_t column = before; column-- && !out->header_written && !output_lacks_memory(out);)
        if (out->contents[column] == HAS_LONG_FRACTION && out->columns > 1)
            cut_column(out, column);
    return out->columns < before;
}

void table_end(struct output *out)
{
    while (out->column)
        table_empty(out);
    const bool has_lost_column = cut_long_fractions(out);
    bool has_gaps = false;
    for (size_t column = 0; column < out->columns; column++)
        has_gaps = has_gaps || (out->contents[column] & HAS_LONG_FRACTION);
    if (!out->header_written)
        write_header(out);
    if (out->format == FORMAT_WIKI)
        fputs("|}\n", out->stream);
    if (out->format == FORMAT_JSON)
        fputs("\n]\n", out->stream);
    buffer_clear(&out->names);
    out->columns = 0;
    out->rows = 0;
    out->header_written = out->after_remark = false;
    out->wrote_before = true;
    if (has_gaps)
        output_remark(out, "Fractions of over %d characters are left out.", LONGEST_FRACTION);
    else if (has_lost_column)
        output_hint(out, "The fractions are too long to show; --format tsv gives them.");
}
