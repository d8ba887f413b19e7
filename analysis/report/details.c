#include "analysis/report/details.h"

#include "analysis/report/film.h"
#include "analysis/report/hardware.h"
#include "analysis/report/layout.h"
#include "analysis/report/pets.h"
#include "analysis/report/shrines.h"
#include "analysis/report/stories.h"

struct Details {
    const Devices *devices;
    const Play *play;
    bool is_twin;
    bool has_ended;
    Film *film;
    Layout *layout;
    Stories *stories;
    Pets *pets;
    Shrines *shrines;
};

Details *details_new(const Devices *devices, const Play *play, bool is_twin)
{
    const Scenario *scenario = devices->scenario;
    Details *details = g_new(Details, 1);
    *details = (Details){ .devices = devices,
                          .play = play,
                          .is_twin = is_twin,
                          .film = film_new(devices, play),
                          .layout = layout_new(scenario),
                          .stories = stories_new(scenario),
                          .pets = pets_new(play),
                          .shrines = shrines_new(scenario) };
    return details;
}

void details_free(Details *details)
{
    film_free(details->film);
    layout_free(details->layout);
    stories_free(details->stories);
    pets_free(details->pets);
    shrines_free(details->shrines);
    g_free(details);
}

void details_take(Details *details, const Record *records, size_t count)
{
    if (records->type == RECORD_SAMPLE) {
        film_take_sample(details->film, records);
    } else if (records->type == RECORD_POSITION) {
        film_take_position(details->film, records);
    } else if (records->type == RECORD_END) {
        details->has_ended = true;
    } else if (records->type == RECORD_GAME_EVENT && !details->has_ended) {
        const NaraEventInfo *info = play_event_info(details->play, records);
        stories_take_event(details->stories, records, info);
        pets_take_event(details->pets, records, info);
        shrines_take_event(details->shrines, records, info);
    } else if (!details->is_twin) {
        stories_take(details->stories, records, count);
    }
}

void details_take_fate(Details *details, const Fate *fate)
{
    stories_take_fate(details->stories, fate);
}

void details_take_battle(Details *details, const Battle *battle)
{
    stories_take_battle(details->stories, battle);
    pets_take_battle(details->pets, battle);
}

void details_take_link(Details *details, uint32_t a, uint32_t b)
{
    layout_take_link(details->layout, a, b);
}

void details_take_screen(Details *details, uint32_t node, const uint8_t frame[NARA_SCREEN_BYTES])
{
    pets_take_screen(details->pets, node, frame);
}

json_t *details_finish(Details *details)
{
    json_t *sampled = json_array();
    json_t *result = json_pack("{so}", "sampled", sampled);
    json_object_set_new(result, "timeline", film_timeline(details->film, sampled));
    json_object_set_new(result, "boards", hardware_boards(details->devices));
    json_object_set_new(result, "duty", hardware_duty(details->devices));
    if (!details->is_twin) {
        json_object_set_new(result, "nodes", layout_nodes(details->devices));
        json_object_set_new(result, "film", film_frames(details->film));
        json_object_set_new(result, "links", layout_links(details->layout, sampled));
        json_object_set_new(result, "stories", stories_finish(details->stories, sampled));
        json_object_set_new(result, "game", pets_finish(details->pets, sampled));
        json_object_set_new(result, "shrines", shrines_finish(details->shrines, sampled));
    }
    return result;
}
