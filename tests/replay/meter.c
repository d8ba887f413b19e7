#include "tests/replay/meter.h"

#define INSTRUCTION_NS 128 /* -icount shift=7 */
#define TICK_NS 40         /* The board's 25 MHz. */
#define TIMER_ENABLE 1U

/* The board's first timer, which counts down. The linker is given its address. */
extern volatile struct {
    uint32_t control;
    uint32_t value;
    uint32_t reload;
} board_timer;

static uint32_t lap_began;

__attribute__((noinline)) uint32_t meter_lap(void)
{
    const uint32_t now = board_timer.value;
    const uint64_t ticks = lap_began - now;
    lap_began = now;
    return (uint32_t)((ticks * TICK_NS + INSTRUCTION_NS / 2) / INSTRUCTION_NS);
}

bool meter_start(void)
{
    board_timer.reload = UINT32_MAX;
    board_timer.value = UINT32_MAX;
    board_timer.control = TIMER_ENABLE;
    meter_lap();
    const uint32_t overhead = meter_lap();
    __asm__ volatile(".rept 1000\n nop\n .endr");
    const uint32_t counted = meter_lap() - overhead;
    return counted >= 1000 && counted <= 1002; /* Keeping `overhead` takes one or two. */
}
