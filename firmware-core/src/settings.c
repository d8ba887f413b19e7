#include "settings.h"

_Static_assert(SETTING_COUNT <= NARA_SETTINGS_MAX, "a port reserves room for no more");

#define FLAG(value) NARA_SETTING_FLAG, value, 0, 1, NULL
#define NUMBER(value, min, max) NARA_SETTING_NUMBER, value, min, max, NULL
#define DURATION(value, min, max) NARA_SETTING_DURATION_MS, value, min, max, NULL
#define CHOICE(names) NARA_SETTING_CHOICE, 0, 0, sizeof(names) / sizeof((names)[0]) - 2, names

static const char *const dialects[] = { "proposal", "prototype", NULL };
static const char *const screens[] = { "quiet", "prototype", NULL };
static const char *const puzzle_rules[] = { "balls", "touches", NULL };

/* The help is flashed too, so it is short. */
const NaraSettingInfo nara_settings[SETTING_COUNT] = {
    [SETTING_GOVERNOR] = { "governor", "Keep to an airtime budget.", FLAG(1) },
    [SETTING_DIALECT] = { "dialect", "How the hashed text is written.", CHOICE(dialects) },
    [SETTING_DEFAULT_CHANNEL] = { "default_channel", "Play on the default channel too.", FLAG(1) },
    [SETTING_BUDGET_PERMILLE] = { "budget_permille", "Channel time for all players together.",
                                  NUMBER(14, 1, 250) },
    [SETTING_TRANSMIT_PPM] = { "transmit_ppm", "Transmit time per player, relays included.",
                               NUMBER(875, 10, 100000) },
    [SETTING_BUSY_PERCENT] = { "busy_percent", "Utilisation above which play slows.",
                               NUMBER(15, 1, 100) },
    [SETTING_SILENT_PERCENT] = { "silent_percent", "Utilisation above which nothing is sent.",
                                 NUMBER(25, 1, 100) },
    [SETTING_INVITE_EVERY] = { "invite_every", "Time between invites.",
                               DURATION(10 * MINUTE_MS, SECOND_MS, 7 * DAY_MS) },
    [SETTING_REINVITE_AFTER] = { "reinvite_after", "Time between invites to one node.",
                                 DURATION(DAY_MS, SECOND_MS, 30 * DAY_MS) },
    [SETTING_ONLINE_WITHIN] = { "online_within", "Invite nodes heard this recently.",
                                DURATION(2 * HOUR_MS, SECOND_MS, 30 * DAY_MS) },
    [SETTING_LOW_BATTERY_PERCENT] = { "low_battery_percent", "No rematches at or below this.",
                                      NUMBER(50, 0, 100) },
    [SETTING_NUMBER_MIN] = { "number_min", "Lowest random number.", NUMBER(100, 1, 99999) },
    [SETTING_NUMBER_MAX] = { "number_max", "Highest random number.", NUMBER(998, 1, 99999) },
    [SETTING_ZERO_BITS] = { "zero_bits", "Zero bits that end a match.", NUMBER(16, 1, 32) },
    [SETTING_MAX_TRIES] = { "max_tries", "Hashes before giving up.", NUMBER(100000, 1, 100000000) },
    [SETTING_FAIR_EXCHANGE] = { "fair_exchange", "Offer commit and reveal.", FLAG(1) },
    [SETTING_CHECK_GIVE_UPS] = { "check_give_ups", "Check a give-up that draws.", FLAG(1) },
    [SETTING_HASH_FOR] = { "hash_for", "Length of a spell of hashing.", DURATION(48, 1, 50) },
    [SETTING_HASH_PAUSE] = { "hash_pause", "Pause between spells.", DURATION(5, 0, SECOND_MS) },
    [SETTING_SILENCE_TIMEOUT] = { "silence_timeout", "Wait for the opponent.",
                                  DURATION(MINUTE_MS, SECOND_MS, HOUR_MS) },
    [SETTING_TURN_RESENDS] = { "turn_resends", "Resends of a turn.", NUMBER(1, 0, 10) },
    [SETTING_POINTS_FIND] = { "points_find", "For finding a node.", NUMBER(1, 0, 1000) },
    [SETTING_POINTS_LOSS] = { "points_loss", "For a loss.", NUMBER(1, 0, 1000) },
    [SETTING_POINTS_WIN] = { "points_win", "For a win.", NUMBER(3, 0, 1000) },
    [SETTING_POINTS_DRAW] = { "points_draw", "For a draw.", NUMBER(5, 0, 1000) },
    [SETTING_HELLO_AFTER] = { "hello_after", "From boot to the hello.",
                              DURATION(5 * SECOND_MS, 0, DAY_MS) },
    [SETTING_HELLO_REPEATS] = { "hello_repeats", "Further hellos after losing state.",
                                NUMBER(5, 0, 10) },
    [SETTING_HELLO_BACKOFF] = { "hello_backoff", "Before the first of them; then it triples.",
                                DURATION(10 * MINUTE_MS, SECOND_MS, DAY_MS) },
    [SETTING_HELLO_EVERY] = { "hello_every", "Between later hellos, with the governor.",
                              DURATION(DAY_MS, MINUTE_MS, 30 * DAY_MS) },
    [SETTING_ANSWER_SPREAD] = { "answer_spread", "Longest wait before answering a hello.",
                                DURATION(5 * MINUTE_MS, SECOND_MS, DAY_MS) },
    [SETTING_RECOVERY_WINDOW] = { "recovery_window", "Take records this long after losing state.",
                                  DURATION(7 * DAY_MS, 0, 30 * DAY_MS) },
    [SETTING_RECOVERY_MAX_DAYS] = { "recovery_max_days", "Longest record that is believed.",
                                    NUMBER(90, 1, 3650) },
    [SETTING_SAVE_EVERY] = { "save_every", "Least mean time between saves of results.",
                             DURATION(20 * MINUTE_MS, 0, DAY_MS) },
    [SETTING_SCREEN] = { "screen", "prototype wakes it and counts hashes.", CHOICE(screens) },
    [SETTING_SOUND] = { "sound", "Play tunes in battle.", FLAG(1) },
    [SETTING_CHALLENGE_EVERY] = { "challenge_every", "Between rounds.",
                                  DURATION(2 * HOUR_MS, 3 * MINUTE_MS, DAY_MS) },
    [SETTING_RACE_PERCENT] = { "race_percent", "Rounds that are hash races.", NUMBER(25, 0, 100) },
    [SETTING_PUZZLE_RULE] = { "puzzle_rule", "What a shot scores for.", CHOICE(puzzle_rules) },
    [SETTING_POINTS_ROUND] = { "points_round", "For winning a round.", NUMBER(10, 0, 1000) },
    [SETTING_POINTS_COOP] = { "points_coop", "For a co-op.", NUMBER(2, 0, 1000) },
    [SETTING_COOP_EVERY] = { "coop_every", "Between co-ops; 0 for none.",
                             DURATION(DAY_MS, 0, 30 * DAY_MS) },
    [SETTING_SYNC_EVERY] = { "sync_every", "Between a gateway's syncs.",
                             DURATION(HOUR_MS, MINUTE_MS, DAY_MS) },
    [SETTING_OFFSPRING_AFTER] = { "offspring_after", "Battles that bring a child.",
                                  NUMBER(10, 1, 1000) },
};
