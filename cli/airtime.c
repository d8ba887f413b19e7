#include "cli/command.h"
#include "models/mesh/settings.h"
#include "sim/scenario/text.h"

#include <math.h>

static const void *find_named(const char *option, const char *word, const void *table, size_t count,
                              size_t row_bytes, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        /* Presets and regions both start with their name. */
        char *const *row = (char *const *)((const char *)table + i * row_bytes);
        if (text_same_word(word, *row)) {
            return row;
        }
        g_ptr_array_add(names, *row);
    }
    g_autofree char *remedy = text_remedy(word, names);
    bad_input(error, "%s is \"%s\"; %s", option, word, remedy);
    return NULL;
}

static void print_airtime(const RadioSettings *radio, unsigned bytes, bool json)
{
    const Modem modem = modem_configure(&mesh_firmware_2_7, radio);
    const LoraParams *lora = &modem.lora;
    const int64_t airtime_us = lora_airtime_us(lora, bytes);
    if (json) {
        print_json(json_pack("{sI si ss ss si si si}", "airtime_us", (json_int_t)airtime_us,
                             "frame_bytes", (int)bytes, "preset", modem.preset->name, "region",
                             radio->region->name, "spreading_factor", (int)lora->spreading_factor,
                             "bandwidth_hz", (int)lora->bandwidth_hz, "coding_rate",
                             (int)lora->coding_rate));
        return;
    }
    print_line("%.3f ms for a frame of %u bytes on %s (SF%u, %g kHz, 4/%u)", airtime_us / 1e3,
               bytes, modem.preset->name, lora->spreading_factor, lora->bandwidth_hz / 1e3,
               lora->coding_rate);
    if (modem.preset != radio->preset) {
        print_line("%s is wider than the band of %s, so the firmware uses %s there.",
                   radio->preset->name, radio->region->name, modem.preset->name);
    }
}

static bool airtime(const Command *command, char ***words, GError **error)
{
    const MeshFirmware *firmware = &mesh_firmware_2_7;
    g_autofree char *preset = NULL;
    g_autofree char *region = NULL;
    g_autofree char *bytes_text = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("bytes", &bytes_text, "N", "The frame's size, with its 16-byte header"),
        OPTION_TEXT("preset", &preset, "NAME", "The modem preset (default: LONG_FAST)"),
        OPTION_TEXT("region", &region, "NAME", "The region (default: US, which fits every preset)"),
        OPTION_FLAG("json", &json, "Print JSON"),
        { 0 },
    };
    unsigned bytes = 0;
    if (!command_parse(command, options, NULL, 0, words, error) ||
        !option_read_count("--bytes", bytes_text, 1, LORA_FRAME_MAX_BYTES, &bytes, error)) {
        return false;
    }
    if (!bytes_text) {
        return bad_input(error, "give the frame's size, as in --bytes 56");
    }
    RadioSettings radio = { .power_dbm = NAN };
    radio.preset = find_named("--preset", preset ? preset : firmware->presets->name,
                              firmware->presets, firmware->preset_count, sizeof(MeshPreset), error);
    if (radio.preset) {
        radio.region = find_named("--region", region ? region : "US", firmware->regions,
                                  firmware->region_count, sizeof(MeshRegion), error);
    }
    if (radio.region) {
        print_airtime(&radio, bytes, json);
    }
    return radio.region != NULL;
}

const Command airtime_command = { "airtime", "", "Print how long a frame is on the air.", airtime };
