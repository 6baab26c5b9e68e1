/* Files of the source tree that are compiled into the program: gnuplot scripts and data tables. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

struct embedded_file {
    const char *path;
    const char *text;
};

/* Ends with a NULL path. */
extern const struct embedded_file embedded_files[];

/* The text of "plots/style.gp", say; empty if there is no such file. */
const char *embedded_text(const char *path);

#endif
