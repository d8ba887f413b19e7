/* Takes turns with narasim, and lets time pass up to the horizon that it gives. */
#include "sim/firmware/preload/preload.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Work may run this far past the horizon, so that a series of commands to the chip is not split. */
#define OVERRUN_US 2000
#define SHORT_SLEEP_US 100

Mailbox *mailbox;

__attribute__((constructor)) static void attach(void)
{
    if (!mailbox) {
        mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, MAILBOX_FD, 0);
        if (mailbox == MAP_FAILED) {
            abort();
        }
        pause_for(PAUSE_HORIZON);
    }
}

Mailbox *attached(void)
{
    attach();
    return mailbox;
}

void pause_for(Pause pause)
{
    mailbox->pause = pause;
    if (atomic_exchange(&mailbox->turn, TURN_HOST) == TURN_FIRMWARE_AWAITED) {
        mailbox_wake(mailbox);
    }
    while (mailbox->turn == TURN_HOST) {
        mailbox_sleep(mailbox, TURN_HOST, NULL);
    }
    sx1262_take_inputs();
}

void put_output(OutputKind kind, const void *bytes, size_t count)
{
    /* A frame keeps room for the standby that may cut it off. */
    if (mailbox->output_count + (kind == OUTPUT_TRANSMIT) >= MAILBOX_OUTPUTS) {
        pause_for(PAUSE_FULL);
    }
    Output *output = &mailbox->outputs[mailbox->output_count++];
    output->at_us = mailbox->now_us;
    output->kind = kind;
    output->count = (uint16_t)count;
    if (count > 0) {
        memcpy(output->bytes, bytes, count);
    }
}

void spend_us(int64_t duration_us)
{
    mailbox->now_us += duration_us;
    if (mailbox->now_us > mailbox->horizon_us + OVERRUN_US) {
        pause_for(PAUSE_HORIZON);
    }
}

bool idle_until(int64_t until_us, bool heeds_interrupt)
{
    if (until_us - mailbox->now_us <= SHORT_SLEEP_US) {
        spend_us(until_us > mailbox->now_us ? until_us - mailbox->now_us : 0);
        return false;
    }
    while (until_us > mailbox->horizon_us) {
        if (mailbox->now_us < mailbox->horizon_us) {
            mailbox->now_us = mailbox->horizon_us;
        }
        const bool was_interrupting = sx1262_is_interrupting();
        mailbox->asleep_until_us = until_us;
        pause_for(PAUSE_HORIZON);
        mailbox->asleep_until_us = mailbox->now_us;
        if (heeds_interrupt && !was_interrupting && sx1262_is_interrupting()) {
            return true;
        }
    }
    mailbox->now_us = until_us;
    return false;
}

/* Knuth's 64-bit congruential generator, whose highest bits are good. */
uint8_t random_byte(void)
{
    uint64_t *key = &attached()->random_key;
    *key = *key * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *key >> 56;
}
