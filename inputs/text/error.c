#include "inputs/text/error.h"

#include <errno.h>

GQuark narasim_error_quark(void)
{
    return g_quark_from_static_string("narasim-error");
}

bool bad_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(NARASIM_ERROR, NARASIM_ERROR_BAD_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

bool file_fail(const char *verb, const char *path, GError **error)
{
    g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "cannot %s %s: %s", verb, path,
                g_strerror(errno));
    return false;
}
