#include "choices.h"

#include <string.h>

#include "../../messages/mix.h"
#include "../base/copies.h"

#define CHOICES_VERSION 1

/* Written to storage as it is, so any change needs a new CHOICES_VERSION. */
typedef struct {
    Seal seal;
    uint8_t is_on;
    uint8_t mode;
    uint8_t sends_events;
    uint8_t sends_screen;
    struct {
        uint32_t name_hash; /* 0 where unused. */
        uint32_t value;
    } settings[NARA_SETTINGS_MAX];
} Stored;

static Copies copies_of(Stored *stored)
{
    return (Copies){ SLOT_CHOICES, CHOICES_VERSION, &stored->seal, sizeof *stored };
}

static uint32_t name_hash(int index)
{
    uint32_t hash = 0;

    for (const char *letter = nara_settings[index].name; *letter; letter++) {
        hash = nara_mix(hash, (uint8_t)*letter);
    }
    return hash;
}

int nara_choices_find(const char *name)
{
    int index = 0;

    while (index < SETTING_COUNT && strcmp(nara_settings[index].name, name) != 0) {
        index++;
    }
    return index;
}

nara_Refusal nara_choices_judge(const Nara *nara, int index, uint32_t value)
{
    if (index == SETTING_COUNT) {
        return nara_Refusal_UNKNOWN_SETTING;
    }
    if (value < nara_settings[index].min || value > nara_settings[index].max) {
        return nara_Refusal_OUT_OF_RANGE;
    }
    if (nara_setting_loosens_governor(index, value) && !nara->controls.may_loosen_governor) {
        return nara_Refusal_LOOSENS_GOVERNOR;
    }
    return nara_Refusal_NONE;
}

void nara_choices_set(Nara *nara, int index, uint32_t value)
{
    nara->settings[index] = value;
    nara->controls.is_chosen[index / 32] |= 1U << index % 32;
}

void nara_choices_load(Nara *nara)
{
    Controls *controls = &nara->controls;
    Stored stored;
    const Copies copies = copies_of(&stored);

    if (!nara_copies_read(nara->platform, &copies)) {
        return;
    }
    controls->saves = stored.seal.sequence;
    if (stored.mode > NARA_MODE_GATEWAY) {
        return;
    }
    nara->mode = stored.mode;
    controls->is_on = stored.is_on;
    controls->sends_events = stored.sends_events;
    controls->sends_screen = stored.sends_screen;
    for (int index = 0; index < SETTING_COUNT; index++) {
        uint32_t hash = name_hash(index);

        for (int row = 0; row < NARA_SETTINGS_MAX; row++) {
            uint32_t value = stored.settings[row].value;
            if (stored.settings[row].name_hash == hash &&
                nara_choices_judge(nara, index, value) == nara_Refusal_NONE) {
                nara_choices_set(nara, index, value);
            }
        }
    }
}

void nara_choices_save(Nara *nara)
{
    Controls *controls = &nara->controls;
    Stored stored = { .seal.sequence = controls->saves,
                      .is_on = controls->is_on,
                      .mode = nara->mode,
                      .sends_events = controls->sends_events,
                      .sends_screen = controls->sends_screen };
    const Copies copies = copies_of(&stored);

    for (int index = 0; index < SETTING_COUNT; index++) {
        if (controls->is_chosen[index / 32] >> index % 32 & 1) {
            stored.settings[index].name_hash = name_hash(index);
            stored.settings[index].value = nara->settings[index];
        }
    }
    controls->is_unsaved = !nara_copies_write(nara->platform, &copies);
    controls->saves = stored.seal.sequence;
}
