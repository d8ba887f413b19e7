#include "analysis/nara/puzzle/text.h"

#include <math.h>

static void append_prize(GString *text, int prize, int touches, NaraRule rule)
{
    g_string_append_printf(text, "  Prize %d: %s", nara_prize_points(prize),
                           touches ? "touched" : "missed");
    if (touches > 1) {
        g_string_append_printf(text, " %d times%s", touches,
                               rule == NARA_RULE_BALLS ? ", counted once" : "");
    }
    g_string_append_c(text, '\n');
}

char *puzzle_to_text(const Trajectory *trajectory, NaraRule rule)
{
    const NaraShot *shot = &trajectory->shot;
    const PuzzlePoint white = trajectory->centres[shot->steps][NARA_WHITE];
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Puzzle %d (%s): the shot (%d, %d) scores %d.\n",
                    trajectory->move.puzzle_id, shot->table.puzzle->name, trajectory->move.vx,
                    trajectory->move.vy, nara_server_score(shot, rule));
    if (shot->forbidden_touched) {
        g_string_append_printf(text, "The forbidden ball is touched at step %d.\n", shot->steps);
        return g_string_free(text, FALSE);
    }
    for (int prize = 0; prize < NARA_PRIZES; prize++) {
        append_prize(text, prize, shot->touches[prize], rule);
    }
    g_string_append_printf(text,
                           "All is at rest by step %d, with the white ball at (%.1f, %.1f).\n",
                           shot->steps, white.x, white.y);
    return g_string_free(text, FALSE);
}

json_t *puzzle_to_json(const Trajectory *trajectory)
{
    const NaraShot *shot = &trajectory->shot;
    const PuzzlePoint white = trajectory->centres[shot->steps][NARA_WHITE];
    return json_pack("{si si si si si si si si si si sf sf}", "puzzle", trajectory->move.puzzle_id,
                     "vx", trajectory->move.vx, "vy", trajectory->move.vy, "forbidden_touched",
                     shot->forbidden_touched, "touches_1", shot->touches[0], "touches_2",
                     shot->touches[1], "touches_3", shot->touches[2], "score_balls",
                     nara_server_score(shot, NARA_RULE_BALLS), "score_touches",
                     nara_server_score(shot, NARA_RULE_TOUCHES), "steps", shot->steps, "player_x",
                     round(white.x * 10) / 10, "player_y", round(white.y * 10) / 10);
}
