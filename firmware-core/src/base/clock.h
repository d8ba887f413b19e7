/* Time and timers. The platform's wrapping count is read here and nowhere else. */
#ifndef NARA_CLOCK_H
#define NARA_CLOCK_H

#include "state.h"

#define TIMER_STOPPED UINT64_MAX

void nara_clock_advance(Nara *nara, uint32_t platform_ms);
/* 0 without a wall clock. */
uint32_t nara_unix_time_s(const Nara *nara);

/* Replaces the timer's earlier deadline. */
void nara_timer_start(Nara *nara, Timer timer, uint32_t delay_ms);
/* Starts it for a random time from half of `mean_ms` to one and a half. */
void nara_timer_start_about(Nara *nara, Timer timer, uint32_t mean_ms);
/* Starts it, unless it is already due sooner. */
void nara_timer_hasten(Nara *nara, Timer timer, uint32_t delay_ms);
void nara_timer_stop(Nara *nara, Timer timer);

#endif
