#include "analysis/nara/report/duels.h"

/* A battle that is still undecided after this many is followed no further. */
#define BATTLE_MESSAGES_MAX 40

typedef struct {
    uint32_t inviter;
    uint32_t invited;
    json_t *story;
} Duel;

struct Duels {
    GArray *open; /* Of Duel: those that may send more. */
};

Duels *duels_new(void)
{
    Duels *duels = g_new(Duels, 1);
    duels->open = g_array_new(FALSE, FALSE, sizeof(Duel));
    return duels;
}

void duels_free(Duels *duels)
{
    g_array_unref(duels->open);
    g_free(duels);
}

static Duel *find_duel(const Duels *duels, uint32_t a, uint32_t b)
{
    for (guint i = 0; i < duels->open->len; i++) {
        Duel *duel = &g_array_index(duels->open, Duel, i);
        if ((duel->inviter == a && duel->invited == b) ||
            (duel->inviter == b && duel->invited == a)) {
            return duel;
        }
    }
    return NULL;
}

static void end_duel(Duels *duels, Duel *duel)
{
    g_array_remove_index(duels->open, duel - (Duel *)(void *)duels->open->data);
}

bool duel_begins_with(const char *message_name)
{
    return g_str_equal(message_name, "invite");
}

void duels_begin(Duels *duels, const Record *record, json_t *story)
{
    Duel *earlier = find_duel(duels, record->node, record->message.to);
    if (earlier) {
        end_duel(duels, earlier);
    }
    if (story) {
        const Duel begun = { record->node, record->message.to, story };
        json_object_set_new(story, "outcome", json_string("no result"));
        g_array_append_val(duels->open, begun);
    }
}

json_t *duels_story_of(const Duels *duels, const Record *record)
{
    const Duel *duel = find_duel(duels, record->node, record->message.to);
    return duel && json_array_size(json_object_get(duel->story, "messages")) < BATTLE_MESSAGES_MAX
               ? duel->story
               : NULL;
}

void duels_take_event(Duels *duels, const Record *record, const NaraEventInfo *info)
{
    static const char *const endings[][2] = { { "invite_unanswered", "unanswered" },
                                              { "invite_rejected", "declined" },
                                              { "battle_abandoned", "abandoned" } };
    const Duel *duel = find_duel(duels, record->node, record->game_event.peer);
    for (size_t i = 0; duel && i < G_N_ELEMENTS(endings); i++) {
        if (event_is(info, endings[i][0])) {
            json_object_set_new(duel->story, "outcome", json_string(endings[i][1]));
        }
    }
}

void duels_take_battle(Duels *duels, const Battle *battle)
{
    Duel *duel = find_duel(duels, battle->inviter.node, battle->accepter.node);
    if (duel) {
        static const char *const outcomes[OUTCOME_COUNT] = { "won by the invited",
                                                             "won by the inviter", "drawn" };
        const BattleSide *side =
            battle->inviter.node == duel->inviter ? &battle->inviter : &battle->accepter;
        json_object_set_new(duel->story, "outcome", json_string(outcomes[side->outcome]));
        end_duel(duels, duel);
    }
}
