#include "cli/common/output.h"
#include "cli/options/command.h"
#include "inputs/text/error.h"
#include "models/mesh/settings.h"

#include <math.h>

typedef struct {
    int bytes;
    int preset;
    int region;
    bool json;
} Options;

static const Option table[] = {
    { "bytes", "N", "The frame's size, with its 16-byte header", INTO(Options, bytes), .min = 1,
      .max = LORA_FRAME_MAX_BYTES },
    { "preset", "NAME", "The modem preset", INTO(Options, preset), .default_text = "LONG_FAST",
      .choices_of = "radio.preset" },
    { "region", "NAME", "The region, whose band the preset must fit", INTO(Options, region),
      .default_text = "US", .choices_of = "radio.region" },
    { "json", NULL, "Print airtime_us and the modem's settings as JSON", INTO(Options, json) },
    { 0 },
};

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

static bool airtime(const void *given, G_GNUC_UNUSED const char *const *arguments, GError **error)
{
    const Options *options = given;
    if (options->bytes == NOT_GIVEN) {
        return bad_input(error, "give the frame's size, as in --bytes 56");
    }
    const RadioSettings radio = { .preset = &mesh_firmware_2_7.presets[options->preset],
                                  .region = &mesh_firmware_2_7.regions[options->region],
                                  .power_dbm = NAN };
    print_airtime(&radio, options->bytes, options->json);
    return true;
}

const Command airtime_command = {
    .name = "airtime",
    .summary = "Print how long a frame is on the air.",
    .example = "--preset LONG_FAST --bytes 56",
    .options = table,
    .options_bytes = sizeof(Options),
    .run = airtime,
};
