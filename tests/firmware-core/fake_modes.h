/* Game nodes and gateways on the fake mesh, and their messages as docs/protocol.md gives them. */
#ifndef TESTS_FIRMWARE_CORE_FAKE_MODES_H
#define TESTS_FIRMWARE_CORE_FAKE_MODES_H

#include "tests/firmware-core/fake_mesh.h"

enum {
    PUZZLE_CHALLENGE = 16,
    PUZZLE_ENTRY,
    PUZZLE_RESULT,
    RACE_CHALLENGE,
    RACE_ENTRY,
    RACE_RESULT,
    COOP_CALL,
    COOP_SHARE,
    SYNC_GATEWAY,
    SYNC_SHRINE,
    SYNC_RECORD,
    SYNC_ANSWER,
};

#define SHOT(puzzle, vx, vy) ((puzzle) << 18 | ((vx) + 250) << 9 | ((vy) + 250))
/* The original game's own example, which scores 45. */
#define WINNING_SHOT SHOT(1, -100, -230)

/* A Play with one entry. */
typedef struct {
    uint8_t type;
    uint32_t id;
    uint32_t player;
    uint32_t move;
    uint32_t puzzle;
    uint32_t open_for_s;
    uint32_t points;
    uint32_t recovered;
} FakePlay;

/* Encodes it here, apart from nanopb. */
GBytes *fake_encode_play(FakePlay play);
void fake_deliver_play(FakeNode *node, uint32_t from, FakePlay play);
/* Of a Play that a core sent. */
uint32_t fake_play_id(const Entry *sent);

/* Adds one that is not yet booted, with no governor and short searches. */
FakeNode *fake_add_in_mode(FakeMesh *mesh, uint32_t number, NaraMode mode);

#endif
