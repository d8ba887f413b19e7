/* A library for the stand-in to be linked with. If any of this runs, the host has not replaced it.
 */
#include <stdlib.h>

#define UNREPLACED(name)                                                                           \
    void name(void);                                                                               \
    void name(void)                                                                                \
    {                                                                                              \
        abort();                                                                                   \
    }

UNREPLACED(gpiod_chip_open)
UNREPLACED(gpiod_chip_get_line)
UNREPLACED(gpiod_line_get_value)
UNREPLACED(gpiod_line_config_new)
UNREPLACED(gpiod_line_config_add_line_settings)
UNREPLACED(gpiod_chip_request_lines)
UNREPLACED(gpiod_line_request_get_value)
