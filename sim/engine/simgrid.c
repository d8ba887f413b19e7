#include "sim/engine/simgrid.h"

#include <simgrid/engine.h>

#include <glib/gstdio.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

/* SimGrid's own handlers would list every actor on Ctrl-C and hide a crash's signal. */
static void initialize(void)
{
    static const int signals[] = { SIGINT, SIGSEGV, SIGBUS };
    struct sigaction ours[G_N_ELEMENTS(signals)];
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], NULL, &ours[i]);
    }
    /* The default network model multiplies every latency by 13, and adds acknowledgements, to fit
     * bulk TCP. */
    char *arguments[] = { "narasim", "--log=root.thres:error", "--cfg=network/model:CM02",
                          "--cfg=network/crosstraffic:0", NULL };
    int count = G_N_ELEMENTS(arguments) - 1;
    simgrid_init(&count, arguments);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], &ours[i], NULL);
    }
}

static GString *describe_platform(const Uplink *uplinks, size_t count)
{
    GString *xml =
        g_string_new("<?xml version='1.0'?>\n"
                     "<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
                     "<platform version=\"4.1\"><zone id=\"backhaul\" routing=\"Dijkstra\">\n"
                     "<host id=\"" DATABASE_HOST "\" speed=\"1f\"/>\n");
    for (const Uplink *uplink = uplinks; uplink < uplinks + count; uplink++) {
        g_string_append_printf(xml,
                               "<host id=\"" UPLINK_HOST_FORMAT "\" speed=\"1f\"/>\n"
                               "<link id=\"uplink-%u\" bandwidth=\"%.0fbps\" latency=\"%" PRId64
                               "us\"/>\n",
                               uplink->node, uplink->node, uplink->bits_per_s, uplink->latency_us);
    }
    for (const Uplink *uplink = uplinks; uplink < uplinks + count; uplink++) {
        g_string_append_printf(xml,
                               "<route src=\"" UPLINK_HOST_FORMAT "\" dst=\"" DATABASE_HOST "\">"
                               "<link_ctn id=\"uplink-%u\"/></route>\n",
                               uplink->node, uplink->node);
    }
    return g_string_append(xml, "</zone></platform>\n");
}

/* The C API cannot create hosts, so they go through a file. */
bool simgrid_start(const Uplink *uplinks, size_t count, GError **error)
{
    initialize();
    g_autoptr(GString) xml = describe_platform(uplinks, count);
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("narasim-XXXXXX.xml", &path, error);
    if (file < 0) {
        return false;
    }
    close(file);
    const bool is_written = g_file_set_contents_full(path, xml->str, (gssize)xml->len,
                                                     G_FILE_SET_CONTENTS_NONE, 0600, error);
    if (is_written) {
        simgrid_load_platform(path);
    }
    g_unlink(path);
    return is_written;
}
