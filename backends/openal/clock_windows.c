#include "clock.h"

#include <windows.h>

double ct_openal_clock_ms(void) {
    return (double)GetTickCount64();
}
