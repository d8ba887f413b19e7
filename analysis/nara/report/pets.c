#include "analysis/nara/report/pets.h"

#include "analysis/formats/values.h"

#define RIVALS_SHOWN 5
#define SCREENS_MAX 2000 /* Different ones: 2.7 MB of the page. */

typedef struct {
    uint32_t node;
    uint32_t battles;
    uint32_t outcomes[OUTCOME_COUNT];
} Rival;

typedef struct {
    uint32_t node;
    uint64_t points;
    GArray *rivals; /* Of Rival. */
    bool has_drawn;
    uint8_t screen[NARA_SCREEN_BYTES];
} Pet;

struct Pets {
    const Play *play;
    Pet **nodes; /* NULL for a node that does not play. */
};

Pets *pets_new(const Play *play)
{
    Pets *pets = g_new(Pets, 1);
    *pets = (Pets){ play, g_new0(Pet *, play->node_count) };
    for (uint32_t node = 0; node < play->node_count; node++) {
        if (play->nodes[node].plays) {
            pets->nodes[node] = g_new0(Pet, 1);
            pets->nodes[node]->node = node;
            pets->nodes[node]->rivals = g_array_new(FALSE, TRUE, sizeof(Rival));
        }
    }
    return pets;
}

void pets_free(Pets *pets)
{
    for (uint32_t node = 0; node < pets->play->node_count; node++) {
        if (pets->nodes[node]) {
            g_array_unref(pets->nodes[node]->rivals);
            g_free(pets->nodes[node]);
        }
    }
    g_free(pets->nodes);
    g_free(pets);
}

static void take_side(Pets *pets, const BattleSide *side)
{
    if (!pets->nodes[side->node]) {
        return;
    }
    GArray *rivals = pets->nodes[side->node]->rivals;
    guint index = 0;
    while (index < rivals->len && g_array_index(rivals, Rival, index).node != side->peer) {
        index++;
    }
    g_array_set_size(rivals, MAX(rivals->len, index + 1));
    Rival *rival = &g_array_index(rivals, Rival, index);
    rival->node = side->peer;
    rival->battles++;
    rival->outcomes[side->outcome]++;
}

void pets_take_battle(Pets *pets, const Battle *battle)
{
    take_side(pets, &battle->inviter);
    take_side(pets, &battle->accepter);
}

void pets_take_screen(Pets *pets, uint32_t node, const uint8_t frame[NARA_SCREEN_BYTES])
{
    Pet *pet = pets->nodes[node];
    if (pet) {
        pet->has_drawn = true;
        memcpy(pet->screen, frame, NARA_SCREEN_BYTES);
    }
}

/* GLib's sorts are stable, so ties stay in the order of the nodes or of first meetings. */
static int by_battles(const void *left, const void *right)
{
    return (int)((const Rival *)right)->battles - (int)((const Rival *)left)->battles;
}

static int by_points(const void *left, const void *right)
{
    const Pet *a = *(Pet *const *)left;
    const Pet *b = *(Pet *const *)right;
    return (a->points < b->points) - (a->points > b->points);
}

static json_t *rivals_to_json(GArray *rivals)
{
    json_t *list = json_array();
    g_array_sort(rivals, by_battles);
    for (guint i = 0; i < MIN(rivals->len, RIVALS_SHOWN); i++) {
        const Rival *rival = &g_array_index(rivals, Rival, i);
        json_array_append_new(list, json_pack("[iiii]", rival->node, rival->outcomes[OUTCOME_WIN],
                                              rival->outcomes[OUTCOME_LOSS],
                                              rival->outcomes[OUTCOME_DRAW]));
    }
    return list;
}

/* `places` maps each screen to its place in `screens`. NULL if there is no room for it. */
static json_t *place_screen(const Pet *pet, json_t *screens, json_t *places)
{
    g_autofree char *text = g_base64_encode(pet->screen, NARA_SCREEN_BYTES);
    if (!json_object_get(places, text) && json_array_size(screens) < SCREENS_MAX) {
        json_object_set_new(places, text, json_integer(json_array_size(screens)));
        json_array_append_new(screens, json_string(text));
    }
    return json_object_get(places, text);
}

static json_t *pet_to_json(const Pet *pet, const Player *player, guint place, json_t *screen)
{
    json_t *json =
        json_pack("{si si sI sI si si si si so sO*}", "node", pet->node, "place", place, "points",
                  (json_int_t)pet->points, "recovered", (json_int_t)player->recovered_points,
                  "wins", player->outcomes[OUTCOME_WIN], "losses", player->outcomes[OUTCOME_LOSS],
                  "draws", player->outcomes[OUTCOME_DRAW], "opponents", pet->rivals->len, "rivals",
                  rivals_to_json(pet->rivals), "screen", screen);
    if (player->level) {
        json_object_update_new(json,
                               json_pack("{sI so so}", "level", (json_int_t)player->level, "title",
                                         value_text(player->rank), "dna",
                                         value_taking_text(g_strdup_printf("%x", player->dna))));
    }
    return json;
}

json_t *pets_finish(const Pets *pets, json_t *sampled)
{
    const Player *players = pets->play->nodes;
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (uint32_t node = 0; node < pets->play->node_count; node++) {
        if (pets->nodes[node]) {
            pets->nodes[node]->points =
                (uint64_t)players[node].verified_points + players[node].recovered_points;
            g_ptr_array_add(order, pets->nodes[node]);
        }
    }
    g_ptr_array_sort(order, by_points);

    json_t *list = json_array();
    json_t *screens = json_array();
    json_auto_t *places = json_object();
    guint screens_dropped = 0;
    for (guint i = 0, place = 1; i < order->len; i++) {
        const Pet *pet = order->pdata[i];
        json_t *screen = pet->has_drawn ? place_screen(pet, screens, places) : NULL;
        screens_dropped += pet->has_drawn && !screen;
        if (i > 0 && by_points(&order->pdata[i - 1], &order->pdata[i])) {
            place = i + 1;
        }
        json_array_append_new(list, pet_to_json(pet, &players[pet->node], place, screen));
    }
    if (screens_dropped) {
        value_add_sentence(sampled,
                           "The screens of %u Naras low on the leaderboard are left out; `narasim "
                           "screen` draws any.",
                           screens_dropped);
    }
    return json_pack("{so so}", "pets", list, "screens", screens);
}
