/* The character generator's lists and borrowing rules, checked and linked at load. */
#ifndef GEN_DND_TABLES_H
#define GEN_DND_TABLES_H

#include "base/error.h"
#include "base/map.h"

enum { MOST_ALTERNATIVES = 16, LONGEST_ENTRY = 120 };

struct list {
    const char *key;
    const char **entries;
    size_t count, capacity;
};

/* A race's `borrow` row: "half-elf or gnome". */
struct loan {
    const struct lineage *lenders[MOST_ALTERNATIVES];
    size_t count;
};

/* The name lists of one gender: its own, or those that it picks from. */
struct name_choice {
    const struct list *lists[MOST_ALTERNATIVES];
    size_t count;
};

/* Where a race gets its names: from other races, or from lists by gender. */
struct lineage {
    const char *race;
    struct loan *loans;
    size_t loan_count;
    struct name_choice *by_gender;
    bool linked;
};

struct dnd_tables {
    const struct list *genders, *races, *classes, *backgrounds;
    const struct list **archetypes;  /* by class */
    const struct lineage **lineages; /* by race */
    char *text;
    struct map lists, lineage_map;
};

/* `tables` starts as {0}; free it even if this fails. */
bool dnd_tables_load(struct dnd_tables *tables, const char *lines, struct error *error);
void dnd_tables_free(struct dnd_tables *tables);

#endif
