/* A temporary folder for the files of a run's firmwares. One that a killed run has left behind is
 * removed by the next. */
#ifndef SIM_FIRMWARE_SCRATCH_H
#define SIM_FIRMWARE_SCRATCH_H

#include <glib.h>

typedef struct {
    char *path;
    int lock;
} Scratch;

Scratch *scratch_new(GError **error);
void scratch_free(Scratch *scratch);
void scratch_remove_abandoned(void);
/* A file, or a folder with all in it. */
void scratch_remove(const char *path);

#endif
