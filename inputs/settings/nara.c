#include "inputs/settings/nara.h"

const Setting *core_settings(Arena *arena, const NaraCore *core)
{
    static const SettingType types[] = {
        [NARA_SETTING_FLAG] = SETTING_FLAG,
        [NARA_SETTING_NUMBER] = SETTING_NUMBER,
        [NARA_SETTING_DURATION_MS] = SETTING_DURATION,
        [NARA_SETTING_CHOICE] = SETTING_CHOICE,
    };
    Setting *table = arena_keep(arena, g_new0(Setting, core->setting_count + 1));
    uint32_t defaults[NARA_SETTINGS_MAX];
    for (size_t i = 0; i < core->setting_count; i++) {
        const NaraSettingInfo *info = &core->settings[i];
        table[i] = (Setting){ .key = info->name,
                              .type = types[info->type],
                              .offset = i * sizeof(uint32_t),
                              .field = FIELD_UINT32,
                              .min = info->min,
                              .max = info->max,
                              .choices = info->choices,
                              .help = info->help };
        defaults[i] = info->default_value;
        table[i].default_text = arena_keep(arena, setting_format(&table[i], defaults));
    }
    return table;
}

static const Setting *built_in_settings(Arena *arena)
{
    return core_settings(arena, &nara_core);
}

const Section nara_section = {
    "nara",
    .make_table = built_in_settings,
    .place = "under nara, for the built-in core",
    .introduction = "The built-in core's settings. At the top level, or for one group.",
};
