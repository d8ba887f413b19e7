#include "screen.h"

#include <string.h>

#include "../base/clock.h"
#include "../base/numbers.h"
#include "../base/reports.h"
#include "../governor/governor.h"
#include "../pet/growth.h"
#include "../rules/rules.h"
#include "canvas.h"

#define RESULT_HELD_MS (5 * MINUTE_MS)
#define PROTOTYPE_TRIES_SHOWN 1000
#define NO_COUNTER UINT32_MAX

#define CENTRE (NARA_SCREEN_WIDTH / 2)
#define PET_TOP 11
#define PET_MARGIN 3
#define PET_CENTRE (PET_MARGIN + PET_HALF_WIDTH)
#define CAPTION_TOP 45
#define STATUS_TOP 55
#define SCORE_CENTRE 85
#define BIG_POINTS_MAX 99999
#define CHILD_LEFT 36
#define CHILD_TOP 17
#define LINE_BYTES 40

typedef enum { SCENE_HOME, SCENE_INVITE, SCENE_BATTLE, SCENE_RESULT } Scene;

static void draw_number(uint8_t *frame, int centre, int top, const char *before, uint32_t number,
                        const char *after)
{
    char line[LINE_BYTES];

    nara_write_text(nara_write_number(nara_write_text(line, before), number, 10), after);
    nara_draw_text(frame, centre, top, 1, line);
}

static void draw_status(Nara *nara)
{
    static const char *const states[] = { "ready: ", "slow: ", "off: " };
    char line[LINE_BYTES];

    nara_write_text(nara_write_text(line, states[nara_governor_state(nara)]),
                    nara_governor_reason(nara));
    nara_draw_box(nara->screen.frame, 0, STATUS_TOP, NARA_SCREEN_WIDTH, GLYPH_HEIGHT + 2);
    nara_draw_text(nara->screen.frame, CENTRE, STATUS_TOP + 1, 1, line);
}

static void draw_home(Nara *nara, const View *view, uint32_t dna)
{
    uint8_t *frame = nara->screen.frame;
    GovernorState state = nara_governor_state(nara);
    char line[LINE_BYTES];

    nara_draw_pet(frame, PET_MARGIN, PET_TOP - 4, dna, MOOD_CONTENT + state);
    if (nara->saved.child) {
        nara_draw_child(frame, CHILD_LEFT, CHILD_TOP, nara->saved.child - 1);
    }
    char *end = nara_write_number(nara_write_text(line, "lv"), nara->level, 10);
    nara_write_text(nara_write_text(end, " "), nara_rank(nara->level));
    nara_draw_text(frame, SCORE_CENTRE, 0, 1, line);
    if (state == GOVERNOR_OFF) {
        nara_draw_text(frame, 36, 4, 1, "z");
        nara_draw_text(frame, 43, 0, 1, "z");
    }
    nara_write_number(line, view->points, 10);
    nara_draw_text(frame, SCORE_CENTRE, 9, view->points <= BIG_POINTS_MAX ? 2 : 1, line);
    nara_draw_text(frame, SCORE_CENTRE, 25, 1, view->points == 1 ? "point" : "points");
    if (view->recovered_points > 0) {
        draw_number(frame, SCORE_CENTRE, 34, "+", view->recovered_points, " regained");
    }
    const uint32_t *games = nara->saved.games;
    end = nara_write_number(nara_write_text(line, "w"), games[OUTCOME_WIN], 10);
    end = nara_write_number(nara_write_text(end, "  l"), games[OUTCOME_LOSS], 10);
    nara_write_number(nara_write_text(end, "  d"), games[OUTCOME_DRAW], 10);
    nara_draw_text(frame, CENTRE, CAPTION_TOP, 1, line);
}

static void draw_keeper(Nara *nara, const View *view)
{
    nara_draw_text(nara->screen.frame, CENTRE, 10, 2,
                   nara->mode == NARA_MODE_GATEWAY ? "gateway" : "game node");
    draw_number(nara->screen.frame, CENTRE, 34, "shrine: ", view->points, "");
}

static void draw_counter(uint8_t *frame, int centre, uint32_t counter)
{
    if (counter == 0) {
        nara_draw_text(frame, centre, CAPTION_TOP, 1, "-");
    } else if (counter != NO_COUNTER) {
        draw_number(frame, centre, CAPTION_TOP, "", counter, "");
    }
}

static void draw_duel(uint8_t *frame, const View *view, uint32_t dna)
{
    static const char *const verdicts[OUTCOME_COUNT] = { "lost", "won!", "draw" };
    static const uint8_t peer_moods[OUTCOME_COUNT] = { MOOD_HAPPY, MOOD_SAD, MOOD_AMAZED };
    const int peer_centre = NARA_SCREEN_WIDTH - PET_CENTRE;
    bool is_over = view->scene == SCENE_RESULT;
    char name[LINE_BYTES];

    draw_number(frame, PET_CENTRE + 8, 1, "", view->points, " pt");
    /* Meshtastic's default short name: the last four hexadecimal digits. */
    nara_write_number(name, view->peer | 0x80000000U, 16);
    nara_draw_text(frame, peer_centre, 1, 1, name + 4);
    if (view->scene == SCENE_INVITE) {
        nara_draw_pet(frame, PET_MARGIN, PET_TOP, dna, MOOD_CONTENT);
        nara_draw_text(frame, CENTRE, 25, 1, "play?");
        nara_draw_text(frame, peer_centre, PET_TOP + 6, 3, "?");
        return;
    }
    nara_draw_pet(frame, PET_MARGIN, PET_TOP, dna,
                  is_over ? MOOD_SAD + view->outcome : MOOD_FIERCE);
    nara_draw_pet(frame, peer_centre - PET_HALF_WIDTH, PET_TOP, nara_dna(view->peer, 1),
                  is_over ? peer_moods[view->outcome] : MOOD_FIERCE);
    nara_draw_text(frame, CENTRE, 22, 2, is_over ? verdicts[view->outcome] : "vs");
    draw_counter(frame, PET_CENTRE, view->own_counter);
    draw_counter(frame, peer_centre, view->peer_counter);
}

static View current_view(const Nara *nara)
{
    const Battle *battle = &nara->battle;
    View view = { .points = nara_is_player(nara) ? nara->saved.verified_points
                                                 : nara->manager.shrine.count,
                  .reason = nara->governor.reason,
                  .peer = battle->peer,
                  .own_counter = NO_COUNTER,
                  .peer_counter = NO_COUNTER };

    if (battle->phase == PHASE_INVITED) {
        view.scene = SCENE_INVITE;
    } else if (battle->phase != PHASE_IDLE) {
        view.scene = SCENE_BATTLE;
        if (nara->settings[SETTING_SCREEN] == SCREEN_PROTOTYPE) {
            view.own_counter = battle->phase == PHASE_SEARCHING
                                   ? battle->tries - battle->tries % PROTOTYPE_TRIES_SHOWN
                                   : battle->own_counter;
        }
    } else if (nara->screen.is_result_held) {
        battle = &nara->past_battles[0];
        view.scene = SCENE_RESULT;
        view.peer = battle->peer;
        view.own_counter = battle->own_counter;
        view.peer_counter = battle->peer_counter;
        view.outcome = nara_rules_outcome(battle);
    } else {
        view.recovered_points = nara->saved.recovered_points;
    }
    return view;
}

static void show(Nara *nara, bool wake)
{
    if (nara->platform->show) {
        nara->platform->show(nara->platform->context, nara->screen.frame, wake);
    }
    if (nara->controls.sends_screen) {
        nara_report_picture(nara, wake);
    }
}

/* A client can look at a node that has no display. */
static bool can_be_seen(const Nara *nara)
{
    return nara->platform->show || nara->platform->report;
}

void nara_screen_clear(Nara *nara)
{
    memset(&nara->screen, 0, sizeof nara->screen);
    show(nara, false);
}

void nara_screen_update(Nara *nara)
{
    Screen *screen = &nara->screen;

    if (!can_be_seen(nara)) {
        return;
    }
    View view = current_view(nara);
    if (memcmp(&view, &screen->shown, sizeof view) == 0) {
        return;
    }
    bool is_fighting = view.scene == SCENE_INVITE || view.scene == SCENE_BATTLE;
    bool was_fighting = screen->shown.scene == SCENE_INVITE || screen->shown.scene == SCENE_BATTLE;
    screen->is_result_held &= !is_fighting;
    screen->shown = view;

    memset(screen->frame, 0, sizeof screen->frame);
    uint32_t dna = nara_dna(nara->platform->node_number, nara->level);
    if (!nara_is_player(nara)) {
        draw_keeper(nara, &view);
    } else if (view.scene == SCENE_HOME) {
        draw_home(nara, &view, dna);
    } else {
        draw_duel(screen->frame, &view, dna);
    }
    draw_status(nara);
    show(nara, nara->settings[SETTING_SCREEN] == SCREEN_PROTOTYPE && is_fighting && !was_fighting);
}

void nara_screen_hold_result(Nara *nara)
{
    if (can_be_seen(nara)) {
        nara->screen.is_result_held = true;
        nara_timer_start(nara, TIMER_SCREEN, RESULT_HELD_MS);
    }
}

void nara_screen_on_timer(Nara *nara)
{
    nara->screen.is_result_held = false;
}
