// `launch RUNS PROGRAM` runs a program and prints its least processor time and its peak memory, on standard error.
// A child's peak starts from its parent's size, so the parent has to be as small as this one, linked statically.
#define _GNU_SOURCE
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double milliseconds(struct timeval time) { return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3; }

int main(int count, char **arguments) {
    if (count != 3) return 2;
    double best = INFINITY;
    struct rusage usage = {0};
    for (int runs = atoi(arguments[1]); runs > 0; runs--) {
        pid_t child;
        int status;
        if (posix_spawn(&child, arguments[2], NULL, NULL, arguments + 2, environ) != 0) return 2;
        if (wait4(child, &status, 0, &usage) != child) return 2;
        best = fmin(best, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
        if (WIFSIGNALED(status)) fprintf(stderr, "%s\n", strsignal(WTERMSIG(status)));
        if (status != 0) return 1;
    }
    fprintf(stderr, "ms %f\nMiB %f\n", best, (double)usage.ru_maxrss / 1024);
    return 0;
}
