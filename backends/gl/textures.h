/* Textures by path: each is read once, and warned of once if it cannot be. */
#ifndef CT_GL_TEXTURES_H
#define CT_GL_TEXTURES_H

#include "base/array.h"
#include "base/map.h"
#include "cantrip/gl.h"
#include "gl/objects.h"

/* For the usual filter: smaller levels would blur a sheet's cells into each other. */
enum { CT_GL_SMALLEST_LEVEL = 3 };

/* Start from ct_gl_textures_of. Any call may change the active unit's binding. */
typedef struct ct_gl_textures {
    ct_files files;
    ct_reporter reporter;
    ct_map by_path;   /* to a texture, or to 0 for a file that failed */
    ct_map stand_ins; /* by ct_stand_in_key */
    ct_array made;    /* of GLuint */
    GLuint white;
    bool without_stand_in; /* what the warning says of the next that fails */
} ct_gl_textures;

ct_gl_textures ct_gl_textures_of(const ct_gl_def *def);
/* Deletes every texture. More may be asked for afterwards. */
void ct_gl_textures_clear(ct_gl_textures *textures);

/* The texture of the file at `path`, whose hash is `id`, or of `bytes` if they are given. It is
 * white for an empty path and 0 for a file that failed. */
GLuint ct_gl_textures_find(ct_gl_textures *textures, const char *path, uint64_t id,
                           const void *bytes, size_t size);
GLuint ct_gl_textures_stand_in(ct_gl_textures *textures, const ct_material *material);
GLuint ct_gl_textures_white(ct_gl_textures *textures);

#endif
