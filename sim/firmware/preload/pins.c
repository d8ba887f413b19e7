/* libgpiod, versions 1 and 2, with the chip's pins on it. A line is known by its place in `lines`.
 */
#include "sim/firmware/preload/preload.h"

#include <fcntl.h>
#include <string.h>

#define DEVICE "/dev/gpiochip"

static char lines[PIN_RESET + 1];
static bool was_seen_high;

static void *line_at(unsigned offset)
{
    return &lines[offset < sizeof lines ? offset : 0];
}

REPLACES(access, int, check_access, const char *path, int mode)
{
    return strncmp(path, DEVICE, strlen(DEVICE)) == 0 ? 0 : faccessat(AT_FDCWD, path, mode, 0);
}

/* It takes time, so that a loop which waits for a pin comes to an end. */
REPLACES(gpiod_line_get_value, int, read_line, const void *line)
{
    spend_us(1);
    if (line != line_at(PIN_INTERRUPT)) {
        return 0;
    }
    return was_seen_high = sx1262_is_interrupting();
}
ALSO_REPLACES(gpiod_line_request_get_value, read_line, gpiod_line_get_value);

bool pins_take_unseen_fall(void)
{
    const bool has_fallen = was_seen_high && !sx1262_is_interrupting();
    was_seen_high &= !has_fallen;
    return has_fallen;
}

REPLACES(gpiod_chip_open, void *, make_object, void)
{
    return line_at(0);
}

REPLACES(gpiod_chip_close, int, succeed, void)
{
    return 0;
}
#define SUCCEEDS(symbol) ALSO_REPLACES(symbol, succeed, gpiod_chip_close)

/* Version 1. */

REPLACES(gpiod_chip_get_line, void *, get_line, UNUSED void *chip, unsigned offset)
{
    return line_at(offset);
}
SUCCEEDS(gpiod_line_request);
SUCCEEDS(gpiod_line_request_input);
SUCCEEDS(gpiod_line_request_output);
SUCCEEDS(gpiod_line_set_flags);
SUCCEEDS(gpiod_line_set_value);
SUCCEEDS(gpiod_line_release);

/* Version 2. The firmware requests each line alone, right after it has configured it. */

static void *configured_line;

REPLACES(gpiod_line_config_add_line_settings, int, configure_line, UNUSED void *config,
         const unsigned *offsets)
{
    configured_line = line_at(*offsets);
    return 0;
}

REPLACES(gpiod_chip_request_lines, void *, request_line, void)
{
    return configured_line;
}
ALSO_REPLACES(gpiod_line_settings_new, make_object, gpiod_chip_open);
ALSO_REPLACES(gpiod_line_config_new, make_object, gpiod_chip_open);
ALSO_REPLACES(gpiod_request_config_new, make_object, gpiod_chip_open);
SUCCEEDS(gpiod_line_settings_set_direction);
SUCCEEDS(gpiod_line_settings_set_output_value);
SUCCEEDS(gpiod_line_settings_set_bias);
SUCCEEDS(gpiod_line_settings_free);
SUCCEEDS(gpiod_line_config_free);
SUCCEEDS(gpiod_request_config_set_consumer);
SUCCEEDS(gpiod_request_config_free);
SUCCEEDS(gpiod_line_request_reconfigure_lines);
SUCCEEDS(gpiod_line_request_set_value);
SUCCEEDS(gpiod_line_request_release);
