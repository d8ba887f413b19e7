/* Brings node files into the tree. */
#ifndef INPUTS_LOAD_IMPORT_IMPORT_H
#define INPUTS_LOAD_IMPORT_IMPORT_H

#include "inputs/load/common/loader.h"

/* Names the unnamed entries, and turns each `file` into `imported`. */
bool import_node_files(Loader *loader, GError **error);
/* Once the tree is whole: applies `edit`, and removes it and `import`. */
bool import_finish(Loader *loader, GError **error);
/* Says where the radio's main settings came from, if a node file was read. */
void import_note_radio(Loader *loader);

#endif
