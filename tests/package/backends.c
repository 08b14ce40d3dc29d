/* Starts both back ends, without a display or a sound device. */
#include <cantrip/openal.h>
#include <cantrip/preview.h>
#include <stdio.h>

int main(void) {
    ct_error error = {0};
    ct_offscreen *offscreen = ct_offscreen_create(&error);
    ct_gl *gl = offscreen ? ct_gl_create(&(ct_gl_def){0}, &error) : NULL;
    ct_openal *audio = gl ? ct_openal_create(&(ct_openal_def){.offline = true}, &error) : NULL;
    if (!audio) {
        fprintf(stderr, "backends: %s\n", error.message);
        return 1;
    }
    ct_openal_destroy(audio);
    ct_gl_destroy(gl);
    ct_offscreen_destroy(offscreen);
    return 0;
}
