/* The owner's client of one node on the fake mesh. A test has at most one. */
#ifndef TESTS_FIRMWARE_CORE_FAKE_CLIENT_H
#define TESTS_FIRMWARE_CORE_FAKE_CLIENT_H

#include "nara.pb.h"
#include "tests/firmware-core/fake_mesh.h"

#define TURN_ON .has_enabled = true, .enabled = true
#define TURN_OFF .has_enabled = true, .enabled = false
#define SUBSCRIBE .has_sends_events = true, .sends_events = true
#define SET(name, value) .settings_count = 1, .settings = { { name, value } }
#define BE(what) .has_mode = true, .mode = nara_Mode_##what

/* Adds and boots a node as a radio would: off, and with the defaults. */
FakeNode *fake_add_radio(FakeMesh *mesh, uint32_t number);
/* With the defaults again, so that only storage can bring a choice back. */
void fake_reboot_radio(FakeNode *node);

/* Both return the State that ends the answer. */
nara_State fake_ask(FakeNode *node, nara_Request request);
nara_State fake_ask_in_bytes(FakeNode *node, const char *bytes, size_t count);
uint32_t fake_read_setting(FakeNode *node, const char *name);

/* Takes the oldest report of that kind that the client has, if there is one. */
bool fake_take_report(pb_size_t tag, nara_Report *report);

#endif
