#include "cli/time_limit.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/parallel.h"
#include "cli/command.h"
#include "report/asker.h"

static struct {
    enum format format;
    char *message;
    size_t length;
} limit;

static void stop(int number)
{
    (void)number;
    (void)!write(limit.format == FORMAT_TEXT ? STDERR_FILENO : STDOUT_FILENO, limit.message,
                 limit.length);
    _exit(EXIT_TROUBLE);
}

void time_limit_answers_in(enum format format)
{
    limit.format = format;
}

/* A signal handler can do no more than write bytes that are ready. */
static void prepare_message(const char *place)
{
    FILE *stream = open_memstream(&limit.message, &limit.length);
    if (!stream)
        return;
    struct answer answer = {0};
    struct output out = {
        .stream = stream, .aside = stream, .answer = &answer, .format = limit.format};
    struct error error;
    error_set_kind(&error, ERROR_TIMEOUT, "%s: " OUT_OF_TIME, place);
    output_conclude(&out, EXIT_TROUBLE, &error);
    output_free(&out);
    fclose(stream);
}

void time_limit_start(double deadline, const char *place)
{
    prepare_message(place);
    signal(SIGALRM, stop);
    /* Whoever started this program may have blocked the signal. */
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
    alarm((unsigned)fmax(1, ceil(deadline - seconds_now())));
}

void time_limit_end(void)
{
    alarm(0);
    signal(SIGALRM, SIG_DFL);
    free(limit.message);
    limit.message = NULL;
    limit.length = 0;
}
