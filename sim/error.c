#include "sim/error.h"

GQuark narasim_error_quark(void)
{
    return g_quark_from_static_string("narasim-error");
}
