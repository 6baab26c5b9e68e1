#include "plots/key.h"

#include <assert.h>
#include <math.h>

#include "plots/lettering.h"

static void add_entry(struct key *key, enum key_symbol symbol, size_t series, const char *text)
{
    key->entries[key->count++] =
        (struct key_entry){.symbol = symbol, .series = series, .text = text};
}

static void list_entries(const struct chart *chart, struct key *key)
{
    assert(chart->series.count <= MOST_SERIES);
    for (size_t series = 0; series < chart->series.count; series++) {
        const char *name = chart->series.values[series].text;
        const bool has_samples = series_has(chart, series).samples;
        if (*name || has_samples)
            add_entry(key, KEY_SERIES, series, *name ? name : "sampled");
    }
    if (chart_has(chart).samples)
        add_entry(key, KEY_INTERVAL, 0, "95% interval");
    if (chart_has(chart).both)
        add_entry(key, KEY_EXACT, 0, chart->exact_name);
}

void key_arrange(const struct chart *chart, double size, double width, struct key *key)
{
    *key = (struct key){0};
    if (chart->kind == HEAT_MAP)
        return;
    list_entries(chart, key);
    const double symbol = KEY_SYMBOL_WIDTH * size;
    double left = 0;
    for (struct key_entry *entry = key->entries; entry < key->entries + key->count; entry++) {
        entry->text_width = fmin(lettering_width(entry->text, size), width - symbol);
        if (!key->rows || left + symbol + entry->text_width > width) {
            key->rows++;
            left = 0;
        }
        entry->left = left;
        entry->row = key->rows - 1;
        left += symbol + entry->text_width + 1.3 * size;
    }
}
