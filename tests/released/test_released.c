/* Holds every command's tsv output and exit status to those of each release, which has a folder
 * here named after its commit. New columns may follow the released ones. A release's
 * corrections.tsv lists what else may differ. */
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/support.h"

enum { MOST_COLUMNS = 64, MOST_LINES = 2000, MOST_CORRECTIONS = 200 };

/* Sentences may be reworded, and dates and the program's version move on. */
static const char *const free_columns[] = {"detail", "evidence", "reason",  "about",
                                           "3.6",    "3.7/5.0",  "created", "program"};

struct correction {
    char *commands, *change;
    bool matched;
};

static struct correction corrections[MOST_CORRECTIONS];
static size_t correction_count;

struct recorded_case {
    const char *command;
    int status;
    size_t full_length; /* in lines, of which only some were kept */
    char *lines[MOST_LINES];
    size_t line_count;
};

struct split_line {
    struct buffer text;
    char *cells[MOST_COLUMNS];
    size_t count;
};

/* Cuts `text` in place. */
static size_t split(char *text, char separator, char **parts, size_t most)
{
    size_t count = 0;
    while (text) {
        REQUIRE(count < most);
        parts[count++] = text;
        text = strchr(text, separator);
        if (text)
            *text++ = '\0';
    }
    return count;
}

static struct split_line split_cells(const char *line)
{
    struct split_line cut = {0};
    buffer_add(&cut.text, line, strlen(line) + 1);
    cut.count = split((char *)buffer_text(&cut.text), '\t', cut.cells, MOST_COLUMNS);
    return cut;
}

static void read_corrections(const char *path)
{
    for (struct tsv tsv = tsv_open(path); tsv_next(&tsv);) {
        REQUIRE(correction_count < MOST_CORRECTIONS && *tsv_cell(&tsv, "reason"));
        corrections[correction_count++] =
            (struct correction){.commands = strdup(tsv_cell(&tsv, "commands")),
                                .change = strdup(tsv_cell(&tsv, "change"))};
    }
}

static int forget_corrections(void **state)
{
    (void)state;
    while (correction_count) {
        free(corrections[--correction_count].commands);
        free(corrections[correction_count].change);
    }
    return 0;
}

/* What follows `kind` in the next correction of that kind for the command, or NULL. */
static const char *next_correction(const char *command, const char *kind, size_t *at)
{
    while (*at < correction_count) {
        struct correction *correction = &corrections[(*at)++];
        if (fnmatch(correction->commands, command, 0) != 0)
            continue;
        correction->matched = true;
        if (strncmp(correction->change, kind, strlen(kind)) == 0)
            return correction->change + strlen(kind);
    }
    return NULL;
}

static const char *first_correction(const char *command, const char *kind)
{
    return next_correction(command, kind, &(size_t){0});
}

static bool column_may_differ(const char *command, const char *column)
{
    for (size_t at = 0; at < COUNT_OF(free_columns); at++)
        if (strcmp(column, free_columns[at]) == 0)
            return true;
    size_t at = 0;
    for (const char *name; (name = next_correction(command, "column ", &at)) != NULL;)
        if (strcmp(column, name) == 0)
            return true;
    return false;
}

static bool row_may_differ(const char *command, const char *row)
{
    size_t at = 0;
    for (const char *text; (text = next_correction(command, "row ", &at)) != NULL;)
        if (strstr(row, text))
            return true;
    return false;
}

/* The last digits of a decimal depend on the system's maths library. */
static bool same_cell(const char *recorded, const char *actual)
{
    if (strcmp(recorded, actual) == 0)
        return true;
    char *recorded_end;
    char *actual_end;
    const double expected = strtod(recorded, &recorded_end);
    const double found = strtod(actual, &actual_end);
    return strchr(recorded, '.') && !*recorded_end && *actual && !*actual_end &&
           fabs(found - expected) <= 1e-9 * fabs(expected);
}

static bool same_row(const char *command, const struct split_line *header, const char *recorded,
                     const char *actual)
{
    struct split_line old = split_cells(recorded);
    struct split_line new = split_cells(actual);
    bool same = old.count == header->count && new.count >= old.count;
    for (size_t at = 0; same && at < old.count; at++)
        same = same_cell(old.cells[at], new.cells[at]) ||
               column_may_differ(command, header->cells[at]);
    buffer_free(&old.text);
    buffer_free(&new.text);
    return same;
}

/* Scripts cut columns by their place too, so new columns come after the released ones. */
static bool keeps_columns(const char *recorded, const char *actual)
{
    const size_t length = strlen(recorded);
    return strncmp(recorded, actual, length) == 0 && (!actual[length] || actual[length] == '\t');
}

/* The first recorded row that is not among `lines` in its turn, or NULL. */
static const char *missing_row(const struct recorded_case *recorded, char *const *lines,
                               size_t count)
{
    struct split_line header = split_cells(recorded->lines[0]);
    const char *missing = NULL;
    size_t next = 1;
    for (size_t at = 1; !missing && at < recorded->line_count; at++) {
        if (row_may_differ(recorded->command, recorded->lines[at]))
            continue;
        while (next < count &&
               !same_row(recorded->command, &header, recorded->lines[at], lines[next]))
            next++;
        if (next++ >= count)
            missing = recorded->lines[at];
    }
    buffer_free(&header.text);
    return missing;
}

static void compare_output(const struct recorded_case *recorded, char *output, struct buffer *fault)
{
    static char *lines[MOST_LINES];
    const size_t count = split(output, '\n', lines, MOST_LINES) - 1;
    const char *command = recorded->command;
    if (!recorded->line_count || !count) {
        if (count != recorded->full_length && !first_correction(command, "status "))
            buffer_printf(fault, "%zu lines, not %zu", count, recorded->full_length);
        return;
    }
    const char *missing = missing_row(recorded, lines, count);
    if (!keeps_columns(recorded->lines[0], lines[0]) &&
        !row_may_differ(command, recorded->lines[0]))
        buffer_printf(fault, "the columns were\n%s", recorded->lines[0]);
    else if (missing)
        buffer_printf(fault, "this row has changed or gone:\n%s", missing);
    else if ((count > recorded->full_length && !first_correction(command, "more rows")) ||
             (count < recorded->full_length && !first_correction(command, "fewer rows")))
        buffer_printf(fault, "%zu lines, not %zu", count, recorded->full_length);
}

static bool case_holds(const char *release, const struct recorded_case *recorded)
{
    const struct ran ran =
        shell("cd %s && . \"$PROJECT/tests/released/prelude.sh\"\n%s", release, recorded->command);
    const char *corrected = first_correction(recorded->command, "status ");
    const int status = corrected ? (int)strtol(corrected, NULL, 10) : recorded->status;
    struct buffer fault = {0};
    char *output = strdup(ran.out);
    REQUIRE(output);
    if (ran.status != status)
        buffer_printf(&fault, "exit status %d, not %d", ran.status, status);
    else
        compare_output(recorded, output, &fault);
    const bool holds = !*buffer_text(&fault);
    if (!holds)
        fprintf(stderr, "$ %s\n%s\nIt now prints:\n%.1500s%.300s\n", recorded->command,
                buffer_text(&fault), ran.out, ran.err);
    free(output);
    buffer_free(&fault);
    return holds;
}

/* Reads "$ command", "= status S, lines N" and the "|line"s; returns how many lines it took. */
static size_t read_case(char *const *lines, struct recorded_case *recorded)
{
    REQUIRE(lines[0][0] == '$' && lines[1][0] == '=');
    recorded->command = lines[0] + strlen("$ ");
    char *rest;
    recorded->status = (int)strtol(lines[1] + strlen("= status "), &rest, 10);
    recorded->full_length = strtoul(rest + strlen(", lines "), NULL, 10);
    recorded->line_count = 0;
    for (char *const *line = lines + 2; **line == '|'; line++)
        recorded->lines[recorded->line_count++] = *line + 1;
    return 2 + recorded->line_count;
}

static void require_every_command_recorded(const char *release)
{
    shell_expecting(
        0,
        "pin=\"$PROJECT/tests/released/%s\" && grep -v '^#' \"$pin/commands.txt\" >listed && "
        "sed -n 's/^\\$ //p' \"$pin/recorded.txt\" | diff listed -",
        release);
}

static void every_command_prints_what_the_release_did(void **state)
{
    const char *release = *state;
    static char *lines[MOST_LINES];
    static struct recorded_case recorded;
    require_every_command_recorded(release);
    const struct phrase corrections_path = phrase_of("tests/released/%s/corrections.tsv", release);
    read_corrections(corrections_path.text);
    shell_expecting(0, "mkdir %s", release);
    char *text =
        strdup(shell_expecting(0, "cat \"$PROJECT/tests/released/%s/recorded.txt\"", release).out);
    REQUIRE(text);
    const size_t count = split(text, '\n', lines, MOST_LINES) - 1;
    size_t faults = 0;
    for (size_t at = 0; at < count;) {
        at += read_case(lines + at, &recorded);
        if (!case_holds(release, &recorded))
            faults++;
    }
    free(text);
    if (faults)
        fail_msg("%zu commands differ. If that is a correction, give its reason in %s", faults,
                 corrections_path.text);
    for (size_t at = 0; at < correction_count; at++)
        if (!corrections[at].matched)
            fail_msg("the correction for '%s' fits no command", corrections[at].commands);
}

#define RELEASE(commit)                                                                            \
    {                                                                                              \
        .name = "release " commit, .test_func = every_command_prints_what_the_release_did,         \
        .teardown_func = forget_corrections, .initial_state = (char[])                             \
        {                                                                                          \
            commit                                                                                 \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {RELEASE("94d8d81"), RELEASE("0c9bb3b")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
