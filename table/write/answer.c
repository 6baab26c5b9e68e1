#include "table/write/answer.h"

#include <stdlib.h>

const char *remark_kind_name(enum remark_kind kind)
{
    static const char *const names[] = {
        [REMARK_NOTE] = "note",         [REMARK_WARNING] = "warning", [REMARK_HINT] = "hint",
        [REMARK_HEADLINE] = "headline", [REMARK_VERDICT] = "verdict", [REMARK_ADVICE] = "advice",
        [REMARK_CODE] = "code"};
    return names[kind];
}

bool answer_add_remark(struct answer *answer, enum remark_kind kind, const char *text)
{
    if (!array_reserve(&answer->remarks, &answer->capacity, answer->remark_count + 1,
                       sizeof *answer->remarks))
        return false;
    char *copy = strdup(text);
    if (copy)
        answer->remarks[answer->remark_count++] = (struct remark){kind, copy};
    return copy;
}

bool answer_add_cell(struct answer *answer, const struct entry *cell)
{
    struct kept_table *table = &answer->table;
    return array_reserve(&table->cells, &table->capacity, table->cell_count + 1, sizeof *cell) &&
           entry_copy(&table->cells[table->cell_count++], cell);
}

void answer_free(struct answer *answer)
{
    for (size_t at = 0; at < answer->remark_count; at++)
        free(answer->remarks[at].text);
    for (size_t at = 0; at < answer->table.cell_count; at++)
        entry_free(&answer->table.cells[at]);
    free(answer->remarks);
    free(answer->table.cells);
    map_free(&answer->table.columns);
    *answer = (struct answer){0};
}
