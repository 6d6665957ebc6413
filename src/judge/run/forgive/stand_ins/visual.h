// What a contest solution uses of Visual C++'s library and of Windows, for C and for C++.
#ifndef TEMPTER_VISUAL_H
#define TEMPTER_VISUAL_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __int64 long long
#define _int64 long long
#define __int32 int
#define __forceinline inline
#define __cdecl
#define _tmain main
#define _TCHAR char
#define BOOL int
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif

#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _abs64 llabs
#define ZeroMemory(to, size) memset(to, 0, size)
#define Sleep(milliseconds) ((void)0)
// These read the keyboard, and never the input.
#define getch() '\r'
#define _getch() '\r'

#define printf_s printf
#define memcpy_s(to, room, from, size) memcpy(to, from, size)
#define freopen_s(result, name, mode, stream) ((*(result) = freopen(name, mode, stream)) == NULL)
#define itoa(value, to, base) (sprintf(to, (base) == 16 ? "%x" : "%d", value), to)
#define _itoa itoa

// C++ lets the size of an array be left out, so the last argument is picked by their number.
#define TEMPTER_SECOND(first, second, ...) second
#define TEMPTER_LAST(...) TEMPTER_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#define strcpy_s(to, ...) strcpy(to, TEMPTER_LAST(__VA_ARGS__))
#define strcat_s(to, ...) strcat(to, TEMPTER_LAST(__VA_ARGS__))
#define sprintf_s snprintf
#define gets_s(to, ...) visual_gets(to)
#define scanf_s(...) visual_scan(NULL, __VA_ARGS__)
#define sscanf_s(text, ...) visual_scan(text, __VA_ARGS__)

static inline char *visual_gets(char *to) {
    int letter = getchar();
    if (letter == EOF) return NULL;
    size_t length = 0;
    for (; letter != EOF && letter != '\n'; letter = getchar()) to[length++] = (char)letter;
    to[length] = '\0';
    return to;
}

// Like sscanf, or scanf without a text, but %s, %c and %[ are each followed by a size.
static inline int visual_scan(const char *text, const char *format, ...) {
    void *to[10] = {NULL};
    size_t count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = strchr(format, '%'); at && at[1] && count < 10; at = strchr(at + 2, '%')) {
        if (at[1] == '%' || at[1] == '*') continue;
        to[count++] = va_arg(arguments, void *);
        const char kind = at[1 + strspn(at + 1, "0123456789")];
        if (kind == 's' || kind == 'c' || kind == '[') (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
    if (text) return sscanf(text, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9]);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9]);
}

#endif
