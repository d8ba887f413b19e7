/* Those calls of libgpiod 1 and 2 that the stand-in makes. */
#ifndef TESTS_STAND_IN_GPIOD_H
#define TESTS_STAND_IN_GPIOD_H

#include <stddef.h>

void *gpiod_chip_open(const char *path);
void *gpiod_chip_get_line(void *chip, unsigned offset);
int gpiod_line_get_value(void *line);

void *gpiod_line_config_new(void);
int gpiod_line_config_add_line_settings(void *config, const unsigned *offsets, size_t count,
                                        void *settings);
void *gpiod_chip_request_lines(void *chip, void *request, void *config);
int gpiod_line_request_get_value(void *request, unsigned offset);

#endif
