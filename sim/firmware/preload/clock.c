/* The clocks and the sleeps. Looking at a clock takes no time, so that the level of the log, whose
 * lines are dated, changes nothing. */
#include "sim/firmware/preload/preload.h"

#include <errno.h>
#include <pthread.h>
#include <sys/time.h>

/* After this many looks in one microsecond, the firmware is waiting for the clock to move. */
#define LOOKS_FOR_FREE 100000
#define LOOK_US 10
#define YIELD_US 100

/* With 64-bit time on a 32-bit system, as this is built, the C library has other symbols. */
#if __TIMESIZE == 32
#define TIMED(symbol, symbol64, ...) REPLACES(symbol64, __VA_ARGS__)
#else
#define TIMED(symbol, symbol64, ...) REPLACES(symbol, __VA_ARGS__)
#endif

static int64_t look_us(void)
{
    static int64_t last_us;
    static unsigned looks;
    looks = attached()->now_us == last_us ? looks + 1 : 0;
    if (looks > LOOKS_FOR_FREE) {
        spend_us(LOOK_US);
    }
    last_us = mailbox->now_us;
    return mailbox->unix_zero_us + mailbox->now_us;
}

static int64_t to_us(const struct timespec *time)
{
    return time->tv_sec * INT64_C(1000000) + time->tv_nsec / 1000;
}

TIMED(gettimeofday, __gettimeofday64, int, read_date, struct timeval *date, UNUSED void *zone)
{
    const int64_t now_us = look_us();
    *date = (struct timeval){ now_us / 1000000, now_us % 1000000 };
    return 0;
}

/* Every clock shows the date, so a deadline needs no clock. */
TIMED(clock_gettime, __clock_gettime64, int, read_clock, UNUSED clockid_t id, struct timespec *date)
{
    const int64_t now_us = look_us();
    *date = (struct timespec){ now_us / 1000000, now_us % 1000000 * 1000 };
    return 0;
}

TIMED(time, __time64, time_t, read_seconds, time_t *copy)
{
    const time_t now_s = look_us() / 1000000;
    if (copy) {
        *copy = now_s;
    }
    return now_s;
}

TIMED(settimeofday, __settimeofday64, int, set_date, UNUSED const void *date,
      UNUSED const void *zone)
{
    return 0;
}

static int sleep_us(int64_t duration_us)
{
    thread_sleep_until(attached()->now_us + (duration_us > 0 ? duration_us : 1), NULL);
    return 0;
}

REPLACES(usleep, int, sleep_microseconds, useconds_t duration_us)
{
    return sleep_us(duration_us);
}

REPLACES(sleep, unsigned, sleep_seconds, unsigned duration_s)
{
    return sleep_us(duration_s * INT64_C(1000000));
}

TIMED(nanosleep, __nanosleep64, int, sleep_for, const struct timespec *duration, UNUSED void *left)
{
    return sleep_us(to_us(duration));
}

TIMED(clock_nanosleep, __clock_nanosleep_time64, int, sleep_by_clock, UNUSED clockid_t id,
      int flags, const struct timespec *time, UNUSED void *left)
{
    return sleep_us(to_us(time) - (flags & TIMER_ABSTIME ? look_us() : 0));
}

/* The driver yields while it waits for a scan. */
REPLACES(sched_yield, int, yield, void)
{
    const int64_t now_us = attached()->now_us;
    const int64_t end_us = sx1262_scan_end_us();
    return sleep_us(end_us == PRELOAD_NEVER_US ? YIELD_US : end_us - now_us);
}

static int wait_until(const pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t until_us)
{
    const int64_t least_us = attached()->now_us + mailbox->least_sleep_us + 1;
    pthread_mutex_unlock(mutex);
    const bool is_signalled =
        thread_sleep_until(until_us > least_us ? until_us : least_us, condition);
    pthread_mutex_lock(mutex);
    return is_signalled ? 0 : ETIMEDOUT;
}

REPLACES(pthread_cond_wait, int, wait_for_signal, pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    return wait_until(condition, mutex, PRELOAD_NEVER_US);
}

TIMED(pthread_cond_timedwait, __pthread_cond_timedwait64, int, wait_for_date,
      pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *date)
{
    return wait_until(condition, mutex, to_us(date) - attached()->unix_zero_us);
}

TIMED(pthread_cond_clockwait, __pthread_cond_clockwait64, int, wait_by_clock,
      pthread_cond_t *condition, pthread_mutex_t *mutex, UNUSED clockid_t id,
      const struct timespec *date)
{
    return wait_for_date(condition, mutex, date);
}
