#ifndef INPUTS_SETTINGS_FIRMWARE_H
#define INPUTS_SETTINGS_FIRMWARE_H

#include <stdbool.h>
#include <string.h>

#define MODELLED_FIRMWARE "2.7.26"

/* Otherwise the value of `firmware` is a path. */
static inline bool firmware_is_version(const char *text)
{
    return text[strspn(text, "0123456789.")] == '\0';
}

#endif
