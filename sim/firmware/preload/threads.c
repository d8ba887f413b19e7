/* Runs the firmware's threads one at a time, each until it sleeps, so that a run can be repeated.
 * One that blocks in any other way is a hang. */
#include "sim/firmware/preload/preload.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

#define THREADS_MAX 32
#define RETRY_US 1000 /* Between tries for a mutex. */

typedef struct {
    bool is_alive;
    bool is_signalled;
    int64_t wake_us;
    const void *condition; /* On which it waits, or NULL. */
    pthread_t id;
    sem_t may_run;
    void *(*start)(void *argument);
    void *argument;
} Thread;

static Thread threads[THREADS_MAX] = { { .is_alive = true } };
static Thread *threads_end = threads + 1;
static Thread *running = threads;

/* A microcontroller's main loop wakes on the chip's interrupt, where Linux's would poll the pin.
 * So that polling finds every rise, it also wakes for a fall. */
static Thread *await_next(void)
{
    Thread *next = threads;
    for (Thread *thread = threads + 1; thread < threads_end; thread++) {
        next = thread->is_alive && thread->wake_us < next->wake_us ? thread : next;
    }
    const bool heeds_interrupt = threads->condition && threads->wake_us < PRELOAD_NEVER_US;
    const bool is_interrupted =
        (heeds_interrupt && pins_take_unseen_fall()) || idle_until(next->wake_us, heeds_interrupt);
    return running = is_interrupted ? threads : next;
}

static void await_turn(Thread *thread)
{
    while (sem_wait(&thread->may_run) != 0) {
    }
}

bool thread_sleep_until(int64_t until_us, const void *condition)
{
    Thread *own = running;
    own->wake_us = until_us;
    own->condition = condition;
    own->is_signalled = false;
    Thread *next = await_next();
    if (next != own) {
        sem_post(&next->may_run);
        await_turn(own);
    }
    own->condition = NULL;
    return own->is_signalled;
}

/* Waking all is allowed for a signal too. */
REPLACES(pthread_cond_broadcast, int, wake_waiters, const void *condition)
{
    for (Thread *thread = threads; thread < threads_end; thread++) {
        if (thread->condition == condition) {
            thread->is_signalled = true;
            thread->wake_us = mailbox->now_us;
        }
    }
    return 0;
}
ALSO_REPLACES(pthread_cond_signal, wake_waiters, pthread_cond_broadcast);

static void end_thread(void *own)
{
    ((Thread *)own)->is_alive = false;
    wake_waiters(own);
    sem_post(&await_next()->may_run);
}

static void *run_thread(void *data)
{
    Thread *own = data;
    void *volatile result = NULL;
    await_turn(own);
    pthread_cleanup_push(end_thread, own);
    result = own->start(own->argument);
    pthread_cleanup_pop(true);
    return result;
}

REPLACES(pthread_create, int, create_thread, pthread_t *id, const pthread_attr_t *attributes,
         void *(*start)(void *), void *argument)
{
    Thread *thread = threads;
    while (thread < threads_end && thread->is_alive) {
        thread++;
    }
    if (thread == threads + THREADS_MAX) {
        return EAGAIN;
    }
    if (threads_end == threads + 1) {
        sem_init(&threads->may_run, false, 0);
    }
    threads_end += thread == threads_end;
    *thread = (Thread){ .wake_us = attached()->now_us, .start = start, .argument = argument };
    sem_init(&thread->may_run, false, 0);
    const int error = HIDDEN(pthread_create, create_thread)(id, attributes, run_thread, thread);
    if (!error) {
        thread->id = *id;
        thread->is_alive = true;
    }
    return error;
}

REPLACES(pthread_join, int, join_thread, pthread_t id, void **result)
{
    for (Thread *thread = threads + 1; thread < threads_end; thread++) {
        if (thread->is_alive && pthread_equal(thread->id, id)) {
            thread_sleep_until(PRELOAD_NEVER_US, thread);
        }
    }
    return HIDDEN(pthread_join, join_thread)(id, result);
}

/* Its holder can only be asleep. */
REPLACES(pthread_mutex_lock, int, lock_mutex, pthread_mutex_t *mutex)
{
    if (threads_end == threads + 1) {
        return HIDDEN(pthread_mutex_lock, lock_mutex)(mutex);
    }
    int error = 0;
    while ((error = pthread_mutex_trylock(mutex)) == EBUSY) {
        thread_sleep_until(mailbox->now_us + RETRY_US, NULL);
    }
    return error;
}
