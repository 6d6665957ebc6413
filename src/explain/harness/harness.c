// Runs a switched program once for each edit, in a child that is forked before `main`.
// The protocol is described in ../trial.rs. This compiles as C and as C++.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { FINISHED, CRASHED, OUT_OF_FUEL };
enum { OUT_OF_FUEL_CODE = 113, MOST_OUTPUT = 1 << 16, MOST_HEADER = 1 << 15 };

int tempter_edit;
static long fuel;
// What a trial has left, in memory that it shares with the harness.
long *tempter_fuel;

#ifdef __cplusplus
extern "C"
#endif
void tempter_stop(void) {
    fflush(stdout);
    _exit(OUT_OF_FUEL_CODE);
}

// The harness may start processes, and the contestant's code still may not.
static void forbid_forks(void) {
#ifdef __linux__
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
#ifdef SYS_fork
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fork, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_vfork, 2, 0),
#endif
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 1),
    };
    struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
#endif
}

static void become_trial(const int ends[2], long input_start) {
    // For a loop in an edited statement, which counts no steps.
    long micros = 20000 + fuel / 20;
    struct itimerval backstop = {{0, 0}, {micros / 1000000, (int)(micros % 1000000)}};
    setitimer(ITIMER_PROF, &backstop, NULL);
    lseek(0, input_start, SEEK_SET);
    dup2(ends[1], 1);
    close(ends[0]);
    close(ends[1]);
}

// By `readv` and `writev`, since a contestant may well define `read` and `write`.
static size_t collect(int from, char *output, size_t room) {
    size_t length = 0;
    while (length < room) {
        struct iovec rest = {output + length, room - length};
        ssize_t count = readv(from, &rest, 1);
        if (count <= 0) break;
        length += (size_t)count;
    }
    return length;
}

static void report(int status, char *output, size_t length) {
    int ending = status == 0 ? FINISHED : CRASHED;
    if (WIFEXITED(status) ? WEXITSTATUS(status) == OUT_OF_FUEL_CODE : WTERMSIG(status) == SIGPROF) {
        ending = OUT_OF_FUEL;
    }
    char line[64];
    int size = snprintf(line, sizeof line, "%d %ld %zu\n", ending, fuel - *tempter_fuel, length);
    struct iovec parts[] = {{line, (size_t)size}, {output, length}};
    if (writev(1, parts, 2) < 0) _exit(1);
}

__attribute__((constructor(101))) static void serve(void) {
    char *header = (char *)calloc(MOST_HEADER + 1, 1), *output = (char *)malloc(MOST_OUTPUT), *rest;
    tempter_fuel = (long *)mmap(NULL, sizeof fuel, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (!header || !output || tempter_fuel == MAP_FAILED || pread(0, header, MOST_HEADER, 0) <= 0) _exit(1);
    long input_start = 0;
    while (input_start < MOST_HEADER && header[input_start] != '\n') input_start++;
    header[input_start++] = 0;
    fuel = strtol(header, &rest, 10);
    size_t room = strtoul(rest, &rest, 10);

    while (*rest) {
        tempter_edit = (int)strtol(rest, &rest, 10);
        *tempter_fuel = fuel;
        int ends[2], status = 0;
        if (pipe(ends) < 0) _exit(1);
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            become_trial(ends, input_start);
            forbid_forks();
            return;
        }
        close(ends[1]);
        size_t length = collect(ends[0], output, room < MOST_OUTPUT ? room : (size_t)MOST_OUTPUT);
        // A child that prints on is ended by SIGPIPE.
        close(ends[0]);
        waitpid(child, &status, 0);
        report(status, output, length);
    }
    _exit(0);
}
