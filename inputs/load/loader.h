/* The steps of loading a scenario, and the state that they share. Private to this folder and those
 * in it.
 *
 * The scenario, its node files and --set are first merged into one tree. Reading that tree fills
 * in defaults and respells what it reads, so that what is left is the resolved scenario. */
#ifndef INPUTS_LOAD_LOADER_H
#define INPUTS_LOAD_LOADER_H

#include "inputs/load/load.h"
#include "inputs/settings/tables.h"
#include "models/random.h"

#define FIRST_NODE_NUMBER 4 /* Meshtastic reserves the lower ones, and the highest. */
#define NODE_ID_FORMAT "!%08x"
#define SCATTERED "scattered" /* The `at` of an imported node whose place is not known. */
#define EXPANDED_MAX 1000000  /* Events, links or favourites, once groups are expanded. */

typedef struct {
    Scenario *scenario;
    Value *root;
    Arena *arena;
    GArray *nodes;           /* Of ScenarioNode. */
    GHashTable *names;       /* From a group's or node's case-folded name to its nodes. */
    GHashTable *numbers;     /* Those that are taken. */
    GHashTable *noted;       /* The notes so far. */
    GHashTable *overruled;   /* From a stated value to how many imported values gave way to it. */
    GHashTable *core_tables; /* From a NaraCore to its table of settings. */
    GHashTable *boards;      /* From a definition under `boards` to its Board. */
    GArray *candidates;      /* Of Candidate. */
    GPtrArray *favourites;   /* For each group, the Value that names them, or NULL. */
    GPtrArray *unknown_game_settings; /* See ScenarioSource. */
    bool keeps_file_radio;            /* Likewise. */
    Value *observations; /* Meshtasticator's measured links, by the name of their entry. */
} Loader;

/* A node that may play. Those of one pool and percentage are drawn from together. */
typedef struct {
    uint32_t node;
    uint32_t pool;
    double percent;
} Candidate;

/* loader.c */
Loader loader_begin(Scenario *scenario, const ScenarioSource *source);
void loader_clear(Loader *loader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)
void loader_note(Loader *loader, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Checks the keys of `map`, which may be NULL, and reads them into `target`. */
bool loader_read_section(Loader *loader, Value *map, const Setting *table, void *target,
                         GError **error);
/* Fails, showing `example`, unless `map` has this key. */
bool loader_require(const Value *map, const char *key, const char *example, GError **error);
/* Adds `count` to `total`, and blames `value` if that passes EXPANDED_MAX. */
bool loader_count_expanded(size_t *total, size_t count, const Value *value, GError **error);
/* The file that `value` names: relative to the scenario, or for --set to the working folder. */
const char *loader_path(const Value *value, GError **error);

/* overrides.c: applies one KEY=VALUE to the tree. */
bool override_apply(Loader *loader, const char *assignment, GError **error);

/* top_level.c */
bool top_level_read(Loader *loader, GError **error);

/* import/import.c: names the unnamed entries, and turns each `file` into `imported`. */
bool import_node_files(Loader *loader, GError **error);
/* Once the tree is whole: applies `edit`, and removes it and `import`. */
bool import_finish(Loader *loader, GError **error);
/* Says where the radio's main settings came from, if a node file was read. */
void import_note_radio(Loader *loader);
/* Drops what an imported node only repeats, and what a higher authority has overruled.
 * `map` is the node, with no `section`, or one of its sections. */
void import_give_way(Loader *loader, Value *map, const char *section, const GroupSpec *entry);
void import_note_overruled(Loader *loader, const Value *value);

/* import/edits.c */
bool edits_apply(Loader *loader, GError **error);

/* nodes/boards.c */
bool boards_check(Loader *loader, GError **error);
bool boards_read(Loader *loader, GroupSpec *spec, GError **error);

/* nodes/cores.c: a group's `core` and `nara`. */
bool cores_read(Loader *loader, GroupSpec *spec, GError **error);
/* The core's settings as a table for an array of uint32_t, which lives as long as the arena. */
const Setting *cores_table(Arena *arena, const NaraCore *core);

/* nodes/groups.c */
bool groups_read_defaults(Loader *loader, GroupSpec *spec, GError **error);
bool groups_read(Loader *loader, const GroupSpec *parent, Value *keys, GroupSpec *spec,
                 GError **error);
/* The value that decides a key, in `section` unless that is NULL; or NULL if none does. */
Value *groups_find(const GroupSpec *spec, const char *section, const char *key);
/* Checks the settings against each other, and adds the group to the scenario. */
const NodeGroup *groups_add(Loader *loader, const GroupSpec *spec, GError **error);
bool groups_read_favourites(Loader *loader, GError **error);

/* nodes/places.c */
/* Takes the stated origin, or else the middle of the nodes that have a latitude and longitude. */
bool places_read_origin(Loader *loader, GError **error);
/* [x, y] in metres, [57.7N, 11.9E] or { lat: 57.7, lon: 11.9 }. */
bool places_read(Loader *loader, const Value *place, MapPoint *point, GError **error);
bool places_is_geographic(const Value *place);
bool places_read_geographic(const Value *place, GeoPoint *point, GError **error);
bool places_read_lengths(const Value *pair, double min_m, double pair_m[2], GError **error);
/* Puts on the scenario's map a point that counts from the `origin` of the entry which is or holds
 * `within`, if that has one. */
bool places_from_own_origin(Loader *loader, const Value *within, MapPoint *point, GError **error);
/* [57.7N, 11.9E], to a centimetre. */
Value *places_write(GeoPoint point, Origin origin);

/* nodes/placement.c */
typedef struct {
    EntrySpec entry;
    MapPoint at;
    double area_m[2];
    uint32_t number; /* 0: it is drawn. */
    bool is_scattered;
} Placement;

bool placement_read(Loader *loader, Value *keys, Placement *placement, GError **error);
void placement_locate(const Placement *placement, uint32_t index, Random *random,
                      ScenarioNode *node);
/* Moves each of `scattered` (indexes) near to one of the other nodes from index `first` on. */
void placement_scatter(Loader *loader, uint32_t first, const GArray *scattered);

/* nodes/nodes.c */
bool nodes_read(Loader *loader, GError **error);

/* nodes/selection.c */
bool selection_is_all(const char *name);
/* Gives a name to `count` nodes from index `first`. `source` is blamed if it is taken. */
bool selection_name(Loader *loader, const char *name, uint32_t first, uint32_t count,
                    const Value *source, GError **error);
/* The indexes (uint32_t), in order and each once, of a group, a node, a list of them or `all`. */
GArray *selection_read(Loader *loader, Value *value, GError **error);
/* Keeps the rounded share of `nodes`. A larger share of the same nodes includes a smaller one. */
void selection_keep_share(const Loader *loader, GArray *nodes, double percent, const char *purpose);

/* events.c, links/links.c and expect.c */
bool events_read(Loader *loader, GError **error);
bool links_read(Loader *loader, GError **error);
bool expect_read(Loader *loader, GError **error);

/* links/links.c: one entry's keys. What it leaves out is NAN. */
bool links_read_spec(Loader *loader, Value *entry, LinkSpec *spec, GError **error);

/* links/measured.c: the entries under `links` that have an SNR or a file. */
#define MEASURED_MAX 20000
bool measured_read(Loader *loader, Value *entries, GError **error);
/* links/measured_files.c. `observations` may be NULL. */
void measured_keep(Loader *loader, const char *entry_name, Value *observations);
bool measured_take_files(Loader *loader, Value *entries, GError **error);

/* movement/tracks.c: reads GPX files into the tree, and puts a node with no place at its track's
 * start. */
bool tracks_import(Loader *loader, GError **error);
/* Sets the waypoints. `first` is the first node that follows the track. */
bool tracks_read(Loader *loader, Value *track, const ScenarioNode *first, Movement *movement,
                 GError **error);

/* movement/movement.c and terrain.c */
bool movement_read(Loader *loader, GError **error);
bool terrain_read(Loader *loader, GError **error);
/* Spells `terrain: PATH` out as `terrain: { tiles: PATH }`. NULL if there is no terrain. */
Value *terrain_section(Loader *loader);

/* resolved.c: takes up the `assumed` of a resolved scenario, and writes it for the next one. */
bool resolved_read_assumed(Loader *loader, GError **error);
void resolved_write_assumed(Loader *loader);
/* The same for its `notes`, which hold only while the scenario is run as it is. */
bool resolved_read_notes(Loader *loader, const ScenarioSource *source, GError **error);
void resolved_write_notes(Loader *loader);

#endif
