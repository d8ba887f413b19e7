/* A setting with a type needs nothing here. One that is read by code of its own needs a shape. */
#include "inputs/reference/outline.h"

#include "inputs/settings/nara.h"
#include "inputs/settings/tables.h"
#include "inputs/text/text.h"

#define SELECTION (FORM_TEXT | FORM_TEXTS)

typedef struct {
    const char *in; /* The section, or NULL for any. The first row that fits counts. */
    const char *key;
    unsigned forms;
    const char *section;
    const char *word;
} Shape;

static const Shape shapes[] = {
    { "scenario", "nodes", FORM_SECTIONS, .section = "entry" },
    { "trip", "to", FORM_TEXT | FORM_PLACE, .word = "home" },
    { "imported", "at", FORM_PLACE, .word = SCATTERED },
    { "edit", "at", FORM_PLACE, .word = SCATTERED },
    { NULL, "radio", FORM_SECTION, .section = "radio" },
    { NULL, "traffic", FORM_SECTION, .section = "traffic" },
    { NULL, "nara", FORM_SECTION, .section = "nara" },
    { NULL, "propagation", FORM_SECTION, .section = "propagation" },
    { NULL, "reception", FORM_SECTION, .section = "reception" },
    { NULL, "limits", FORM_SECTION, .section = "limits" },
    { NULL, "calibration", FORM_SECTION, .section = "calibration" },
    { NULL, "defaults", FORM_SECTION, .section = "defaults" },
    { NULL, "import", FORM_SECTION, .section = "import" },
    { NULL, "terrain", FORM_SECTION | FORM_PATH, .section = "terrain", .word = "none" },
    { NULL, "movement", FORM_SECTION, .section = "movement", .word = "none" },
    { NULL, "boards", FORM_NAMED_SECTIONS, .section = "board" },
    { NULL, "imported", FORM_SECTIONS, .section = "imported" },
    { NULL, "edit", FORM_SECTIONS, .section = "edit" },
    { NULL, "links", FORM_SECTIONS, .section = "link" },
    { NULL, "events", FORM_SECTIONS, .section = "event" },
    { NULL, "trips", FORM_SECTIONS, .section = "trip" },
    { NULL, "track", FORM_SECTIONS | FORM_PATH, .section = "point" },
    { NULL, "core", FORM_PATH, .word = "built-in" },
    { NULL, "file", .forms = FORM_PATH },
    { NULL, "tiles", .forms = FORM_PATH },
    { NULL, "board", .forms = FORM_BOARD },
    { NULL, "like", .forms = FORM_BOARD },
    { NULL, "at", .forms = FORM_PLACE },
    { NULL, "origin", .forms = FORM_PLACE },
    { NULL, "centre", .forms = FORM_PLACE },
    { NULL, "box", .forms = FORM_CORNERS },
    { NULL, "area", .forms = FORM_AREA },
    { NULL, "nodes", SELECTION, .word = "all" },
    { NULL, "from", SELECTION, .word = "all" },
    { NULL, "to", SELECTION, .word = "all" },
    { NULL, "favourites", SELECTION, .word = "all" },
    { NULL, "id", .forms = FORM_TEXT },
    { NULL, "sea", .forms = FORM_TEXTS },
    { NULL, "notes", .forms = FORM_TEXTS },
    { NULL, "expect", .forms = FORM_CONDITIONS },
    { NULL, "waive", .forms = FORM_INVARIANTS },
    { NULL, "sweep", .forms = FORM_DOTTED_KEYS },
    { NULL, "assumed", .forms = FORM_DOTTED_KEYS },
    { NULL, "anchors", .forms = FORM_ANYTHING },
};

static void key_free(void *memory)
{
    OutlineKey *key = memory;
    g_ptr_array_unref(key->words);
    g_free(key);
}

static void section_free(void *memory)
{
    OutlineSection *section = memory;
    g_ptr_array_unref(section->keys);
    g_strfreev(section->required);
    g_free(section);
}

static void add_row(OutlineSection *section, const Setting *row)
{
    OutlineKey *key = g_new(OutlineKey, 1);
    *key = (OutlineKey){ .row = row, .words = setting_words(row, &mesh_firmware_2_7) };
    g_ptr_array_add(section->keys, key);
}

static void add_tables(OutlineSection *section, const Setting *const *tables)
{
    for (; *tables; tables++) {
        for (const Setting *row = *tables; row->key; row++) {
            add_row(section, row);
        }
    }
}

static OutlineSection *add_section(Outline *outline, const char *name, const char *required,
                                   const Setting *const *tables)
{
    OutlineSection *section = g_new(OutlineSection, 1);
    *section = (OutlineSection){ name, g_ptr_array_new_with_free_func(key_free),
                                 g_strsplit(required, " ", -1) };
    add_tables(section, tables);
    g_ptr_array_add(outline->sections, section);
    return section;
}

static void add_sections(Outline *outline)
{
    const Setting *const *real_node =
        TABLES(node_identity, real_node_settings, group_settings, board_settings, group_sections);
    add_section(outline, "scenario", "nodes", TABLES(run_settings, group_sections, scenario_parts));
    add_section(outline, "radio", "", TABLES(radio_settings));
    add_section(outline, "traffic", "", TABLES(traffic_settings));
    add_section(outline, "nara", "", TABLES(core_settings(outline->arena, &nara_core)));
    add_section(outline, "propagation", "", TABLES(propagation_settings, log_distance_settings));
    add_section(outline, "reception", "", TABLES(reception_settings));
    add_section(outline, "limits", "", TABLES(limit_settings));
    add_section(outline, "calibration", "", TABLES(calibration_settings));
    add_section(outline, "defaults", "", TABLES(group_settings, board_settings));
    add_section(outline, "board", "", TABLES(board_base, board_settings));
    add_section(
        outline, "entry", "",
        TABLES(node_identity, entry_settings, group_settings, board_settings, group_sections));
    add_section(outline, "imported", "name", real_node);
    add_section(outline, "edit", "name", real_node);
    add_section(outline, "import", "", TABLES(import_settings));
    add_section(outline, "link", "", TABLES(link_settings));
    add_section(outline, "terrain", "tiles", TABLES(terrain_settings));
    add_section(outline, "trip", "at to", TABLES(trip_settings));
    add_section(outline, "point", "at", TABLES(track_point_settings));
    add_tables(add_section(outline, "movement", "", movement_kind_settings),
               TABLES(departure_settings, movement_settings));

    OutlineSection *event = add_section(outline, "event", "at nodes do", TABLES(event_settings));
    for (Action action = 0; action < ACTION_COUNT; action++) {
        add_tables(event, TABLES(action_settings[action]));
    }
    add_row(event, setting_find(group_sections, "traffic"));
}

static const Shape *find_shape(const OutlineSection *section, const Setting *row)
{
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++) {
        if (g_str_equal(shape->key, row->key) &&
            (!shape->in || g_str_equal(shape->in, section->name))) {
            return shape;
        }
    }
    return NULL;
}

static void give_shape(const Outline *outline, const Shape *shape, OutlineKey *key)
{
    key->forms = shape->forms;
    if (shape->word) {
        g_ptr_array_add(key->words, (char *)shape->word);
    }
    for (size_t i = 0; (shape->forms & FORM_BOARD) && i < board_count; i++) {
        g_ptr_array_add(key->words, (char *)boards[i].name);
    }
    for (guint i = 0; i < outline->sections->len; i++) {
        const OutlineSection *section = outline->sections->pdata[i];
        if (g_strcmp0(section->name, shape->section) == 0) {
            key->section = section;
        }
    }
}

Outline *outline_new(void)
{
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){ g_ptr_array_new_with_free_func(section_free), arena_new() };
    add_sections(outline);
    for (guint i = 0; i < outline->sections->len; i++) {
        const OutlineSection *section = outline->sections->pdata[i];
        for (guint j = 0; j < section->keys->len; j++) {
            OutlineKey *key = section->keys->pdata[j];
            const Shape *shape = find_shape(section, key->row);
            if (shape && key->row->type == SETTING_OTHER) {
                give_shape(outline, shape, key);
            }
        }
    }
    return outline;
}

void outline_free(Outline *outline)
{
    g_ptr_array_unref(outline->sections);
    arena_free(outline->arena);
    g_free(outline);
}

const OutlineKey *outline_find(const OutlineSection *section, const char *key)
{
    for (guint i = 0; section && i < section->keys->len; i++) {
        const OutlineKey *known = section->keys->pdata[i];
        if (text_same_word(known->row->key, key)) {
            return known;
        }
    }
    return NULL;
}
