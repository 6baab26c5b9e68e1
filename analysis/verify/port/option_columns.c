#include "analysis/verify/port/option_columns.h"

#include "table/write/table.h"

void option_columns_head(struct output *out, const struct generator *generator)
{
    for (size_t at = 0; at < generator->option_count; at++) {
        struct phrase name = phrase_of("%s", generator->options[at].name);
        for (char *letter = name.text; *letter; letter++)
            if (*letter == '-')
                *letter = '_';
        if (!generator->options[at].is_table)
            table_column(out, name.text);
    }
}

void option_columns_write(struct output *out, const struct model *model)
{
    for (size_t at = 0; at < model->generator->option_count; at++)
        if (!model->generator->options[at].is_table)
            table_text(out, model->settings.values[at]);
}
