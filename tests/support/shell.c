/* Runs the program as a user would, in a scratch folder. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/support.h"

static char folder[] = "/tmp/rollcheck-test-XXXXXX";
static struct buffer standard_output, standard_error;

static int run_script(const char *script)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", script, (char *)NULL);
        _exit(127);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void remove_folder(void)
{
    run_script(phrase_of("rm -rf %s", folder).text);
    buffer_free(&standard_output);
    buffer_free(&standard_error);
}

struct phrase scratch_path(const char *name)
{
    static bool made;
    if (!made) {
        REQUIRE(mkdtemp(folder));
        atexit(remove_folder);
        made = true;
    }
    return phrase_of("%s/%s", folder, name);
}

void scratch_write(const char *name, const char *text)
{
    FILE *file = fopen(scratch_path(name).text, "w");
    REQUIRE(file);
    fputs(text, file);
    REQUIRE(fclose(file) == 0);
}

static const char *slurp(const char *name, struct buffer *text)
{
    FILE *file = fopen(scratch_path(name).text, "r");
    REQUIRE(file);
    buffer_clear(text);
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) != 0;)
        buffer_add(text, block, got);
    fclose(file);
    return buffer_text(text);
}

static struct ran run(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

static struct ran run(const char *format, va_list arguments)
{
    struct buffer script = {0};
    buffer_printf(&script,
                  "export PROJECT=\"$PWD\" ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99\n"
                  "export LC_ALL=C.UTF-8\n"
                  "PATH=\"$(dirname \"${ROLLCHECK:-$PWD/build/rollcheck}\"):$PATH\"\n"
                  "cd %s && exec >.out 2>.err </dev/null\n",
                  scratch_path("").text);
    buffer_vprintf(&script, format, arguments);
    const int status = run_script(buffer_text(&script));
    buffer_free(&script);
    return (struct ran){status, slurp(".out", &standard_output), slurp(".err", &standard_error)};
}

struct ran shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct ran ran = run(format, arguments);
    va_end(arguments);
    return ran;
}

struct ran shell_expecting(int status, const char *format, ...)
{
    char command[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    const struct ran ran = run(format, arguments);
    va_end(arguments);
    if (ran.status != status)
        fail_msg("exit status %d, not %d, from: %s\n%.300s\n%.350s", ran.status, status, command,
                 ran.err, ran.out);
    return ran;
}

void assert_all_said(const struct said *cases, size_t count)
{
    size_t faults = 0;
    for (const struct said *said = cases; said < cases + count; said++) {
        const struct ran ran = shell("rollcheck %s", said->arguments);
        if (ran.status == said->status &&
            (strstr(ran.out, said->part) || strstr(ran.err, said->part)))
            continue;
        print_error("%s\nshould end with %d and say: %s\n", said->arguments, said->status,
                    said->part);
        print_error("It ends with %d:\n%.500s%.400s\n", ran.status, ran.out, ran.err);
        faults++;
    }
    assert_int_equal(faults, 0);
}
