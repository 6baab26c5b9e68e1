#include "tests/support/web_client.h"

#include <arpa/inet.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 130 };

struct test_server test_server_start(const char *flags)
{
    struct buffer script = {0};
    int ends[2];
    shell_expecting(0, "mkdir -p served");
    REQUIRE(pipe(ends) == 0);
    buffer_printf(
        &script,
        "TMPDIR=%s exec \"${ROLLCHECK:-build/rollcheck}\" serve --port 0 --stop-after 300 %s",
        scratch_path("served").text, flags);
    fflush(NULL);
    struct test_server server = {.id = fork()};
    if (server.id == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", buffer_text(&script), (char *)NULL);
        _exit(127);
    }
    buffer_free(&script);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    REQUIRE(server.id > 0 && output);
    REQUIRE(fgets(server.first_line.text, sizeof server.first_line.text, output));
    fclose(output);
    const char *port = strrchr(server.first_line.text, ':');
    REQUIRE(port);
    server.port = (uint16_t)strtoul(port + 1, NULL, 10);
    return server;
}

size_t test_server_workers(void)
{
    glob_t folders;
    if (glob(scratch_path("served/*").text, 0, NULL, &folders) != 0)
        return 0;
    const size_t count = folders.gl_pathc;
    globfree(&folders);
    return count;
}

void test_server_stop(struct test_server *server)
{
    int status;
    REQUIRE(kill(server->id, SIGTERM) == 0 && waitpid(server->id, &status, 0) == server->id);
    assert_int_equal(status, 0);
    assert_int_equal(test_server_workers(), 0);
}

int http_send(const struct test_server *server, const char *request, const char *headers,
              const char *body)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s HTTP/1.1\r\n", request);
    if (strncmp(headers, "Host:", strlen("Host:")) != 0)
        buffer_printf(&text, "Host: 127.0.0.1:%u\r\n", server->port);
    if (*body)
        buffer_printf(&text, "Content-Length: %zu\r\n", strlen(body));
    buffer_printf(&text, "%sConnection: close\r\n\r\n%s", headers, body);

    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(server->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    if (client >= 0 &&
        setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
        connect(client, (const struct sockaddr *)&address, sizeof address) == 0)
        send(client, buffer_text(&text), text.length, MSG_NOSIGNAL);
    buffer_free(&text);
    return client;
}

int http_receive(int socket, struct http_reply *reply)
{
    static const char start[] = "HTTP/1.1 ";
    char block[4096];
    buffer_clear(&reply->text);
    for (ssize_t got; (got = read(socket, block, sizeof block)) > 0;)
        buffer_add(&reply->text, block, (size_t)got);
    close(socket);
    reply->status = 0;
    if (strncmp(buffer_text(&reply->text), start, strlen(start)) == 0)
        reply->status = (int)strtol(reply->text.bytes + strlen(start), NULL, 10);
    return reply->status;
}

int http_ask(const struct test_server *server, const char *words, struct http_reply *reply)
{
    return http_receive(http_send(server, "POST /ask", "", words), reply);
}

bool http_reply_has(const struct http_reply *reply, const char *part)
{
    return strstr(buffer_text(&reply->text), part) != NULL;
}
