/* Stands in for ffmpeg: copies its input to the "file:" that is its last argument. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments) {
    FILE *out = _wfopen(arguments[count - 1] + wcslen(L"file:"), L"wb");
    _setmode(_fileno(stdin), _O_BINARY);
    for (int byte; out && (byte = getchar()) != EOF;) fputc(byte, out);
    return !out || fclose(out) != 0;
}
