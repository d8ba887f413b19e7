#include "tunes.h"

#define TONES 3

enum { C6 = 1047, E6 = 1319, G6 = 1568, C7 = 2093, REST = 0 };

/* A buzzer may draw as much as the transmitter, so a battle sounds for 0.3 s at most. */
static const NaraTone start[TONES] = { { G6, 30 }, { REST, 40 }, { G6, 30 } };
static const NaraTone results[OUTCOME_COUNT][TONES] = {
    [OUTCOME_LOSS] = { { G6, 60 }, { E6, 60 }, { C6, 110 } },
    [OUTCOME_WIN] = { { E6, 60 }, { G6, 60 }, { C7, 110 } },
    [OUTCOME_DRAW] = { { E6, 80 }, { REST, 60 }, { E6, 80 } },
};

static void play(const Nara *nara, const NaraTone *tones)
{
    if (nara->platform->play && nara->settings[SETTING_SOUND]) {
        nara->platform->play(nara->platform->context, tones, TONES);
    }
}

void nara_tune_for_start(const Nara *nara)
{
    play(nara, start);
}

void nara_tune_for_result(const Nara *nara, Outcome outcome)
{
    play(nara, results[outcome]);
}
