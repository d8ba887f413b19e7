#include "experiments/rerun/query.h"

#include "analysis/narration/divergence.h"
#include "experiments/folders/files.h"
#include "experiments/processes/pool.h"
#include "inputs/text/error.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

/* The first task gives the answer. */
typedef struct {
    const Rerun *reruns[2];
    const TraceChoice *choice;
    unsigned context_lines;
    int sockets[2]; /* The second run sends its records to the first. */
    char *answer;
} Query;

static GBytes *to_bytes(const char *text)
{
    return g_bytes_new(text, strlen(text) + 1);
}

static void take(void *context, size_t task, GBytes *result)
{
    if (task == 0) {
        ((Query *)context)->answer = g_strdup(g_bytes_get_data(result, NULL));
    }
}

static char *describe(void *context, size_t task)
{
    return rerun_describe(((const Query *)context)->reruns[task]);
}

static GBytes *work_on_trace(void *context, size_t task, volatile double *progress, GError **error)
{
    const Query *query = context;
    const Rerun *rerun = query->reruns[task];
    g_autoptr(Trace) trace = trace_new(rerun->scenario, query->choice);
    const RunOptions options = { .sink = trace_take, .context = trace };
    return rerun_here(rerun, &options, progress, error) ? to_bytes(trace_text(trace)) : NULL;
}

char *query_trace(const Rerun *rerun, const TraceChoice *choice, GError **error)
{
    Query query = { .reruns = { rerun }, .choice = choice };
    pool_run(&(PoolWork){ 1, 1, &query, work_on_trace, take, describe, NULL }, error);
    return query.answer;
}

typedef struct {
    FILE *stream; /* NULL once the runs have diverged. */
    Divergence *divergence;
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

static void send_records(void *context, const Record *records, size_t count)
{
    Link *link = context;
    if (link->stream && record_is_in_digest(records) &&
        fwrite(records, sizeof *records, count, link->stream) != count) {
        hang_up(link);
    }
}

/* `own` is NULL after the last. */
static void match_record(Link *link, const Record *own)
{
    Record other;
    const bool has_other = fread_unlocked(&other, sizeof other, 1, link->stream) == 1;
    if ((own || has_other) && !divergence_take(link->divergence, own, has_other ? &other : NULL)) {
        hang_up(link);
    }
}

static void match_records(void *context, const Record *records, size_t count)
{
    Link *link = context;
    for (size_t i = 0; i < count && link->stream && record_is_in_digest(records); i++) {
        match_record(link, &records[i]);
    }
}

/* Both run to their ends even after they diverge, since only the digest shows that they are
 * repeats. */
static GBytes *work_on_diff(void *context, size_t task, volatile double *progress, GError **error)
{
    static char buffer[256 * 1024];
    const Query *query = context;
    g_autoptr(Divergence) divergence = divergence_new(
        query->reruns[0]->scenario, query->reruns[1]->scenario, query->context_lines);
    Link link = { fdopen(query->sockets[task], task ? "w" : "r"), divergence };
    setvbuf(link.stream, buffer, _IOFBF, sizeof buffer);
    const RunOptions options = { .sink = task ? send_records : match_records, .context = &link };
    const bool is_repeat = rerun_here(query->reruns[task], &options, progress, error);
    if (is_repeat && task == 0 && link.stream) {
        match_record(&link, NULL);
    }
    hang_up(&link);
    return is_repeat ? to_bytes(divergence_text(divergence) ? divergence_text(divergence) : "")
                     : NULL;
}

char *query_diff(const Rerun *a, const Rerun *b, unsigned context_lines, GError **error)
{
    Query query = { .reruns = { a, b }, .context_lines = context_lines };
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, query.sockets) != 0) {
        file_fail("connect", "the two runs", error);
        return NULL;
    }
    if (!pool_run(&(PoolWork){ 2, 2, &query, work_on_diff, take, describe, NULL }, error)) {
        g_clear_pointer(&query.answer, g_free);
    }
    close(query.sockets[0]);
    close(query.sockets[1]);
    return query.answer;
}
