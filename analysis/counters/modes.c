#include "analysis/counters/modes.h"

#include "analysis/metrics/statistics.h"

/* A message's name begins with its mode's. Those that begin with none of these are a battle's. */
static const char *const modes[] = { "hello", "puzzle", "race", "coop", "sync", "battle" };

static size_t mode_of(const char *message)
{
    size_t mode = 0;
    while (mode + 1 < G_N_ELEMENTS(modes) && !g_str_has_prefix(message, modes[mode])) {
        mode++;
    }
    return mode;
}

static void summarize_airtime(const Traffic *traffic, Summary *summary)
{
    int64_t airtime_us[G_N_ELEMENTS(modes)] = { 0 };
    for (uint32_t core = 0; core < traffic->cores->count; core++) {
        const NaraCore *table = traffic->cores->tables[core];
        for (size_t i = 0; i < table->message_count; i++) {
            airtime_us[mode_of(table->message_names[i])] +=
                load_airtime_us(&traffic->game_messages[core * CORE_NAMES_MAX + i].load);
        }
    }
    int64_t provoked_us = load_airtime_us(&traffic->by_cause[TRAFFIC_GAME]);
    for (size_t mode = 0; mode < G_N_ELEMENTS(modes); mode++) {
        summary_set(summary, seconds(airtime_us[mode]), "airtime.mode.%s_s", modes[mode]);
        provoked_us -= airtime_us[mode];
    }
    summary_set(summary, seconds(provoked_us), "airtime.mode.provoked_s");
}

static void summarize_game_nodes(const Devices *devices, Summary *summary)
{
    double shortest_h = NAN;
    for (uint32_t node = 0; node < devices->scenario->node_count; node++) {
        if (devices->scenario->nodes[node].game == GAME_NODE) {
            shortest_h = fmin(shortest_h, devices_battery_life_h(devices, node));
        }
    }
    summary_set(summary, shortest_h, "battery.life_game_node_h");
}

void modes_summarize(const Traffic *traffic, const Devices *devices, Summary *summary)
{
    summarize_airtime(traffic, summary);
    summarize_game_nodes(devices, summary);
}
