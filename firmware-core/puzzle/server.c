#include "server.h"

#define FORBIDDEN_CONTACTS                                                                         \
    (NARA_CONTACT(0, NARA_FORBIDDEN) | NARA_CONTACT(1, NARA_FORBIDDEN) |                           \
     NARA_CONTACT(2, NARA_FORBIDDEN) | NARA_CONTACT(NARA_FORBIDDEN, NARA_WHITE))

static bool has_ended(const NaraShot *shot)
{
    return !shot->table.moving || shot->forbidden_touched;
}

bool nara_server_start(NaraShot *shot, NaraMove move)
{
    const NaraPuzzle *puzzle = nara_inventory_puzzle(move.puzzle_id);

    if (!puzzle || !nara_is_velocity(move.vx) || !nara_is_velocity(move.vy)) {
        return false;
    }
    *shot = (NaraShot){ .steps = 0 };
    nara_chef_lay(&shot->table, puzzle, move.vx, move.vy);
    return true;
}

bool nara_server_run(NaraShot *shot, uint32_t cap)
{
    for (; cap && !has_ended(shot); cap--) {
        uint32_t contacts = nara_chef_step(&shot->table);
        shot->steps++;
        shot->forbidden_touched = contacts & FORBIDDEN_CONTACTS;
        for (int prize = 0; contacts && prize < NARA_PRIZES; prize++) {
            shot->touches[prize] += (contacts & NARA_CONTACT(prize, NARA_WHITE)) != 0;
        }
    }
    return has_ended(shot);
}

uint16_t nara_server_score(const NaraShot *shot, NaraRule rule)
{
    int score = 0;

    for (int prize = 0; prize < NARA_PRIZES; prize++) {
        int touches = shot->touches[prize];
        score += nara_prize_points(prize) * (rule == NARA_RULE_TOUCHES ? touches : touches > 0);
    }
    return shot->forbidden_touched ? 0 : (uint16_t)score;
}
