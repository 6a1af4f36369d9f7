// Runtimes take short cuts until a second thread exists. Most real processes have one.
#pragma once

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((noreturn)) static void *idle(void *unused) {
    (void)unused;
    for (;;) pause();
}

static void start_idle_thread(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, idle, NULL) != 0) abort();
}
