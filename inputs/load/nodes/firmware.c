#include "inputs/load/nodes/firmware.h"

#include "inputs/load/nodes/groups.h"
#include "inputs/settings/firmware.h"
#include "models/wire/admin.h"

#include <link.h>
#include <math.h>
#include <string.h>

/* The linker's name for this program's own header. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");

static bool holds(GMappedFile *file, const char *text)
{
    return memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), text,
                  strlen(text));
}

/* Looks without running it, since a program that takes no preloaded library would run free. */
static const char *why_unfit(GMappedFile *file)
{
    const ElfW(Ehdr) *header = (const void *)g_mapped_file_get_contents(file);
    if (g_mapped_file_get_length(file) < sizeof *header ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) {
        return "is no Linux program; give the meshtasticd itself, and not a script or a board's "
               "image";
    }
    if (header->e_machine != own_header.e_machine ||
        header->e_ident[EI_CLASS] != own_header.e_ident[EI_CLASS]) {
        return "is built for another processor; give a meshtasticd that runs on this machine";
    }
    if (!holds(file, "/ld-linux")) {
        return "is not linked to the GNU C library at run time, so its clock cannot be replaced; "
               "give a build that is";
    }
    if (!holds(file, "gpiod_chip_open") || !holds(file, "/dev/spidev")) {
        return "drives no radio through spidev and libgpiod; give a meshtasticd that is built with "
               "PORTDUINO_LINUX_HARDWARE";
    }
    return NULL;
}

static bool read_program(Value *value, NodeGroup *group, GError **error)
{
    const char *path = loader_path(value, error);
    if (!path) {
        return false;
    }
    /* Absolute, so that the resolved scenario runs from anywhere. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    const char *fault = !g_utf8_validate(absolute, -1, NULL) ? "has a path that is not UTF-8"
                        : file                               ? why_unfit(file)
                               : "is no file that can be read; give the path of a meshtasticd, "
                                 "or " MODELLED_FIRMWARE " for the model";
    if (!fault && !g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
        fault = "may not be run; make it executable with chmod +x";
    }
    if (fault) {
        return VALUE_FAIL(value, error, "%s %s", value->text, fault);
    }
    value_set_text(value, absolute);
    group->program = value->text;
    group->lacks_nara = !holds(file, "/prefs/nara");
    return true;
}

bool firmware_read(Loader *loader, GroupSpec *spec, GError **error)
{
    NodeGroup *group = &spec->group;
    if (!spec->parent) {
        settings_add_defaults(group_sections, loader->root);
    }
    Value *value = value_get(spec->sections, "firmware");
    if (!value) {
        return true;
    }
    group->firmware = loader->scenario->firmware;
    group->program = NULL;
    group->lacks_nara = false;
    if (!value_expect(value, VALUE_TEXT, MODELLED_FIRMWARE, error)) {
        return false;
    }
    if (!firmware_is_version(value->text)) {
        return read_program(value, group, error);
    }
    return g_str_equal(value->text, group->firmware->version) ||
           VALUE_FAIL(value, error,
                      "%s is not modelled; choose " MODELLED_FIRMWARE
                      ", or give the path of a meshtasticd",
                      *value->text ? value->text : "an empty value");
}

static bool check_game(Loader *loader, const GroupSpec *spec, GError **error)
{
    const NodeGroup *group = &spec->group;
    if (group->lacks_nara && spec->plays == PLAYS_BY_ROLE) {
        loader_note(loader, "%s has no Nara module, so its nodes do not play", group->program);
    } else if (group->lacks_nara && spec->plays != PLAYS_NOT) {
        return VALUE_FAIL(groups_find(spec, NULL, "game"), error,
                          "%s has no Nara module; add it to that firmware, or set game: none",
                          group->program);
    } else if (group->core != &nara_core) {
        loader_note(loader, "real nodes run the core that is built into their firmware; `core` "
                            "only gives the names of its settings and events");
    }
    return true;
}

bool firmware_check_group(Loader *loader, const GroupSpec *spec, GError **error)
{
    const NodeGroup *group = &spec->group;
    const char *channel = group->radio.channel;
    const struct {
        bool is_refused;
        const char *section;
        const char *key;
        const char *reason;
    } checks[] = {
        { group->radio.region->is_wide, "radio", "region", "has an SX1262, which lacks 2.4 GHz" },
        { channel && strlen(channel) > ADMIN_CHANNEL_NAME_MAX_BYTES, "radio", "channel",
          "takes a name of at most " G_STRINGIFY(ADMIN_CHANNEL_NAME_MAX_BYTES) " bytes" },
        { !group->traffic.scale_intervals, "traffic", "scale_intervals",
          "decides that for itself" },
        { group->cheat != CHEAT_NONE, NULL, "cheat", "cannot be made to cheat" },
        { group->uptime_us != 0, NULL, "uptime", "counts its own uptime" },
        { group->clock_drift_ppm != 0, NULL, "clock_drift_ppm", "has a true clock" },
    };
    for (size_t i = 0; group->program && i < G_N_ELEMENTS(checks); i++) {
        if (checks[i].is_refused) {
            return VALUE_FAIL(groups_find(spec, checks[i].section, checks[i].key), error,
                              "a real node %s; change it, or give %s firmware: " MODELLED_FIRMWARE,
                              checks[i].reason, group->name);
        }
    }
    return !group->program || check_game(loader, spec, error);
}

bool firmware_check_scenario(Loader *loader, GError **error)
{
    Scenario *scenario = loader->scenario;
    bool has_reports = false;
    bool has_real_players = false;
    for (const ScenarioNode *node = scenario->nodes; node < scenario->nodes + scenario->node_count;
         node++) {
        scenario->real_node_count += node->group->program != NULL;
        has_real_players |= node->group->program && node->game == GAME_PLAYER;
        has_reports |= !isnan(node->reported_percent);
    }
    if (has_real_players && scenario->start == START_SETTLED) {
        loader_note(loader, "real nodes turn the game on at time 0, so their first day is a "
                            "launch, with more hellos "
                            "and first battles than a modelled player's");
    }
    const double scale = scenario->background_scale;
    return scenario->real_node_count == 0 || scale == 1 || (scale == 0 && !has_reports) ||
           VALUE_FAIL(value_get(loader->root, "background_scale"), error,
                      "a real node's broadcasts cannot be scaled%s; set background_scale to 1, "
                      "and give intervals under traffic",
                      scale == 0 ? " to match the load that was reported" : "");
}
