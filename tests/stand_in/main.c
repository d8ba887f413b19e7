#include "tests/stand_in/stand_in.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/time.h>

#define CLIENT_POLL_MS 100

uint32_t own_number;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

int64_t uptime_ms(void)
{
    static int64_t boot_ms;
    struct timeval now;
    gettimeofday(&now, NULL);
    const int64_t now_ms = now.tv_sec * INT64_C(1000) + now.tv_usec / 1000;
    boot_ms = boot_ms ? boot_ms : now_ms;
    return now_ms - boot_ms;
}

uint32_t draw(void)
{
    uint32_t bits = 0;
    const ssize_t count = getrandom(&bits, sizeof bits, 0);
    g_assert(count == sizeof bits);
    return bits;
}

#ifdef AS_PACKAGED
/* It sleeps while it holds the mutex, and so makes the main loop wait. */
static void *serve_client(G_GNUC_UNUSED void *context)
{
    for (;;) {
        pthread_mutex_lock(&mutex);
        client_run();
        g_usleep(200);
        pthread_mutex_unlock(&mutex);
        g_usleep(CLIENT_POLL_MS * 1000L);
    }
    return NULL;
}
#endif

static void wait_ms(int64_t duration_ms)
{
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t ns = until.tv_nsec + duration_ms * 1000000;
    until = (struct timespec){ until.tv_sec + ns / 1000000000, ns % 1000000000 };
    pthread_cond_timedwait(&never, &mutex, &until);
}

/* narasim's preloaded library must come before the sanitizer's, and a kill is its usual end. */
const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void)
{
    return "verify_asan_link_order=0:detect_leaks=0:handle_abort=0";
}

int main(void)
{
    g_autofree char *config = NULL;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!g_file_get_contents("config.yaml", &config, NULL, NULL)) {
        return 1;
    }
    own_number = (uint32_t)g_ascii_strtoull(strstr(config, "\"0200") + strlen("\"0200"), NULL, 16);
    printf("booted as %08x\n", own_number);
    uptime_ms();
    chip_begin();
    client_begin();
    pthread_mutex_lock(&mutex);
#ifdef AS_PACKAGED
    pthread_create(&(pthread_t){ 0 }, NULL, serve_client, NULL);
#endif
    for (;;) {
#ifndef AS_PACKAGED
        client_run();
#endif
        const int64_t game_ms = game_run();
        const int64_t flooding_ms = flooding_run();
        wait_ms(MIN(MIN(game_ms, flooding_ms), CLIENT_POLL_MS));
    }
}
