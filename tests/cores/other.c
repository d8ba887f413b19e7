/* Only the table of a core, to load with `core:`. It shares one setting with the real core. */
#include "nara/nara.h"

static const NaraSettingInfo settings[] = {
    { "whistle_for", "A setting that is new.", NARA_SETTING_DURATION_MS, 1500, 0, 60000, NULL },
    { "governor", "Off by default, unlike the real one.", NARA_SETTING_FLAG, 0, 0, 1, NULL },
};

const NaraCore nara_core = {
    .interface_version = NARA_INTERFACE_VERSION + VERSIONS_AHEAD,
    .settings = settings,
    .setting_count = sizeof settings / sizeof settings[0],
};
