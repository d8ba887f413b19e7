/* An SX1262 driver, with the numbers of the data sheet's chapter 13. */
#include "tests/stand_in/gpiod.h"
#include "tests/stand_in/stand_in.h"

#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <sched.h>
#include <sys/ioctl.h>

enum { SENT = 0x01, RECEIVED = 0x02, PREAMBLE = 0x04, BAD_CRC = 0x40, ACTIVITY = 0x100 };

static const unsigned interrupt_pin = 1;
static int spi;
static void *interrupt_line;
static bool is_sending;

static void transfer(uint8_t *bytes, size_t count)
{
    const struct spi_ioc_transfer both_ways = { .tx_buf = (uintptr_t)bytes,
                                                .rx_buf = (uintptr_t)bytes,
                                                .len = count };
    ioctl(spi, SPI_IOC_MESSAGE(1), &both_ways);
}

#define COMMAND(...) transfer((uint8_t[]){ __VA_ARGS__ }, sizeof((uint8_t[]){ __VA_ARGS__ }))

static bool is_interrupting(void)
{
#ifdef AS_PACKAGED
    return gpiod_line_request_get_value(interrupt_line, interrupt_pin);
#else
    return gpiod_line_get_value(interrupt_line);
#endif
}

static unsigned read_flags(void)
{
    uint8_t bytes[4] = { 0x12 };
    transfer(bytes, sizeof bytes);
    return bytes[2] << 8 | bytes[3];
}

static void stand_by(void)
{
    COMMAND(0x80, 0);
    COMMAND(0x02, 0xFF, 0xFF);
    is_sending = false;
}

void chip_listen(void)
{
    stand_by();
    COMMAND(0x82, 0xFF, 0xFF, 0xFF);
}

void chip_begin(void)
{
    volatile int flags = O_RDWR; /* A fortified build then calls another name. */
    spi = open("/dev/spidev0.0", flags);
    void *pins = gpiod_chip_open("/dev/gpiochip0");
#ifdef AS_PACKAGED
    void *config = gpiod_line_config_new();
    gpiod_line_config_add_line_settings(config, &interrupt_pin, 1, NULL);
    interrupt_line = gpiod_chip_request_lines(pins, NULL, config);
#else
    interrupt_line = gpiod_chip_get_line(pins, interrupt_pin);
#endif
    COMMAND(0x86, 0x36, 0x58, 0x66, 0x66); /* 869.525 MHz */
    COMMAND(0x8B, 11, 5, 1, 0);            /* SF11, 250 kHz, 4/5 */
    COMMAND(0x8C, 0, 16, 0, 255, 1, 0);
    COMMAND(0x88, 2, 0, 0, 0, 0, 0, 0); /* Scans of four symbols. */
    COMMAND(0x08, 0x03, 0xFF, 0x00, 0x83, 0, 0, 0, 0);
    chip_listen();
}

bool chip_poll(Frame *frame)
{
    if (!is_interrupting()) {
        return false;
    }
    const unsigned flags = read_flags();
    uint8_t status[4] = { 0x13 };
    transfer(status, sizeof status);
    uint8_t bytes[3 + sizeof frame->bytes] = { 0x1E, status[3] };
    frame->count = status[2];
    transfer(bytes, 3 + frame->count);
    memcpy(frame->bytes, bytes + 3, frame->count);
    chip_listen();
    return (flags & (SENT | RECEIVED | BAD_CRC)) == RECEIVED;
}

bool chip_try_to_send(const Frame *frame)
{
    if (is_sending || read_flags() & (PREAMBLE | RECEIVED)) {
        return false;
    }
    stand_by();
    COMMAND(0xC5);
    while (!is_interrupting()) {
        sched_yield();
    }
    if (read_flags() & ACTIVITY) {
        chip_listen();
        return false;
    }
    stand_by();
    uint8_t bytes[2 + sizeof frame->bytes] = { 0x0E, 0 };
    memcpy(bytes + 2, frame->bytes, frame->count);
    transfer(bytes, 2 + frame->count);
    COMMAND(0x8C, 0, 16, 0, (uint8_t)frame->count, 1, 0);
    COMMAND(0x83, 0, 0, 0);
    is_sending = true;
    return true;
}
