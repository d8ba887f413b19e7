/* One node's meshtasticd: its files, its process while it has power, and the stream of its client.
 * It runs only during a call to process_take_turn(). */
#ifndef SIM_FIRMWARE_PROCESS_H
#define SIM_FIRMWARE_PROCESS_H

#include "models/random.h"
#include "models/wire/client.h"
#include "sim/firmware/preload/mailbox.h"

typedef struct {
    const char *program;
    const char *folder;
    const char *log_path; /* For its whole log, with every detail; or NULL. */
    uint32_t number;
    uint32_t node_db_capacity;
    bool has_clock;
    int64_t unix_zero_us;
    double hashes_per_s;
    float noise_dbm;
    Random random;
} ProcessPlan;

typedef struct {
    ProcessPlan plan;
    Mailbox *mailbox; /* NULL while it has no power. */
    bool is_listening;
    GByteArray *to_node; /* What its client has written, and it has yet to be given. */
    GByteArray *from_node;
    NodeConfig config;

    char *folder;
    char *log_path;
    GPid id;
    int processor;
    int64_t log_checked_us;
} Process;

Process *process_new(const ProcessPlan *plan);
void process_free(Process *process);

bool process_start(Process *process, int64_t now_us, GError **error);
/* Cuts its power, if it has any. */
void process_stop(Process *process);
/* While it has no power: removes the files whose names in its store begin so. */
void process_erase(const Process *process, const char *prefix);

/* Lets it run until it pauses. Fails if it has crashed or hangs. */
bool process_take_turn(Process *process, GError **error);
/* Heeds an output of that turn, in so far as it concerns the process. */
void process_take_output(Process *process, const Output *output);
/* A packet id that its client has not used. */
uint32_t process_draw_packet_id(Process *process);
/* Sets an error that says what it did and when, with the end of its log. Returns false. */
bool process_fail(const Process *process, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
