// What Visual C++ has and other compilers lack: headers that its own bring in, and its functions.
#pragma once
#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <algorithm>
#include <limits>
#include <sstream>
#include <string>
#include <vector>
#endif

#ifndef _WIN32
#include <strings.h>
#define __int64 long long
#define errno_t int
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _stricmp strcasecmp
#define _strdup strdup
#define strtok_s strtok_r
#endif

#ifndef _MSC_VER
#define printf_s printf
#define fprintf_s fprintf
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
#define freopen_s(file, ...) (!(*(file) = freopen(__VA_ARGS__)))
// In C++ the size of an array may be left out.
#define FRITILLUS_SECOND(a, b, ...) b
#define strcpy_s(to, ...) (strcpy(to, FRITILLUS_SECOND(__VA_ARGS__, __VA_ARGS__)), 0)
#define strcat_s(to, ...) (strcat(to, FRITILLUS_SECOND(__VA_ARGS__, __VA_ARGS__)), 0)
#define memcpy_s(to, room, from, size) (memcpy(to, from, size), 0)
#define gets_s(...) fritillus_gets(FRITILLUS_SECOND(0, __VA_ARGS__))
#define scanf_s(...) fritillus_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) fritillus_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) fritillus_scan(0, text, __VA_ARGS__)
#ifdef __cplusplus
#define sprintf_s fritillus_print // MinGW may declare the name.
template <class... T> int sprintf_s(char *to, size_t size, const char *form, T... values) {
    return snprintf(to, size, form, values...);
}
template <class... T> int sprintf_s(char *to, const char *form, T... values) {
    return sprintf(to, form, values...);
}
#else
#define sprintf_s snprintf
#endif

static char *fritillus_gets(char *line) {
    int key, size = 0;
    while ((key = getchar()) != EOF && key != '\n') line[size++] = (char)key;
    line[size] = 0;
    return key == EOF && !size ? 0 : line;
}

// A size follows each pointer to characters, and the standard functions take none.
static int fritillus_scan(FILE *file, const char *text, const char *form, ...) {
    void *p[16] = {0};
    int count = 0;
    va_list rest;
    va_start(rest, form);
    for (const char *at = strchr(form, '%'); at && at[1] && count < 16; at = strchr(at + 1, '%')) {
        if (*++at == '%' || *at == '*') continue;
        at += strspn(at, "0123456789hlLz");
        if (!*at) break;
        p[count++] = va_arg(rest, void *);
        if (strchr("sc[", *at)) va_arg(rest, unsigned);
    }
    va_end(rest);
#define FRITILLUS_FOUR(n) p[n], p[n + 1], p[n + 2], p[n + 3]
#define FRITILLUS_ALL FRITILLUS_FOUR(0), FRITILLUS_FOUR(4), FRITILLUS_FOUR(8), FRITILLUS_FOUR(12)
    return file ? fscanf(file, form, FRITILLUS_ALL) : sscanf(text, form, FRITILLUS_ALL);
}
#endif
