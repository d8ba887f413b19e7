#include "sim/engine/engine.h"

#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/exec.h>
#include <simgrid/host.h>
#include <simgrid/semaphore.h>

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

/* SimGrid's default of 8 MiB would take gigabytes of address space for a town. */
#define DEVICE_STACK_BYTES (64 * 1024)
#define AIR_STACK_BYTES (1024 * 1024)
/* Nobody knows how long a search will be, so its execution is cut off when it ends. */
#define ENDLESS_HASHES 1e18
#define DATABASE_HOST "database"

typedef struct {
    Engine *engine;
    sg_sem_t turn;    /* NULL if the device has no actor. */
    sg_exec_t search; /* Under way, or NULL. */
    EngineTurn taken; /* A tick whose hashes the actor has yet to execute. */
} DeviceActor;

struct Engine {
    const EnginePlan *plan;
    DeviceActor *devices;
    sg_sem_t air_turn;
    bool is_over;
};

static EngineTurn take_turn(const Engine *engine, uint32_t device)
{
    return engine->plan->run_device(engine->plan->context, device);
}

static void device_main(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    DeviceActor *device = sg_actor_self_get_data();
    Engine *engine = device->engine;
    for (sg_sem_acquire(device->turn); !engine->is_over; sg_sem_acquire(device->turn)) {
        const EngineTurn turn = device->taken.hashes > 0
                                    ? device->taken
                                    : take_turn(engine, (uint32_t)(device - engine->devices));
        device->taken.hashes = 0;
        if (turn.search_goes_on) {
            device->search = sg_actor_exec_async(ENDLESS_HASHES);
        }
        sg_sem_release(engine->air_turn);
        if (turn.hashes > 0 && !turn.search_goes_on) {
            sg_actor_execute(turn.hashes);
        }
    }
}

static void catch_up(int64_t now_us)
{
    const double now_s = (double)now_us / G_USEC_PER_SEC;
    if (now_s - simgrid_get_clock() > 0.5 / G_USEC_PER_SEC) {
        sg_actor_sleep_until(now_s);
    }
}

void engine_wake(Engine *engine, uint32_t device, int64_t now_us)
{
    DeviceActor *actor = &engine->devices[device];
    if (!actor->search) {
        catch_up(now_us);
        sg_sem_release(actor->turn);
        sg_sem_acquire(engine->air_turn);
    } else if (!take_turn(engine, device).search_goes_on) {
        catch_up(now_us);
        g_clear_pointer(&actor->search, sg_exec_cancel);
    }
}

void engine_tick(Engine *engine, uint32_t device, int64_t now_us)
{
    DeviceActor *actor = &engine->devices[device];
    if (!actor->search) {
        actor->taken = take_turn(engine, device);
    }
    if (actor->search || actor->taken.hashes > 0) {
        engine_wake(engine, device, now_us);
    }
}

static void air_main(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    Engine *engine = sg_actor_self_get_data();
    engine->plan->run_air(engine->plan->context, engine);
    /* A killed actor would skip its cleanup, so each is woken to return by itself. */
    engine->is_over = true;
    for (uint32_t i = 0; i < engine->plan->device_count; i++) {
        g_clear_pointer(&engine->devices[i].search, sg_exec_cancel);
        if (engine->devices[i].turn) {
            sg_sem_release(engine->devices[i].turn);
        }
    }
}

static void append_hosts(GString *xml, const EnginePlan *plan, bool with_backhaul)
{
    for (uint32_t i = 0; i < plan->device_count; i++) {
        if (plan->hashes_per_s[i] && (plan->backhaul_latency_us[i] > 0) == with_backhaul) {
            g_string_append_printf(xml, "<host id=\"%u\" speed=\"%uf\"/>\n", i,
                                   plan->hashes_per_s[i]);
        }
    }
}

/* Only this zone has routes, since a table of them grows with the square of its hosts. */
static void append_backhaul(GString *xml, const EnginePlan *plan)
{
    g_autoptr(GString) routes = g_string_new("");
    g_string_append(xml, "<zone id=\"backhaul\" routing=\"Dijkstra\">\n"
                         "<host id=\"" DATABASE_HOST "\" speed=\"1f\"/>\n");
    append_hosts(xml, plan, true);
    for (uint32_t i = 0; i < plan->device_count; i++) {
        if (plan->backhaul_latency_us[i] > 0) {
            g_string_append_printf(
                xml,
                "<link id=\"mqtt-%u\" bandwidth=\"1Mbps\" latency=\"%" G_GINT64_FORMAT "us\"/>\n",
                i, plan->backhaul_latency_us[i]);
            g_string_append_printf(routes,
                                   "<route src=\"%u\" dst=\"" DATABASE_HOST
                                   "\"><link_ctn id=\"mqtt-%u\"/></route>\n",
                                   i, i);
        }
    }
    g_string_append_printf(xml, "%s</zone>\n", routes->str);
}

/* The C API cannot create hosts, so they go through a file. A flop stands for a hash. */
static bool load_platform(const EnginePlan *plan, GError **error)
{
    g_autoptr(GString) xml =
        g_string_new("<?xml version='1.0'?>\n"
                     "<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
                     "<platform version=\"4.1\"><zone id=\"world\" routing=\"None\">\n"
                     "<zone id=\"mesh\" routing=\"None\">\n"
                     "<host id=\"air\" speed=\"1f\"/>\n");
    append_hosts(xml, plan, false);
    g_string_append(xml, "</zone>\n");
    append_backhaul(xml, plan);
    g_string_append(xml, "</zone></platform>\n");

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

static void start_actor(const char *host, xbt_main_func_t code, void *data, unsigned stack_bytes)
{
    sg_actor_t actor = sg_actor_init(host, sg_host_by_name(host));
    sg_actor_set_stacksize(actor, stack_bytes / 1024);
    sg_actor_set_data(actor, data);
    sg_actor_start(actor, code, 0, NULL);
}

typedef struct {
    sg_host_t from;
    sg_host_t to;
    double bytes;
} Transfer;

static void transfer_main(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    g_autofree Transfer *transfer = sg_actor_self_get_data();
    sg_host_sendto(transfer->from, transfer->to, transfer->bytes);
}

void engine_transfer(uint32_t device, bool is_upward, size_t bytes, int64_t now_us)
{
    g_autofree char *name = g_strdup_printf("%u", device);
    sg_host_t ends[] = { sg_host_by_name(name), sg_host_by_name(DATABASE_HOST) };
    const Transfer transfer = { ends[!is_upward], ends[is_upward], (double)bytes };
    catch_up(now_us);
    start_actor(DATABASE_HOST, transfer_main, g_memdup2(&transfer, sizeof transfer),
                DEVICE_STACK_BYTES);
}

/* SimGrid's own handlers would list every actor on Ctrl-C and hide a crash's signal. */
static void start_simgrid(void)
{
    static const int signals[] = { SIGINT, SIGSEGV, SIGBUS };
    struct sigaction ours[G_N_ELEMENTS(signals)];
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], NULL, &ours[i]);
    }
    /* The default network model multiplies every latency by 13, to fit bulk TCP. */
    char *arguments[] = { "narasim", "--log=root.thres:error", "--cfg=network/model:CM02", NULL };
    int count = G_N_ELEMENTS(arguments) - 1;
    simgrid_init(&count, arguments);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        sigaction(signals[i], &ours[i], NULL);
    }
}

bool engine_run(const EnginePlan *plan, GError **error)
{
    start_simgrid();
    if (!load_platform(plan, error)) {
        return false;
    }
    g_autofree DeviceActor *devices = g_new0(DeviceActor, plan->device_count);
    Engine engine = { .plan = plan, .devices = devices, .air_turn = sg_sem_init(0) };
    for (uint32_t i = 0; i < plan->device_count; i++) {
        if (plan->hashes_per_s[i]) {
            g_autofree char *host = g_strdup_printf("%u", i);
            devices[i] = (DeviceActor){ .engine = &engine, .turn = sg_sem_init(0) };
            start_actor(host, device_main, &devices[i], DEVICE_STACK_BYTES);
        }
    }
    start_actor("air", air_main, &engine, AIR_STACK_BYTES);
    simgrid_run();

    for (uint32_t i = 0; i < plan->device_count; i++) {
        if (devices[i].turn) {
            sg_sem_destroy(devices[i].turn);
        }
    }
    sg_sem_destroy(engine.air_turn);
    return true;
}
