/* Measures how long `rollcheck serve` takes to answer over loopback, from connecting to the last
 * byte. Each time is the median of several. */
#include <stdlib.h>

#include "base/parallel.h"
#include "tests/support/web_client.h"

enum { ROUNDS = 21 };

static int compare_times(const void *left, const void *right)
{
    const double difference = *(const double *)left - *(const double *)right;
    if (difference < 0)
        return -1;
    return difference > 0;
}

static void bench_question(const struct test_server *server, const char *what, const char *words,
                           double target)
{
    struct http_reply reply = {0};
    double times[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        const double start = seconds_now();
        REQUIRE(http_ask(server, words, &reply) == 200 && http_reply_has(&reply, "\"ok\":true"));
        times[round] = (seconds_now() - start) * 1000;
    }
    buffer_free(&reply.text);
    qsort(times, ROUNDS, sizeof *times, compare_times);
    const double median = times[ROUNDS / 2];
    printf("%-58s %8.3g %-22s at most %g: %s\n", what, median, "ms", target,
           median <= target ? "met" : "MISSED");
}

int main(void)
{
    struct test_server server = test_server_start("");
    bench_question(&server, "The page: a wish for dragon scale mail",
                   "wish&blessed greased %2B3 gray dragon scale mail&--format=page", 50);
    bench_question(&server, "The page: a wish for an artifact",
                   "wish&blessed %2B2 Grayswandir&--artifacts=3&--format=page", 50);
    bench_question(&server, "The page: a plot of name lengths",
                   "plot&crawl-name&--by=length&--format=svg", 500);
    bench_question(
        &server, "The page: a plot of a sweep over six wishes",
        "plot&nethack-wish&--wish=%2B{N} long sword&--where=spe = {N}&--sweep=N=1..6&--format=svg",
        500);
    test_server_stop(&server);
    return 0;
}
