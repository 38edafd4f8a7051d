// Stands in for the header of Visual Studio's template, with narrow characters.
#pragma once
typedef char TCHAR, _TCHAR;
#define _tmain main
#define _tprintf printf
#define _T(text) text
#define TEXT(text) text
