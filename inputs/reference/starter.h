/* A commented scenario to start from. */
#ifndef INPUTS_REFERENCE_STARTER_H
#define INPUTS_REFERENCE_STARTER_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    char *yaml;          /* Complete in itself, so it can be saved anywhere. */
    uint32_t nodes_read; /* All three are 0 without a nodes file. */
    uint32_t nodes_positioned;
    uint32_t nodes_used;
} Starter;

/* For the mesh in `nodes_path`, or for an invented one if that is NULL. `overrides` may be NULL. */
Starter *starter_new(const char *nodes_path, const char *const *overrides, GError **error);
void starter_free(Starter *starter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Starter, starter_free)

#endif
