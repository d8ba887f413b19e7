/* Replays a recording into the core that it is linked with, on QEMU's Cortex-M4 board, and counts
 * each call's instructions. The script `replay` builds and starts it. */
#include "firmware-core/ports/tape/tape.h"
#include "tests/replay/meter.h"
#include "tests/replay/sha256.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RECORDING_FILE "recording.bin"
#define CYCLES_PER_MS 64000
#define CYCLES_PER_INSTRUCTION 2 /* Assumed: docs/porting.md says why. */

enum { STATUS_DIFFERS = 1, STATUS_BAD_INPUT = 2, STATUS_FAILED = 3 };

typedef struct {
    uint32_t own; /* Instructions in the core. */
    uint32_t hashing;
    uint32_t digests;
    uint32_t callbacks;
    TapeStep call;
} Cost;

typedef struct {
    Tape tape;
    int file;
    uint8_t buffer[16384];
    size_t buffered;
    size_t next;
    uint64_t bytes;
    bool is_past_heading;

    uint32_t calls;
    uint32_t steps[TAPE_STEP_COUNT];
    uint32_t events[UINT8_MAX + 1];
    uint32_t wraps;
    uint64_t digests;
    Cost cost; /* Of the present call. */
    Cost longest;
    Cost longest_own;
    double longest_on_board_ms;
} Replay;

static bool fill_buffer(Replay *replay)
{
    if (replay->next == replay->buffered) {
        const ssize_t count = read(replay->file, replay->buffer, sizeof replay->buffer);
        replay->buffered = count > 0 ? count : 0;
        replay->next = 0;
    }
    return replay->next < replay->buffered;
}

static _Noreturn void refuse(const char *fault)
{
    printf("The recording %s; make it again with `narasim run --record NODE`.\n", fault);
    exit(STATUS_BAD_INPUT);
}

static uint8_t next_byte(void *context, uint8_t byte)
{
    Replay *replay = context;
    (void)byte;
    if (!fill_buffer(replay)) {
        refuse("is cut short");
    }
    replay->bytes++;
    return replay->buffer[replay->next++];
}

static void differ(void *context, const TapeDifference *difference)
{
    const Replay *replay = context;
    const Tape *tape = &replay->tape;
    if (!replay->is_past_heading) {
        refuse("is not of this version of the core");
    }
    printf("Differs in call %" PRIu32 ", %s at %" PRIu32 " ms, at %s: ", replay->calls + 1,
           tape_step_name(tape->call), tape->now_ms, tape_step_name(tape->step));
    if (difference->index != TAPE_NO_INDEX) {
        printf("byte %zu of ", difference->index);
    }
    if (difference->is_step) {
        printf("the recording has %s instead\n", tape_step_name(difference->recorded));
    } else {
        printf("%s is %" PRIu32 ", but was recorded as %" PRIu32 "\n", difference->what,
               difference->found, difference->recorded);
    }
    exit(STATUS_DIFFERS);
}

static void watch(void *context, bool is_in_core)
{
    Replay *replay = context;
    const uint32_t instructions = meter_lap();
    if (is_in_core) {
        replay->steps[replay->tape.step]++;
        replay->cost.callbacks += replay->tape.step != replay->tape.call;
    } else {
        replay->cost.own += instructions;
    }
}

static uint32_t search(void *context, const NaraSearch *range)
{
    Replay *replay = context;
    meter_lap();
    const uint32_t counter = nara_plain_search(range, sha256_digest, NULL);
    replay->cost.hashing += meter_lap();
    replay->cost.digests += (counter ? counter : range->last_counter) + 1 - range->first_counter;
    return counter;
}

static void sha256(void *context, const uint8_t *bytes, size_t count,
                   uint8_t digest[NARA_DIGEST_BYTES])
{
    Replay *replay = context;
    meter_lap();
    sha256_digest(NULL, bytes, count, digest);
    replay->cost.hashing += meter_lap();
    replay->cost.digests++;
}

static void count_event(void *context, const NaraEvent *event)
{
    ((Replay *)context)->events[event->kind]++;
}

static double time_ms(uint32_t instructions)
{
    return (double)instructions * CYCLES_PER_INSTRUCTION / CYCLES_PER_MS;
}

static void count_call(Replay *replay, uint32_t previous_ms)
{
    Cost cost = replay->cost;
    cost.call = replay->tape.call;
    replay->cost = (Cost){ 0 };
    replay->calls++;
    replay->digests += cost.digests;
    replay->wraps += cost.call != TAPE_boot && replay->tape.now_ms < previous_ms;
    if (cost.own + cost.hashing > replay->longest.own + replay->longest.hashing) {
        replay->longest = cost;
    }
    if (cost.own > replay->longest_own.own) {
        replay->longest_own = cost;
    }
    const double on_board_ms =
        time_ms(cost.own) + 1000.0 * cost.digests / replay->tape.platform.hashes_per_s;
    if (on_board_ms > replay->longest_on_board_ms) {
        replay->longest_on_board_ms = on_board_ms;
    }
}

static void print_count(const char *name, uint32_t count)
{
    if (count > 0) {
        printf(" %s=%" PRIu32, name, count);
    }
}

static void print_cost(const char *title, const Cost *cost, uint32_t instructions)
{
    printf("%s: %" PRIu32 " instructions, %.1f ms (%s, %" PRIu32 " digests, %" PRIu32
           " callbacks)\n",
           title, instructions, time_ms(instructions), tape_step_name(cost->call), cost->digests,
           cost->callbacks);
}

static void report(const Replay *replay)
{
    printf("No byte differs: %" PRIu32 " calls, %" PRIu64 " bytes, %" PRIu64 " digests\nSteps:",
           replay->calls, replay->bytes, replay->digests);
    for (uint32_t step = 0; step < TAPE_STEP_COUNT; step++) {
        print_count(tape_step_name(step), replay->steps[step]);
    }
    printf("\nEvents:");
    for (size_t kind = 0; kind < nara_core.event_count; kind++) {
        print_count(nara_core.events[kind].name, replay->events[kind]);
    }
    print_count("clock_wrapped", replay->wraps);
    printf("\nAt %d MHz and %d cycles an instruction:\n", CYCLES_PER_MS / 1000,
           CYCLES_PER_INSTRUCTION);
    print_cost("Longest call without hashing", &replay->longest_own, replay->longest_own.own);
    print_cost("Longest call with hashing", &replay->longest,
               replay->longest.own + replay->longest.hashing);
    printf("Longest call with hashing at the recorded board's %" PRIu32 " a second: %.1f ms\n",
           replay->tape.platform.hashes_per_s, replay->longest_on_board_ms);
}

int main(void)
{
    static Replay replay;
    const NaraPlatform device = {
        .context = &replay, .search = search, .sha256 = sha256, .event = count_event
    };
    Tape *tape = &replay.tape;
    *tape = (Tape){ .core = &nara_core,
                    .state = malloc(nara_core.state_bytes),
                    .context = &replay,
                    .exchange = next_byte,
                    .differ = differ,
                    .watch = watch };
    replay.file = open(RECORDING_FILE, O_RDONLY);
    if (!tape->state || replay.file < 0 || !meter_start()) {
        puts("The replay lacks memory, its " RECORDING_FILE " or QEMU's count of instructions.");
        return STATUS_FAILED;
    }
    /* The simulator's memory was clear, so a core that relied on that would differ. */
    memset(tape->state, 0xA5, nara_core.state_bytes);

    tape_begin(tape);
    replay.is_past_heading = true;
    for (uint32_t previous_ms = 0; tape_replay_call(tape, &device); previous_ms = tape->now_ms) {
        count_call(&replay, previous_ms);
    }
    if (fill_buffer(&replay)) {
        refuse("goes on after its end");
    }
    if (replay.calls == 0) {
        refuse("is of a node that was never on");
    }
    report(&replay);
    return EXIT_SUCCESS;
}
