/* The memory that narasim shares with the library that it preloads into a firmware. The two take
 * turns, so nothing here needs a lock. */
#ifndef SIM_FIRMWARE_PRELOAD_MAILBOX_H
#define SIM_FIRMWARE_PRELOAD_MAILBOX_H

#include <linux/futex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define MAILBOX_FD 3

/* As in the firmware's configuration file. */
#define PIN_INTERRUPT 1
#define PIN_BUSY 2
#define PIN_RESET 3

#define MAILBOX_FRAME_BYTES 256
#define MAILBOX_OUTPUTS 64
#define MAILBOX_CLIENT_BYTES 4096

typedef enum {
    TURN_FIRMWARE,
    TURN_FIRMWARE_AWAITED, /* narasim sleeps meanwhile, and has to be woken. */
    TURN_HOST,
} Turn;

/* Why the firmware gave the turn back. */
typedef enum {
    PAUSE_HORIZON,
    PAUSE_FULL,  /* It has no room for more outputs. */
    PAUSE_FLAGS, /* It asks what its chip is receiving. */
    PAUSE_SCAN,  /* It asks what a scan for channel activity has found. */
    PAUSE_REBOOT,
} Pause;

typedef enum {
    OUTPUT_LISTEN,
    OUTPUT_STANDBY, /* Also a scan, or sleep. */
    OUTPUT_TRANSMIT,
    OUTPUT_CLIENT, /* Some of the stream to its client. */
    OUTPUT_WORK,   /* A NaraWork. */
} OutputKind;

typedef struct {
    int64_t at_us;
    uint16_t kind; /* An OutputKind. */
    uint16_t count;
    uint8_t bytes[MAILBOX_FRAME_BYTES];
} Output;

/* What the firmware has set its chip to. */
typedef struct {
    double frequency_hz;
    double bandwidth_hz;
    uint32_t spreading_factor;
    uint32_t coding_rate;
    uint32_t preamble_symbols;
} Tuning;

typedef struct {
    bool has_bad_crc;
    uint16_t count;
    float snr_db;
    float signal_dbm;
    uint8_t bytes[MAILBOX_FRAME_BYTES];
} ReceivedFrame;

typedef struct {
    _Atomic uint32_t turn; /* A Turn. */

    /* From the firmware. */
    uint32_t pause; /* A Pause. */
    int64_t now_us;
    int64_t asleep_until_us; /* It does nothing before then, unless its chip interrupts. */
    int64_t scan_from_us;
    int64_t scan_until_us;
    uint32_t output_count; /* In this turn. */

    /* From narasim. The firmware clears what it has taken. */
    int64_t horizon_us;     /* No frame can end at it before then. */
    int64_t quiet_until_us; /* Nor can it be receiving one before then. */
    int64_t least_sleep_us; /* Makes days pass quickly where timing does not matter. */
    int64_t unix_zero_us;   /* The date at time 0. */
    uint64_t random_key;
    double hashes_per_s;
    float noise_dbm;
    bool has_clock;
    bool has_sent;
    bool has_received;
    bool has_preamble; /* These two answer PAUSE_FLAGS. */
    bool has_header;
    bool has_activity; /* This answers PAUSE_SCAN. */
    uint16_t client_count;
    uint16_t client_taken;

    Tuning tuning;
    ReceivedFrame received;
    Output outputs[MAILBOX_OUTPUTS];
    uint8_t from_client[MAILBOX_CLIENT_BYTES];
} Mailbox;

static inline void mailbox_wake(Mailbox *mailbox)
{
    syscall(SYS_futex, &mailbox->turn, FUTEX_WAKE, 1, NULL, NULL, 0);
}

/* While it is that turn. It may return early; `patience` may be NULL. */
static inline void mailbox_sleep(Mailbox *mailbox, Turn turn, const struct timespec *patience)
{
    syscall(SYS_futex, &mailbox->turn, FUTEX_WAIT, turn, patience, NULL, 0);
}

#endif
