/* A small firmware of our own, for testing the host where there is no meshtasticd. It makes the
 * same calls, takes the same settings, floods, and runs the game's core. It has one modem,
 * LONG_FAST in EU_868, and no key of anyone's. Some names make a node misbehave: see mischief.c. */
#ifndef TESTS_STAND_IN_STAND_IN_H
#define TESTS_STAND_IN_STAND_IN_H

#include "models/mesh/message.h"

#include <meshtastic.pb.h>

#define HEADER_BYTES 16

typedef struct {
    size_t count;
    uint8_t bytes[256];
} Frame;

/* main.c */
extern uint32_t own_number;
int64_t uptime_ms(void);
uint32_t draw(void);

/* chip.c */
void chip_begin(void);
/* Returns true with a frame that has been received whole. */
bool chip_poll(Frame *frame);
/* False if the channel is busy. */
bool chip_try_to_send(const Frame *frame);
void chip_listen(void);

/* flooding.c */
void flooding_send(const wire_MeshPacket *packet);
/* Of the frames that wait. */
uint32_t flooding_count(void);
/* Returns in how many milliseconds it is to be called again. */
int64_t flooding_run(void);

/* client.c */
void client_begin(void);
void client_run(void);
void client_tell(const wire_MeshPacket *packet);
bool is_called(const char *name);

/* game.c */
void game_meet(uint32_t number);
void game_hear(const wire_MeshPacket *packet);
void game_control(const wire_Data *data);
int64_t game_run(void);

/* mischief.c: when its owner writes a text. */
void mischief_do(void);

#endif
