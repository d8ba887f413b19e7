#include "analysis/puzzle/replay.h"

static void note_centres(PuzzleReplay *replay)
{
    for (int ball = 0; ball < NARA_BALLS; ball++) {
        NaraVector centre = replay->shot.table.balls[ball].centre;
        replay->centres[replay->shot.steps][ball] =
            (PuzzlePoint){ (double)centre.x / NARA_UNIT, (double)centre.y / NARA_UNIT };
    }
}

PuzzleReplay *puzzle_replay_new(NaraMove move)
{
    NaraShot before;
    if (!nara_server_start(&before, move)) {
        return NULL;
    }
    PuzzleReplay *replay = g_new0(PuzzleReplay, 1);
    NaraShot *shot = &replay->shot;
    replay->move = move;
    *shot = before;
    note_centres(replay);

    for (bool has_ended = false; !has_ended; before = *shot) {
        g_assert(shot->steps < NARA_SHOT_STEPS_MAX);
        has_ended = nara_server_run(shot, 1);
        note_centres(replay);
        for (int prize = 0; prize < NARA_PRIZES; prize++) {
            replay->prizes_touched[shot->steps] |= (shot->touches[prize] > before.touches[prize])
                                                   << prize;
        }
    }
    return replay;
}
