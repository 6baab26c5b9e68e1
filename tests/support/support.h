/* What the test suites share. They run from the project's root. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "gen/engine/distribution.h"
#include "gen/engine/model.h"

/* Like an assertion, in a form that static analysis knows does not return. */
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
_Noreturn void give_up(const char *what, const char *file, int line);

/* Opens "nethack-wish|wish=+2 dagger|rules=3.6". */
struct model *open_model(const char *specification);

/* The exact odds of the fields in "length,words", sorted. */
struct distribution exact_odds(const struct model *model, const char *fields);

/* Compares with "133/165". */
void assert_fraction(mpq_srcptr actual, const char *expected);
void assert_near(double actual, double expected, double relative_tolerance);
void assert_contains(const char *text, const char *part);

/* The whole recording in ../shared if that is there, else the extract in tests/recordings. */
struct phrase recording_path(const char *name);

/* A plain TSV file, read apart from the product's own reader. It skips # comments. */
enum { TSV_COLUMNS = 32 };

struct tsv {
    FILE *file;
    char *header_line, *line;
    size_t capacity;
    const char *names[TSV_COLUMNS], *cells[TSV_COLUMNS];
    size_t width;
};

struct tsv tsv_open(const char *path);

/* Closes the file at its end. */
bool tsv_next(struct tsv *tsv);

/* NULL if there is no such column. */
const char *tsv_cell(const struct tsv *tsv, const char *name);

/* Opens a generator, for replay, with the options that the row's columns give. */
struct model *tsv_model(const struct tsv *tsv, const char *generator);

/* Replays every row of a recording, comparing all its fields and draws; returns how many. */
size_t replay_recording(const char *generator, const char *name);

/* Runs a shell command in a scratch folder that lasts as long as the suite. `rollcheck` is on its
 * PATH, and $PROJECT is the project's root. The result lasts until the next command. */
struct ran {
    int status;
    const char *out, *err;
};

struct ran shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, but fails the test unless the exit status is `status`. */
struct ran shell_expecting(int status, const char *format, ...) PRINTF_LIKE(2, 3);

/* rollcheck's arguments, its exit status, and a part of what it prints on either stream. */
struct said {
    const char *arguments;
    int status;
    const char *part;
};

void assert_all_said(const struct said *cases, size_t count);

/* A path in the scratch folder. */
struct phrase scratch_path(const char *name);
void scratch_write(const char *name, const char *text);

#endif
