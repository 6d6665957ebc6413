// Runs each trial in a child that is forked before `main`. mod.rs has the protocol, and ../trace.rs the
// form of the log. This compiles as C and as C++.
#include <signal.h>
#include <stdarg.h>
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
enum { FLIP, LOGS_ALL };
enum { OUT_OF_FUEL_CODE = 113, MAX_NODES = 1 << 15, MAX_LINE = 1 << 20, MAX_LOG = 1 << 21, MAX_EVENT = 48, MAX_FIELDS = 8 };
// What __builtin_classify_type says of an integer, of a bool and of a struct.
enum { INTEGER = 1, BOOLEAN = 4, RECORD = 12 };

// A trial shares this with the harness, so a crash loses none of it.
static struct Shared { long fuel, logged; char log[MAX_LOG]; } *shared;
static char has_had[MAX_NODES][2];
static long tests;

static void burn_fuel(void) {
    if (--shared->fuel >= 0 && shared->logged < MAX_LOG - MAX_EVENT) return;
    fflush(stdout);
    _exit(OUT_OF_FUEL_CODE);
}

static void log_event(const char *format, ...) {
    burn_fuel();
    va_list values;
    va_start(values, format);
    shared->logged += vsnprintf(shared->log + shared->logged, MAX_EVENT, format, values);
    va_end(values);
}

#ifdef __cplusplus
extern "C" {
#endif
int tempter_choice[MAX_NODES];

int tempter_test(int node, int result) {
    if (++tests == tempter_choice[FLIP]) result = !result;
    if (tempter_choice[LOGS_ALL] || !has_had[node][result]) log_event(result ? "t %d\n" : "f %d\n", node);
    else burn_fuel();
    has_had[node][result] = 1;
    return result;
}

int tempter_enter(int node) { log_event("> %d\n", node); return node; }
void tempter_leave(const int *node) { log_event("< %d\n", *node); }
void tempter_turn(int node) { log_event("o %d\n", node); }
void tempter_step(int node) { log_event("s %d\n", node); }

void tempter_note(int node, const void *value, unsigned size, int kind) {
    if (kind >= INTEGER && kind <= BOOLEAN) {
        if (size == 1) log_event(*(const char *)value < ' ' ? "n %d %d\n" : "l %d %d\n", node, *(const char *)value);
        if (size == sizeof(short)) log_event("n %d %d\n", node, *(const short *)value);
        if (size == sizeof(int)) log_event("n %d %d\n", node, *(const int *)value);
        if (size == sizeof(long)) log_event("n %d %ld\n", node, *(const long *)value);
    } else if (kind == RECORD && size <= MAX_FIELDS * sizeof(int)) {
        for (int field = 0; field < (int)(size / sizeof(int)); field++) log_event("n %d %d #%d\n", node, ((const int *)value)[field], field);
    }
}

// Whatever file it opens is the trial's input or output. C++'s streams come here too.
FILE *fopen(const char *name, const char *mode) { (void)name; return *mode == 'r' ? stdin : stdout; }
FILE *fopen64(const char *name, const char *mode) { return fopen(name, mode); }
FILE *freopen(const char *name, const char *mode, FILE *stream) { (void)name, (void)mode; return stream; }
#ifdef __cplusplus
}
#endif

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
    // For a loop without a clause, which burns no fuel.
    long micros = 20000 + shared->fuel / 20;
    struct itimerval backstop = {{0, 0}, {micros / 1000000, (int)(micros % 1000000)}};
    setitimer(ITIMER_PROF, &backstop, NULL);
    lseek(0, input_start, SEEK_SET);
    dup2(ends[1], 1);
    close(ends[0]);
    close(ends[1]);
    forbid_forks();
}

// By `readv` and `writev`, since a contestant may well define `read` and `write`.
static size_t collect(int from, char *output, size_t room) {
    size_t length = 0;
    while (length < room) {
        struct iovec rest = {output + length, room - length};
        ssize_t got = readv(from, &rest, 1);
        if (got <= 0) break;
        length += (size_t)got;
    }
    return length;
}

static void report(int status, long fuel, char *output, size_t length) {
    int ending = status == 0 ? FINISHED : CRASHED;
    if (WIFEXITED(status) ? WEXITSTATUS(status) == OUT_OF_FUEL_CODE : WTERMSIG(status) == SIGPROF) ending = OUT_OF_FUEL;
    char line[2 * MAX_EVENT];
    size_t logged = (size_t)shared->logged % MAX_LOG;
    int size = snprintf(line, sizeof line, "%d %lu %zu %zu\n", ending, (unsigned long)(fuel - shared->fuel), length, logged);
    struct iovec parts[] = {{line, (size_t)size}, {output, length}, {shared->log, logged}};
    if (writev(1, parts, 3) < 0) _exit(1);
}

__attribute__((constructor(101))) static void serve(void) {
    char *line = (char *)calloc(MAX_LINE + 1, 1), *rest;
    shared = (struct Shared *)mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (!line || shared == MAP_FAILED || pread(0, line, MAX_LINE, 0) <= 0) _exit(1);
    long input_start = 0;
    while (input_start < MAX_LINE && line[input_start] != '\n') input_start++;
    line[input_start++] = 0;
    long fuel = strtol(line + 1, &rest, 10);
    size_t room = strtoul(rest, &rest, 10);
    char *output = (char *)malloc(room);

    while (*rest) {
        long settings = strtol(rest, &rest, 10);
        shared->fuel = fuel;
        shared->logged = 0;
        int ends[2], status = 0;
        if (!output || pipe(ends) < 0) _exit(1);
        pid_t child = fork();
        if (child < 0) _exit(1);
        while (settings-- > 0) {
            long entry = strtol(rest, &rest, 10), value = strtol(rest, &rest, 10);
            if (child == 0) tempter_choice[entry] = (int)value;
        }
        if (child == 0) {
            become_trial(ends, input_start);
            free(output);
            return;
        }
        close(ends[1]);
        size_t length = collect(ends[0], output, room);
        // A child that prints on is ended by SIGPIPE.
        close(ends[0]);
        waitpid(child, &status, 0);
        report(status, fuel, output, length);
    }
    _exit(0);
}
