/* The firmware's TCP port, on which narasim is the only client. No socket is opened: the sandbox
 * refuses every one that is not played here. */
#include "sim/firmware/preload/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>

static int client_file = -1;

int dummy_file(void)
{
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

REPLACES(socket, int, open_socket, int domain, int type, UNUSED int protocol)
{
    if (domain == AF_INET && (type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_STREAM) {
        return dummy_file();
    }
    errno = EACCES;
    return -1;
}

REPLACES(bind, int, succeed_on_socket, void)
{
    return 0;
}
ALSO_REPLACES(listen, succeed_on_socket, bind);
ALSO_REPLACES(setsockopt, succeed_on_socket, bind);
ALSO_REPLACES(__setsockopt64, succeed_on_socket, bind);

REPLACES(connect, int, connect_nowhere, void)
{
    errno = ENETUNREACH;
    return -1;
}

REPLACES(accept, int, accept_client, void)
{
    if (client_file < 0 && attached()->client_count > 0) {
        return client_file = dummy_file();
    }
    errno = EWOULDBLOCK;
    return -1;
}
ALSO_REPLACES(accept4, accept_client, accept);

REPLACES(read, ssize_t, read_file, int file, void *bytes, size_t count)
{
    if (file != client_file || file < 0) {
        return HIDDEN(read, read_file)(file, bytes, count);
    }
    const size_t left = mailbox->client_count - mailbox->client_taken;
    if (left == 0) {
        errno = EAGAIN;
        return -1;
    }
    count = count < left ? count : left;
    memcpy(bytes, mailbox->from_client + mailbox->client_taken, count);
    mailbox->client_taken += count;
    return (ssize_t)count;
}
ALSO_REPLACES(__read_chk, read_file, read);

REPLACES(write, ssize_t, write_file, int file, const void *bytes, size_t count)
{
    if (file != client_file || file < 0) {
        return HIDDEN(write, write_file)(file, bytes, count);
    }
    for (size_t done = 0; done < count; done += MAILBOX_FRAME_BYTES) {
        put_output(OUTPUT_CLIENT, (const uint8_t *)bytes + done,
                   count - done < MAILBOX_FRAME_BYTES ? count - done : MAILBOX_FRAME_BYTES);
    }
    return (ssize_t)count;
}

REPLACES(close, int, close_file, int file)
{
    client_file = file == client_file ? -1 : client_file;
    return HIDDEN(close, close_file)(file);
}
