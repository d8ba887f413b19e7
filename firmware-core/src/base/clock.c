#include "clock.h"

#include "numbers.h"

void nara_clock_advance(Nara *nara, uint32_t platform_ms)
{
    uint32_t elapsed_ms = platform_ms - nara->platform_ms;

    nara->platform_ms = platform_ms;
    nara->uptime_ms += elapsed_ms;
    nara->clock_rest_ms += elapsed_ms;
    nara->saved.clock_s += nara->clock_rest_ms / SECOND_MS;
    nara->clock_rest_ms %= SECOND_MS;
}

uint32_t nara_unix_time_s(const Nara *nara)
{
    return nara->platform->unix_time_s(nara->platform->context);
}

void nara_timer_start(Nara *nara, Timer timer, uint32_t delay_ms)
{
    nara->due_ms[timer] = nara->uptime_ms + delay_ms;
}

void nara_timer_start_about(Nara *nara, Timer timer, uint32_t mean_ms)
{
    nara_timer_start(nara, timer, mean_ms / 2 + nara_random_below(nara, mean_ms));
}

void nara_timer_hasten(Nara *nara, Timer timer, uint32_t delay_ms)
{
    nara->due_ms[timer] = MIN(nara->due_ms[timer], nara->uptime_ms + delay_ms);
}

void nara_timer_stop(Nara *nara, Timer timer)
{
    nara->due_ms[timer] = TIMER_STOPPED;
}
