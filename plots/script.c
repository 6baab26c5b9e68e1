/* Writes a chart's gnuplot script and data; declared in chart.h. All text goes in the script, and
 * the data holds numbers alone. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "plots/chart.h"

enum {
    CAPTION_PIXELS = 7,
    TITLE_PIXELS = 11,
    TICK_PIXELS = 9,
    LONGEST_TICK = 30,
    MOST_NUMBER_TICKS = 32
};

/* Anything that would make the SVG malformed becomes a space: bad UTF-8, a control character, and
 * the '>' of "]]>". */
static void add_clean(struct buffer *out, const char *text, size_t most)
{
    for (const char *at = text; *at; most--) {
        if (!most) {
            buffer_add_text(out, "...");
            return;
        }
        const size_t length = utf8_length(at);
        const bool closes_cdata = *at == '>' && at - text >= 2 && at[-1] == ']' && at[-2] == ']';
        const bool not_a_character =
            strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0;
        if (!length || iscntrl((unsigned char)*at) || closes_cdata || not_a_character)
            buffer_add_char(out, ' ');
        else
            buffer_add(out, at, length);
        at += length ? length : 1;
    }
}

/* gnuplot runs what is between backticks, and has no one way to escape a character that is safe
 * next to any other. So unless all of a text is harmless, all of it is written in octal. */
static void add_quoted(struct buffer *script, const char *text, bool is_tick)
{
    bool harmless = true;
    for (const char *at = text; *at; at++)
        harmless = harmless && (isalnum((unsigned char)*at) || strchr(" .,:;+-=/()<>_\n", *at));
    buffer_add_char(script, '"');
    for (const char *at = text; *at; at++) {
        if (harmless)
            buffer_add(script, *at == '\n' ? "\\n" : at, *at == '\n' ? 2 : 1);
        for (int copy = 0; !harmless && copy <= (is_tick && *at == '%'); copy++)
            buffer_printf(script, "\\%03o", (unsigned char)*at);
    }
    buffer_add_char(script, '"');
}

/* Breaks lines at spaces, and returns how many there are. */
static size_t wrap(struct buffer *text, size_t width)
{
    size_t lines = 1;
    char *space = NULL;
    for (char *at = text->bytes, *start = at; at && *at; at++) {
        space = *at == ' ' ? at : space;
        if (space && (size_t)(at - start) >= width) {
            *space = '\n';
            start = space + 1;
            space = NULL;
            lines++;
        }
    }
    return lines;
}

static size_t set_text(struct buffer *script, const char *name, const char *text, size_t width)
{
    struct buffer clean = {0};
    add_clean(&clean, text ? text : "", 4 * width);
    const size_t lines = wrap(&clean, width);
    buffer_printf(script, "%s = ", name);
    add_quoted(script, buffer_text(&clean), false);
    buffer_add_char(script, '\n');
    script->failed = script->failed || clean.failed;
    buffer_free(&clean);
    return lines;
}

static bool has_number_axis(const struct chart *chart)
{
    for (size_t at = 0; at < chart->x_count; at++)
        if (chart->xs[at].text || (at && chart->xs[at].number <= chart->xs[at - 1].number))
            return false;
    const double span = (double)chart->xs[chart->x_count - 1].number - (double)chart->xs[0].number;
    return chart->kind == LINE_CHART || span < 4.0 * (double)chart->x_count + 8;
}

static double position(const struct chart *chart, bool number_axis, size_t index)
{
    return number_axis ? (double)chart->xs[index].number : (double)index;
}

static void set_ticks(struct buffer *script, char axis, const struct value *values, size_t count)
{
    struct buffer clean = {0};
    buffer_printf(script, "set %ctics (", axis);
    for (size_t at = 0; at < count; at++) {
        struct phrase room;
        buffer_clear(&clean);
        add_clean(&clean, value_label(values[at], &room), LONGEST_TICK);
        add_quoted(script, buffer_text(&clean), true);
        buffer_printf(script, " %zu%s", at, at + 1 < count ? ", \\\n    " : ")\n");
    }
    buffer_free(&clean);
}

/* The extra lines that slanted labels take; 0 if they fit upright. */
static double tick_lines(const struct chart *chart)
{
    size_t longest = 0;
    const size_t labels = has_number_axis(chart) ? 0 : chart->x_count;
    for (size_t at = 0; at < labels; at++) {
        struct phrase room;
        const size_t length = utf8_count(value_label(chart->xs[at], &room));
        longest = length > longest ? length : longest;
    }
    const bool fits = (double)(longest * chart->x_count * TICK_PIXELS) < 0.85 * chart->look.width;
    return fits ? 0 : 0.27 * fmin((double)longest, LONGEST_TICK + 3);
}

static double scaled(const struct chart *chart, double number)
{
    return chart->percent ? 100 * number : number;
}

static void set_y_range(struct buffer *script, const struct chart *chart)
{
    double low = chart->look.logarithmic ? INFINITY : 0;
    double high = -INFINITY;
    for (size_t at = 0; at < chart->x_count * chart->series_count; at++) {
        const struct point *point = &chart->points[at];
        const double numbers[] = {point->exact, point->sampled, point->high};
        for (size_t which = 0; which < COUNT_OF(numbers); which++) {
            const double number = scaled(chart, numbers[which]);
            low = number > 0 || !chart->look.logarithmic ? fmin(low, number) : low;
            high = fmax(high, number);
        }
    }
    if (!chart->look.logarithmic) {
        const double room = chart->kind == HEAT_MAP ? 0 : 0.05 * (high - low);
        high = high > low ? high + room : low + 1;
        low -= low < 0 ? room : 0;
    } else {
        low = isfinite(low) ? pow(10, fmax(floor(log10(low) - 0.1), -300)) : 0.1;
        high = fmax(chart->kind == HEAT_MAP ? high : high * 2, low * 10);
    }
    buffer_printf(script, "y_low = %.6e; y_high = %.6e\n", low, high);
}

static bool is_sampled(const struct chart *chart, size_t series)
{
    for (size_t at = 0; at < chart->x_count; at++)
        if (!isnan(chart->points[series * chart->x_count + at].sampled))
            return true;
    return false;
}

static void set_series(struct buffer *script, const struct chart *chart)
{
    size_t first_sampled = 0;
    size_t longest = 0;
    buffer_printf(script, "series = %zu\narray names[series]; array sampled[series]\n",
                  chart->series_count);
    for (size_t at = 0; chart->kind != HEAT_MAP && at < chart->series_count; at++) {
        struct phrase room;
        const bool sampled = is_sampled(chart, at);
        const size_t length = utf8_count(value_text(chart->names[at], &room));
        longest = length > longest ? length : longest;
        first_sampled = !first_sampled && sampled ? at + 1 : first_sampled;
        buffer_printf(script, "sampled[%zu] = %d; ", at + 1, sampled);
        set_text(script, phrase_of("names[%zu]", at + 1).text, value_text(chart->names[at], &room),
                 chart->look.width);
    }
    /* gnuplot gives every entry of the key the width of the longest. */
    const double entries = (longest ? (double)chart->series_count : 0) + (first_sampled ? 2 : 0);
    const double across =
        fmax(1, floor(0.85 * chart->look.width / (fmax((double)longest, 12) + 6) / CAPTION_PIXELS));
    buffer_printf(script, "first_sampled = %zu; key_lines = %.0f\n", first_sampled,
                  ceil(entries / across));
}

void chart_script(const struct chart *chart, const char *picture, const char *data_file,
                  struct buffer *script)
{
    static const char *const scripts[] = {[BAR_CHART] = "plots/bars.gp",
                                          [LINE_CHART] = "plots/lines.gp",
                                          [HEAT_MAP] = "plots/heat.gp"};
    const struct chart_look *look = &chart->look;
    const bool number_axis = has_number_axis(chart);
    const double first = position(chart, number_axis, 0);
    const double last = position(chart, number_axis, chart->x_count - 1);
    buffer_add_text(script, "# Written by rollcheck. Run gnuplot on this file to draw the picture "
                            "again.\n\npicture_file = ");
    add_quoted(script, picture, false);
    buffer_add_text(script, "\ndata_file = ");
    add_quoted(script, data_file, false);
    buffer_printf(
        script, "\npng = %d; width = %u; height = %u; dark = %d; logarithmic = %d; percent = %d\n",
        tolower((unsigned char)picture[strlen(picture) - 2]) == 'n', look->width, look->height,
        look->dark, look->logarithmic, chart->percent);
    buffer_printf(script, "heading_lines = %zu\n",
                  set_text(script, "heading", chart->title, look->width / TITLE_PIXELS));
    set_text(script, "x_label", chart->x_label, look->width / TICK_PIXELS);
    set_text(script, "y_label", chart->y_label, look->height / TICK_PIXELS);
    set_text(script, "value_label", chart->value_label, look->height / TICK_PIXELS);
    buffer_printf(script, "caption_lines = %zu; ",
                  set_text(script, "caption", chart->caption, look->width / CAPTION_PIXELS));
    buffer_printf(script, "tick_lines = %.2f\nx_low = %.1f; x_high = %.1f; x_count = %zu\n",
                  tick_lines(chart), first, last, chart->x_count);
    set_y_range(script, chart);
    set_series(script, chart);
    buffer_printf(script, "\n%s\n", embedded_text("plots/style.gp"));
    if (!number_axis)
        set_ticks(script, 'x', chart->xs, chart->x_count);
    else if (last - first <= MOST_NUMBER_TICKS)
        buffer_printf(script, "set xtics %.0f, %d, %.0f\n", first,
                      (last - first) * 3 * TICK_PIXELS > look->width ? 2 : 1, last + 0.6);
    if (chart->kind == HEAT_MAP)
        set_ticks(script, 'y', chart->names, chart->series_count);
    buffer_printf(script, "\n%s", embedded_text(scripts[chart->kind]));
}

static void add_number(struct buffer *data, const struct chart *chart, double number)
{
    if (isnan(number) || (chart->look.logarithmic && number <= 0))
        buffer_add_text(data, " NaN");
    else
        buffer_printf(data, " %.12g", scaled(chart, number));
}

void chart_data(const struct chart *chart, struct buffer *data)
{
    const bool number_axis = has_number_axis(chart);
    buffer_printf(data,
                  chart->kind == HEAT_MAP
                      ? "# x, y, value%s\n"
                      : "# x, then for each series: exact, sampled, low, high%s\n",
                  chart->percent ? " (in percent)" : "");
    for (size_t x = 0; x < chart->x_count; x++) {
        if (chart->kind != HEAT_MAP)
            buffer_printf(data, "%.0f", position(chart, number_axis, x));
        for (size_t series = 0; series < chart->series_count; series++) {
            const struct point *point = &chart->points[series * chart->x_count + x];
            const double shown = isnan(point->sampled) ? point->exact : point->sampled;
            if (chart->kind != HEAT_MAP) {
                add_number(data, chart, point->exact);
                add_number(data, chart, point->sampled);
                add_number(data, chart, point->low);
                add_number(data, chart, point->high);
            } else if (shown > 0) {
                buffer_printf(data, "%.0f %zu %.12g\n", position(chart, number_axis, x), series,
                              scaled(chart, shown));
            }
        }
        buffer_add(data, "\n", chart->kind != HEAT_MAP);
    }
}
