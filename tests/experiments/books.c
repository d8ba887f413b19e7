/* Every run checks its own books, so these need only succeed on meshes that strain them. */
#include "models/random.h"
#include "tests/experiments/runs.h"

#define PICK(random, ...)                                                                          \
    ((const char *[]){                                                                             \
        __VA_ARGS__ })[random_below(random, G_N_ELEMENTS(((const char *[]){ __VA_ARGS__ })))]

static void append_group(GString *yaml, const char *name, Random *random)
{
    const char *count = PICK(random, "1", "2", "5", "14");
    const char *place = PICK(random, "area: 1m", "area: 500m", "area: 8km", "spacing: 2km",
                             "spacing: 100km", "area: 5km, movement: { walk: 3km }");
    const char *kind = PICK(random, "", "", "role: CLIENT_MUTE", "role: ROUTER", "starts_on: false",
                            "power: battery, start_percent: 0", "radio: { channel: secret }",
                            "radio: { channel: secret, rebroadcast: LOCAL_ONLY }",
                            "radio: { preset: SHORT_FAST }", "game: game-node");
    g_string_append_printf(yaml, "  - { name: %s, count: %s, %s, %s }\n", name, count, place, kind);
}

static char *odd_mesh(Random *random)
{
    GString *yaml = g_string_new("warm_up: 2m\n");
    g_string_append_printf(yaml, "seed: %u\n", random_below(random, 1000));
    g_string_append_printf(yaml, "duration: %s\n", PICK(random, "1s", "70s", "10m", "20m"));
    g_string_append_printf(yaml, "start: %s\n", PICK(random, "settled", "cold"));
    g_string_append_printf(yaml, "traffic: { text_every: %s }\n", PICK(random, "3s", "40s", "5m"));
    g_string_append_printf(yaml, "radio: { hop_limit: %s, ", PICK(random, "0", "1", "3", "7"));
    g_string_append_printf(yaml, "region: %s }\nnodes:\n", PICK(random, "US", "EU_868"));
    append_group(yaml, "a", random);
    if (random_below(random, 4) > 0) {
        append_group(yaml, "b", random);
    }
    g_string_append(yaml, "events:\n");
    for (int i = 0; i < 3; i++) {
        g_string_append_printf(yaml, "  - { at: %us, ", random_below(random, 400));
        g_string_append_printf(yaml, "nodes: %s, ", PICK(random, "a", "all"));
        g_string_append_printf(yaml, "do: %s }\n",
                               PICK(random, "reboot", "power-off", "power-on", "power-on",
                                    "factory-reset", "text", "loss, loss_percent: 50"));
    }
    return g_string_free(yaml, FALSE);
}

Test(books, they_balance_on_overloaded_and_degenerate_meshes)
{
    Random random = random_stream(1, 0, "books");
    const char *const causes[] = { "collision",  "node_off",      "queue_full",
                                   "hop_limit",  "other_channel", "cancelled",
                                   "duty_cycle", "not_relayed",   "out_of_range" };
    double missed[G_N_ELEMENTS(causes)] = { 0 };
    for (int i = 0; i < 150; i++) {
        g_autofree char *yaml = odd_mesh(&random);
        g_autoptr(Summary) summary = run_yaml(yaml, (Trial){ 0 });
        for (size_t cause = 0; cause < G_N_ELEMENTS(causes); cause++) {
            missed[cause] += summary_get(summary, "missed.text.%s", causes[cause]);
        }
    }
    for (size_t cause = 0; cause < G_N_ELEMENTS(causes); cause++) {
        cr_expect_gt(missed[cause], 0, "no mesh had a miss for %s", causes[cause]);
    }
}

Test(books, what_a_jammed_queue_holds_at_the_end_is_not_blamed_on_nodes_being_off)
{
    g_autoptr(Summary) summary =
        run_yaml("duration: 20m\nwarm_up: 0s\ndefaults: { game: none }\n"
                 "traffic: { text_every: 1m }\nnodes: [{ name: a, count: 100, area: 300m }]\n",
                 (Trial){ 0 });
    cr_expect_gt(summary_get(summary, "lost.text.unfinished") +
                     summary_get(summary, "lost.other.unfinished"),
                 0);
    expect_metric(summary, "lost.text.node_off", 0);
    expect_metric(summary, "lost.other.node_off", 0);
    expect_metric(summary, "missed.text.node_off", 0);
    expect_metric(summary, "missed.text.out_of_range", 0);
}
