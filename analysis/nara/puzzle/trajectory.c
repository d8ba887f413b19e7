#include "analysis/nara/puzzle/trajectory.h"

static void note_centres(Trajectory *trajectory)
{
    for (int ball = 0; ball < NARA_BALLS; ball++) {
        NaraVector centre = trajectory->shot.table.balls[ball].centre;
        trajectory->centres[trajectory->shot.steps][ball] =
            (PuzzlePoint){ (double)centre.x / NARA_UNIT, (double)centre.y / NARA_UNIT };
    }
}

Trajectory *trajectory_new(NaraMove move)
{
    NaraShot before;
    if (!nara_server_start(&before, move)) {
        return NULL;
    }
    Trajectory *trajectory = g_new0(Trajectory, 1);
    NaraShot *shot = &trajectory->shot;
    trajectory->move = move;
    *shot = before;
    note_centres(trajectory);

    for (bool has_ended = false; !has_ended; before = *shot) {
        g_assert(shot->steps < NARA_SHOT_STEPS_MAX);
        has_ended = nara_server_run(shot, 1);
        note_centres(trajectory);
        for (int prize = 0; prize < NARA_PRIZES; prize++) {
            trajectory->prizes_touched[shot->steps] |=
                (shot->touches[prize] > before.touches[prize]) << prize;
        }
    }
    return trajectory;
}
