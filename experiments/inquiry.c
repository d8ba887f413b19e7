#include "experiments/inquiry.h"

#include "analysis/narration/parting.h"
#include "experiments/files.h"
#include "experiments/pool.h"
#include "sim/error.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

/* The first task gives the answer. */
typedef struct {
    const Replay *replays[2];
    const TraceChoice *choice;
    unsigned context_lines;
    int sockets[2]; /* The second run sends its records to the first. */
    char *answer;
} Inquiry;

static GBytes *to_bytes(const char *text)
{
    return g_bytes_new(text, strlen(text) + 1);
}

static void take(void *context, size_t task, GBytes *result)
{
    if (task == 0) {
        ((Inquiry *)context)->answer = g_strdup(g_bytes_get_data(result, NULL));
    }
}

static char *describe(void *context, size_t task)
{
    return replay_describe(((const Inquiry *)context)->replays[task]);
}

static GBytes *work_on_trace(void *context, size_t task, volatile double *progress, GError **error)
{
    const Inquiry *inquiry = context;
    const Replay *replay = inquiry->replays[task];
    g_autoptr(Trace) trace = trace_new(replay->scenario, inquiry->choice);
    const RunOptions options = { .sink = trace_take, .context = trace };
    return replay_here(replay, &options, progress, error) ? to_bytes(trace_text(trace)) : NULL;
}

char *inquiry_trace(const Replay *replay, const TraceChoice *choice, GError **error)
{
    Inquiry inquiry = { .replays = { replay }, .choice = choice };
    pool_run(&(PoolWork){ 1, 1, &inquiry, work_on_trace, take, describe, NULL }, error);
    return inquiry.answer;
}

typedef struct {
    FILE *stream; /* NULL once the runs have parted. */
    Parting *parting;
} Link;

/* Both children and their parent hold both sockets, so closing one would tell nobody. */
static void hang_up(Link *link)
{
    if (link->stream) {
        fflush(link->stream);
        shutdown(fileno(link->stream), SHUT_RDWR);
        g_clear_pointer(&link->stream, fclose);
    }
}

/* Each comes in a batch of its own. Like the digest, a difference leaves them out. */
static bool is_sample(const Record *records, size_t count)
{
    return count == 1 && records->type == RECORD_SAMPLE;
}

static void send_records(void *context, const Record *records, size_t count)
{
    Link *link = context;
    if (link->stream && !is_sample(records, count) &&
        fwrite(records, sizeof *records, count, link->stream) != count) {
        hang_up(link);
    }
}

/* `own` is NULL after the last. */
static void match_record(Link *link, const Record *own)
{
    Record other;
    const bool has_other = fread_unlocked(&other, sizeof other, 1, link->stream) == 1;
    if ((own || has_other) && !parting_take(link->parting, own, has_other ? &other : NULL)) {
        hang_up(link);
    }
}

static void match_records(void *context, const Record *records, size_t count)
{
    Link *link = context;
    for (size_t i = 0; i < count && link->stream && !is_sample(records, count); i++) {
        match_record(link, &records[i]);
    }
}

/* Both run to their ends even after parting, since only the digest shows that they are repeats. */
static GBytes *work_on_diff(void *context, size_t task, volatile double *progress, GError **error)
{
    static char buffer[256 * 1024];
    const Inquiry *inquiry = context;
    g_autoptr(Parting) parting = parting_new(inquiry->replays[0]->scenario,
                                             inquiry->replays[1]->scenario, inquiry->context_lines);
    Link link = { fdopen(inquiry->sockets[task], task ? "w" : "r"), parting };
    setvbuf(link.stream, buffer, _IOFBF, sizeof buffer);
    const RunOptions options = { .sink = task ? send_records : match_records, .context = &link };
    const bool is_repeat = replay_here(inquiry->replays[task], &options, progress, error);
    if (is_repeat && task == 0 && link.stream) {
        match_record(&link, NULL);
    }
    hang_up(&link);
    return is_repeat ? to_bytes(parting_text(parting) ? parting_text(parting) : "") : NULL;
}

char *inquiry_diff(const Replay *a, const Replay *b, unsigned context_lines, GError **error)
{
    Inquiry inquiry = { .replays = { a, b }, .context_lines = context_lines };
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, inquiry.sockets) != 0) {
        file_fail("connect", "the two runs", error);
        return NULL;
    }
    if (!pool_run(&(PoolWork){ 2, 2, &inquiry, work_on_diff, take, describe, NULL }, error)) {
        g_clear_pointer(&inquiry.answer, g_free);
    }
    close(inquiry.sockets[0]);
    close(inquiry.sockets[1]);
    return inquiry.answer;
}
