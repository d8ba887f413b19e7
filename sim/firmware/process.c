#include "sim/firmware/process.h"

#include "inputs/text/error.h"
#include "inputs/text/text.h"
#include "models/units.h"
#include "sim/firmware/affinity.h"
#include "sim/firmware/sandbox.h"
#include "sim/firmware/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define CONFIG_FILE "config.yaml"
#define STORE_FOLDER "prefs"
#define PATIENCE_S 10 /* For one turn, which usually takes microseconds. */
#define LOOKS_PER_S 20
#define LOG_LINES_SHOWN 5
#define LOG_KEPT_BYTES 4096

Process *process_new(const ProcessPlan *plan)
{
    Process *process = g_new(Process, 1);
    *process = (Process){ .plan = *plan,
                          .to_node = g_byte_array_new(),
                          .from_node = g_byte_array_new(),
                          .folder = g_strdup(plan->folder),
                          .log_path = plan->log_path ? g_strdup(plan->log_path)
                                                     : g_strconcat(plan->folder, ".log", NULL) };
    return process;
}

void process_free(Process *process)
{
    process_stop(process);
    affinity_release();
    g_byte_array_unref(process->to_node);
    g_byte_array_unref(process->from_node);
    g_free(process->folder);
    g_free(process->log_path);
    g_free(process);
}

/* From the start of a line. */
static char *read_log_end(const Process *process)
{
    g_autoptr(GMappedFile) log = g_mapped_file_new(process->log_path, FALSE, NULL);
    const size_t size = log ? g_mapped_file_get_length(log) : 0;
    const size_t kept = MIN(size, LOG_KEPT_BYTES);
    const char *end = kept ? g_mapped_file_get_contents(log) + size : "";
    const char *line_end = kept < size ? memchr(end - kept, '\n', kept) : NULL;
    const char *start = line_end ? line_end + 1 : end - kept;
    return g_strndup(start, end - start);
}

bool process_fail(const Process *process, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *deed = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const int64_t now_us = process->mailbox->now_us;
    g_autofree char *clock = text_clock(ABS(now_us));
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message,
                    now_us < 0 ? "%s, %s before simulated time 0" : "%s at simulated time %s", deed,
                    clock);
    g_autofree char *log = read_log_end(process);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(log), "\n", -1);
    const guint count = g_strv_length(lines);
    g_string_append(message, count ? ". Its log ends:" : "");
    for (guint i = count - MIN(count, LOG_LINES_SHOWN); i < count; i++) {
        g_autofree char *line = text_printable(g_strchomp(lines[i]));
        g_string_append_printf(message, " [%s]", line);
    }
    g_set_error_literal(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, message->str);
    return false;
}

static bool await_turn(Process *process, GError **error)
{
    static const struct timespec look = { .tv_nsec = 1000000000 / LOOKS_PER_S };
    Mailbox *mailbox = process->mailbox;
    atomic_compare_exchange_strong(&mailbox->turn, &(uint32_t){ TURN_FIRMWARE },
                                   TURN_FIRMWARE_AWAITED);
    for (int looks = 0; mailbox->turn != TURN_HOST; looks++) {
        int status = 0;
        if (waitpid(process->id, &status, WNOHANG) == process->id) {
            process->id = 0;
            return WIFSIGNALED(status)
                       ? process_fail(process, error, "crashed (%s)", g_strsignal(WTERMSIG(status)))
                       : process_fail(process, error, "ended (status %d)", WEXITSTATUS(status));
        }
        if (looks == PATIENCE_S * LOOKS_PER_S) {
            return process_fail(process, error, "hung (it did not sleep for %d s)", PATIENCE_S);
        }
        mailbox_sleep(mailbox, TURN_FIRMWARE_AWAITED, &look);
    }
    return true;
}

static bool write_config(const Process *process, GError **error)
{
    const ProcessPlan *plan = &process->plan;
    g_autofree char *path = g_build_filename(process->folder, CONFIG_FILE, NULL);
    g_autofree char *text =
        g_strdup_printf("Lora: { Module: sx1262, IRQ: %d, Busy: %d, Reset: %d }\n"
                        "Logging: { LogLevel: %s, AsciiLogs: true }\n"
                        "General: { MACAddress: \"0200%08X\", MaxNodes: %u }\n",
                        PIN_INTERRUPT, PIN_BUSY, PIN_RESET, plan->log_path ? "debug" : "info",
                        plan->number, plan->node_db_capacity);
    g_unlink(path);
    return (g_mkdir_with_parents(process->folder, 0700) == 0 ||
            file_fail("create", process->folder, error)) &&
           g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool start_with(Process *process, int log_file, int mailbox_file, int64_t now_us,
                       GError **error)
{
    Mailbox *mailbox =
        ftruncate(mailbox_file, sizeof *mailbox) == 0
            ? mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, mailbox_file, 0)
            : MAP_FAILED;
    if (mailbox == MAP_FAILED) {
        return file_fail("share", "memory", error);
    }
    process->mailbox = mailbox;
    mailbox->now_us = mailbox->asleep_until_us = process->log_checked_us = now_us;
    mailbox->unix_zero_us = process->plan.unix_zero_us;
    mailbox->random_key = random_bits(&process->plan.random);
    mailbox->noise_dbm = process->plan.noise_dbm;
    mailbox->hashes_per_s = process->plan.hashes_per_s;
    mailbox->has_clock = process->plan.has_clock;
    process->processor = -1;
    const char *const arguments[] = { "meshtasticd", "-c", CONFIG_FILE, "-d", ".", NULL };
    const SandboxPlan plan = { process->plan.program, arguments, process->folder, log_file,
                               mailbox_file };
    return sandbox_start(&plan, &process->id, error) && await_turn(process, error);
}

bool process_start(Process *process, int64_t now_us, GError **error)
{
    if (!write_config(process, error)) {
        return false;
    }
    const int log_file = open(process->log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log_file < 0) {
        return file_fail("write", process->log_path, error);
    }
    const int mailbox_file = memfd_create("narasim-mailbox", MFD_CLOEXEC);
    const bool has_started = start_with(process, log_file, mailbox_file, now_us, error);
    close(mailbox_file);
    close(log_file);
    return has_started;
}

void process_stop(Process *process)
{
    if (process->id > 0) {
        kill(process->id, SIGKILL);
        waitpid(process->id, NULL, 0);
    }
    if (process->mailbox) {
        munmap(process->mailbox, sizeof *process->mailbox);
    }
    process->id = 0;
    process->mailbox = NULL;
    process->is_listening = false;
    g_byte_array_set_size(process->to_node, 0);
    g_byte_array_set_size(process->from_node, 0);
}

void process_erase(const Process *process, const char *prefix)
{
    g_autofree char *store = g_build_filename(process->folder, STORE_FOLDER, NULL);
    g_autoptr(GDir) names = g_dir_open(store, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(store, name, NULL);
        if (g_str_has_prefix(name, prefix)) {
            scratch_remove(path);
        }
    }
}

/* Only its end is of use. */
static void shorten_log(Process *process)
{
    g_autofree char *end = read_log_end(process);
    FILE *log = fopen(process->log_path, "we");
    if (log) {
        fputs(end, log);
        fclose(log);
    }
    process->log_checked_us = process->mailbox->now_us;
}

static void hand_over_client_bytes(Process *process)
{
    Mailbox *mailbox = process->mailbox;
    if (mailbox->client_taken == mailbox->client_count) {
        mailbox->client_taken = 0;
        mailbox->client_count = MIN(process->to_node->len, sizeof mailbox->from_client);
        memcpy(mailbox->from_client, process->to_node->data, mailbox->client_count);
        g_byte_array_remove_range(process->to_node, 0, mailbox->client_count);
    }
}

bool process_take_turn(Process *process, GError **error)
{
    Mailbox *mailbox = process->mailbox;
    mailbox->output_count = 0;
    if (mailbox->asleep_until_us > mailbox->horizon_us && !mailbox->has_received &&
        !mailbox->has_sent) {
        mailbox->now_us = MAX(mailbox->now_us, mailbox->horizon_us);
        return true;
    }
    if (process->to_node->len > 0) {
        hand_over_client_bytes(process);
    }
    if (!process->plan.log_path && mailbox->now_us > process->log_checked_us + DAY_US) {
        shorten_log(process);
    }
    affinity_share(process->id, &process->processor);
    mailbox->turn = TURN_FIRMWARE;
    mailbox_wake(mailbox);
    /* On one processor that nearly always lets it take its whole turn, for less than a sleep. */
    if (mailbox->turn != TURN_HOST) {
        sched_yield();
    }
    return mailbox->turn == TURN_HOST || await_turn(process, error);
}

void process_take_output(Process *process, const Output *output)
{
    if (output->kind == OUTPUT_CLIENT) {
        g_byte_array_append(process->from_node, output->bytes, output->count);
    } else if (output->kind != OUTPUT_WORK) {
        process->is_listening = output->kind == OUTPUT_LISTEN;
    }
}

uint32_t process_draw_packet_id(Process *process)
{
    return 1 + random_below(&process->plan.random, UINT32_MAX - 1);
}
