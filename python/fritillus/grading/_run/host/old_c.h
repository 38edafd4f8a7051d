// Functions of Windows' compilers that a program may also define itself, so they are tried last.
#pragma once
#include "visual_c.h"

#ifndef _WIN32
#define gets fritillus_gets
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define stricmp strcasecmp
#define strcmpi strcasecmp
#define _strrev strrev
#define _strlwr strlwr
#define _strupr strupr
#define _itoa itoa
#define ltoa itoa
#define _ltoa itoa
// In C++ the size of the array may be left out.
#define _itoa_s(number, to, ...) (itoa(number, to, FRITILLUS_SECOND(__VA_ARGS__, __VA_ARGS__)), 0)

static char *strrev(char *text) {
    for (char *a = text, *b = text + strlen(text), held; a < --b; *a++ = *b, *b = held) held = *a;
    return text;
}

static char *strlwr(char *text) {
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return text;
}

static char *strupr(char *text) {
    for (char *at = text; *at; at++) *at = (char)toupper((unsigned char)*at);
    return text;
}

static char *itoa(long number, char *to, int base) {
    char *at = to;
    int is_negative = number < 0 && base == 10;
    unsigned long rest = is_negative ? -number : number < 0 ? (unsigned)number : number;
    do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    strcpy(at, is_negative ? "-" : "");
    return strrev(to);
}
#endif
