// Stands in for Windows' own headers, as far as they pause, clear or color a console.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tchar.h>
typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef int BOOL;
typedef struct { short X, Y; } COORD;
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
#define TRUE 1
#define FALSE 0
#define STD_OUTPUT_HANDLE 0
#define CP_UTF8 65001
#define GetStdHandle(...) ((HANDLE)0)
#define SetConsoleTextAttribute(...) 1
#define SetConsoleCursorPosition(...) 1
#define SetConsoleOutputCP(...) 1
#define SetConsoleCP(...) 1
#define SetConsoleTitle(...) 1
#define SetConsoleTitleA(...) 1
#define ZeroMemory(start, size) memset(start, 0, size)
#define Beep(...) 1
#define Sleep(...) ((void)0)
