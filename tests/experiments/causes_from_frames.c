/* The causes of misses on a random mesh, worked out again from frames.csv and the scenario's own
 * list of links. This follows docs/outputs.md by plain tables of distances, and shares no code. */
#include "models/random.h"
#include "tests/experiments/runs.h"
#include "tests/support/files.h"

#define NODES 150
#define FAR 1000

typedef struct {
    bool hears[NODES][NODES]; /* By sender, then receiver. */
    bool is_mute[NODES];
    bool is_off[NODES];
} Plan;

/* What frames.csv says of one message at one node. */
typedef struct {
    bool is_touched;
    bool has_read;
    int sent_hops; /* These three are 1 more than the hops left, or 0 for none. */
    int decoded_hops;
    int failed_hops;
    Loss failed;
    Loss stop;
} Seen;

/* Nodes are too far apart for any link but those listed, which join some that are near in number.
 */
static char *draw_mesh(Plan *plan)
{
    Random random = random_stream(1, 0, "causes");
    GString *yaml = g_string_new(
        "duration: 20m\nradio: { region: US }\npropagation: { shadowing_db: 0, fading_db: 0 }\n"
        "traffic: { background: false, text_every: 5m, direct_percent: 0 }\n"
        "defaults: { game: none }\nnodes:\n");
    for (int node = 0; node < NODES; node++) {
        plan->is_mute[node] = random_below(&random, 6) == 0;
        plan->is_off[node] = random_below(&random, 12) == 0;
        g_string_append_printf(
            yaml, "  - { name: n%d, at: [%dkm, %dkm], role: %s, starts_on: %s }\n", node,
            50 * (node % 12), 50 * (node / 12), plan->is_mute[node] ? "CLIENT_MUTE" : "CLIENT",
            plan->is_off[node] ? "false" : "true");
    }
    g_string_append(yaml, "links:\n");
    for (int a = 0; a < NODES; a++) {
        for (int b = a + 1; b < MIN(a + 6, NODES); b++) {
            const uint32_t draw = random_below(&random, 20);
            plan->hears[a][b] = draw < 8;
            plan->hears[b][a] = draw >= 2 && draw < 10;
        }
        for (int b = 0; b < NODES; b++) {
            if (plan->hears[a][b]) {
                g_string_append_printf(yaml, "  - { from: n%d, to: n%d, loss_db: 130 }\n", a, b);
            }
        }
    }
    return g_string_free(yaml, FALSE);
}

/* The fewest links from `from` to each node, through those that `passes` allows. */
static void measure(const Plan *plan, int from, const bool passes[NODES], int links[NODES])
{
    int queue[NODES] = { from };
    for (int node = 0; node < NODES; node++) {
        links[node] = node == from ? 0 : FAR;
    }
    for (int next = 0, length = 1; next < length; next++) {
        for (int to = 0; to < NODES && (next == 0 || passes[queue[next]]); to++) {
            if (plan->hears[queue[next]][to] && links[to] == FAR) {
                links[to] = links[queue[next]] + 1;
                queue[length++] = to;
            }
        }
    }
}

static Loss own_reason(const Seen *seen)
{
    return seen->stop ? seen->stop : seen->failed;
}

/* Of the stops from which an untouched node was within reach, that with the most hops to spare. */
static void blame_stops(const Plan *plan, const Seen seen[NODES], Loss causes[NODES])
{
    bool passes[NODES];
    int most_spare[NODES];
    for (int node = 0; node < NODES; node++) {
        passes[node] = !seen[node].is_touched && !plan->is_mute[node] && !plan->is_off[node];
        most_spare[node] = -1;
    }
    for (int stop = 0; stop < NODES; stop++) {
        const Seen *at = &seen[stop];
        const int hops = at->decoded_hops ? at->decoded_hops : at->failed_hops;
        if (!at->is_touched || at->sent_hops || plan->is_mute[stop]) {
            continue; /* With no fading, all of a sender's neighbours are touched. */
        }
        int links[NODES];
        measure(plan, stop, passes, links);
        for (int node = 0; node < NODES; node++) {
            const int spare = hops - 1 - links[node];
            if (!seen[node].is_touched && spare >= 0 &&
                (spare > most_spare[node] ||
                 (spare == most_spare[node] && own_reason(at) < causes[node]))) {
                most_spare[node] = spare;
                causes[node] = own_reason(at);
            }
        }
    }
}

static void count_misses(const Plan *plan, int origin, const Seen seen[NODES], double *missed)
{
    Loss causes[NODES] = { 0 };
    blame_stops(plan, seen, causes);
    int links[3][NODES];
    for (int way = 0; way < 3; way++) {
        bool passes[NODES];
        for (int node = 0; node < NODES; node++) {
            passes[node] = way == 2 || (!plan->is_mute[node] && (way == 1 || !plan->is_off[node]));
        }
        measure(plan, origin, passes, links[way]);
    }
    for (int node = 0; node < NODES; node++) {
        if (node == origin || seen[node].has_read) {
            continue;
        }
        const bool is_off = plan->is_off[node];
        missed[seen[node].is_touched             ? own_reason(&seen[node])
               : causes[node] && !is_off         ? causes[node]
               : links[0][node] < FAR && !is_off ? LOSS_HOP_LIMIT
               : links[1][node] < FAR            ? LOSS_NODE_OFF
               : links[2][node] < FAR            ? LOSS_NOT_RELAYED
                                                 : LOSS_OUT_OF_RANGE]++;
    }
}

static Loss loss_named(const char *name)
{
    Loss loss = 0;
    while (loss < LOSS_COUNT && !g_str_equal(loss_names[loss], name)) {
        loss++;
    }
    return loss;
}

enum { NODE = 1, MESSAGE, EVENT, OUTCOME, FROM, HOP_LIMIT = 13 };

static int number_in(const char *cell)
{
    return (int)g_ascii_strtoll(cell + (*cell == 'n'), NULL, 10);
}

/* `hops_on_air` is by sender. */
static void take_row(char **cells, Seen *seen, int hops_on_air[NODES])
{
    const Loss loss = loss_named(cells[OUTCOME]);
    seen->is_touched = true;
    if (g_str_equal(cells[EVENT], "frame")) {
        seen->sent_hops = hops_on_air[number_in(cells[NODE])] = number_in(cells[HOP_LIMIT]) + 1;
    } else if (g_str_equal(cells[EVENT], "arrival")) {
        int *hops = loss ? &seen->failed_hops : &seen->decoded_hops;
        *hops = MAX(*hops, hops_on_air[number_in(cells[FROM])]);
        seen->failed = loss;
    } else if (g_str_equal(cells[EVENT], "stop")) {
        seen->stop = loss;
    }
    seen->has_read |= g_str_equal(cells[EVENT], "delivery");
}

Test(causes, on_a_random_mesh_they_follow_from_frames_csv)
{
    g_autofree Plan *plan = g_new0(Plan, 1);
    g_autofree char *yaml = draw_mesh(plan);
    g_autofree char *folder = g_mkdtemp(test_scratch_path("run-XXXXXX"));
    g_autoptr(Summary) summary =
        run_yaml(yaml, (Trial){ .outputs.folder = folder, .outputs.frames = true });
    g_autofree char *path = g_build_filename(folder, "frames.csv", NULL);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));

    const int messages = (int)summary_get(summary, "text.sent") + 1;
    g_autofree Seen *seen = g_new0(Seen, (size_t)messages * NODES);
    int hops_on_air[NODES] = { 0 };
    double missed[LOSS_COUNT] = { 0 };
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, ",", -1);
        cr_assert_lt(number_in(cells[MESSAGE]), messages);
        Seen *of_message = seen + (size_t)number_in(cells[MESSAGE]) * NODES;
        take_row(cells, &of_message[number_in(cells[NODE])], hops_on_air);
        if (g_str_equal(cells[EVENT], "fate")) {
            count_misses(plan, number_in(cells[NODE]), of_message, missed);
        }
    }
    for (Loss loss = LOSS_NONE + 1; loss < LOSS_COUNT; loss++) {
        const double ours = summary_get(summary, "missed.text.%s", loss_names[loss]);
        cr_expect_eq(ours, missed[loss], "%s: %g, not %g", loss_names[loss], ours, missed[loss]);
    }
    cr_assert(missed[LOSS_COLLISION] && missed[LOSS_CANCELLED] && missed[LOSS_HOP_LIMIT] &&
              missed[LOSS_NODE_OFF] && missed[LOSS_NOT_RELAYED] && missed[LOSS_OUT_OF_RANGE]);
}
