/* Sorts the values of a column into a few classes, for the tests of pairs of columns. Few values
 * are a class each. Many numbers fall into ranges, and many texts but the commonest go by their
 * first letter. */
#ifndef ANALYSIS_COMPARE_SAMPLES_COLUMN_CLASSES_H
#define ANALYSIS_COMPARE_SAMPLES_COLUMN_CLASSES_H

#include "analysis/compare/samples/column_counts.h"

enum { MOST_CLASSES = 64, NUMBER_RANGES = 16 };

struct column_classes {
    const struct column_counts *column;
    size_t count;
    struct phrase names[MOST_CLASSES];

    /* The rest is private. */
    size_t ranges;                /* they are the first classes */
    double starts[NUMBER_RANGES]; /* of each */
    size_t first_letter;          /* the class of 'a' */
};

/* The column must be settled, and outlive the classes. */
bool column_classes_make(struct column_classes *classes, struct column_counts *column,
                         struct error *error);
size_t column_class_of(const struct column_classes *classes, const char *cell, size_t length);

#endif
