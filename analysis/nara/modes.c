#include "analysis/nara/modes.h"

#define MODE_PREFIX "airtime.mode."

/* The metric of the mode whose name is the longest beginning of the message's. */
static char *metric_of(const char *message, const Summary *summary)
{
    for (int length = (int)strlen(message); length > 0; length--) {
        g_autofree char *name = g_strdup_printf(MODE_PREFIX "%.*s_s", length, message);
        if (json_object_get(summary, name)) {
            return g_steal_pointer(&name);
        }
    }
    return g_strdup(MODE_PREFIX "battle_s");
}

void modes_summarize(const Traffic *traffic, Summary *summary)
{
    /* The sums are of whole microseconds until the end, so that they are exact. */
    int64_t provoked_us = load_airtime_us(&traffic->by_cause[TRAFFIC_MODULE]);
    for (uint32_t core = 0; core < traffic->cores->count; core++) {
        const NaraCore *table = traffic->cores->tables[core];
        for (size_t i = 0; i < table->message_count; i++) {
            g_autofree char *name = metric_of(table->message_names[i], summary);
            const int64_t airtime_us =
                load_airtime_us(&traffic->game_messages[core * CORE_NAMES_MAX + i].load);
            summary_add(summary, airtime_us, "%s", name);
            provoked_us -= airtime_us;
        }
    }
    summary_add(summary, provoked_us, MODE_PREFIX "provoked_s");
    for (void *at = json_object_iter(summary); at; at = json_object_iter_next(summary, at)) {
        const char *name = json_object_iter_key(at);
        if (g_str_has_prefix(name, MODE_PREFIX)) {
            summary_set(summary, seconds(json_integer_value(json_object_iter_value(at))), "%s",
                        name);
        }
    }
}
