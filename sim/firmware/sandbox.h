/* Starts a firmware with our library in it. The kernel keeps it from opening a socket, running
 * another program, and writing outside its folder, and ends it when this process ends. */
#ifndef SIM_FIRMWARE_SANDBOX_H
#define SIM_FIRMWARE_SANDBOX_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *program;
    const char *const *arguments; /* From its name on. Ends with NULL. */
    const char *folder;           /* Also where it starts. */
    int log_file;
    int mailbox_file;
} SandboxPlan;

bool sandbox_start(const SandboxPlan *plan, GPid *child, GError **error);

#endif
