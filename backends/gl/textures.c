#include "gl/textures.h"

#include "base/error.h"
#include "gl/stand_in.h"

ct_gl_textures ct_gl_textures_of(const ct_gl_def *def) {
    return (ct_gl_textures){
        .files = def->files, .reporter = def->reporter, .made = CT_ARRAY_OF(GLuint, NULL)};
}

void ct_gl_textures_clear(ct_gl_textures *textures) {
    glDeleteTextures(textures->made.count, textures->made.items);
    ct_array_free(&textures->made);
    ct_map_free(&textures->by_path);
    ct_map_free(&textures->stand_ins);
    *textures =
        ct_gl_textures_of(&(ct_gl_def){.files = textures->files, .reporter = textures->reporter});
}

static GLuint upload(ct_gl_textures *textures, const ct_image *image) {
    GLuint *texture = ct_array_add(&textures->made, 1);
    if (!texture) return 0;
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, CT_GL_SMALLEST_LEVEL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glGenerateMipmap(GL_TEXTURE_2D);
    return *texture;
}

static GLuint load(ct_gl_textures *textures, const char *path, const void *bytes, size_t size) {
    ct_error error = {0};
    ct_fail(&error, CT_ERROR_NOT_FOUND, "no such file");
    const ct_files *files = &textures->files;
    bool from_file = !bytes && files->read;
    if (from_file) bytes = files->read(files->user, path, &size, &error);
    GLuint texture = 0;
    ct_image image = {0};
    if (bytes && ct_image_decode(bytes, size, path, &image, &error) == CT_OK) {
        int most = ct_gl_integer(GL_MAX_TEXTURE_SIZE);
        if (image.width > most || image.height > most) {
            ct_fail(&error, CT_ERROR_LIMIT, "the driver takes at most %d pixels a side", most);
        } else if (!(texture = upload(textures, &image))) {
            ct_fail_memory(&error);
        }
    }
    ct_image_free(&image);
    if (from_file && bytes && files->release) files->release(files->user, bytes);
    if (!texture) {
        ct_warn(&textures->reporter, error.code, path, 0, "%s; %s", error.cause,
                textures->without_stand_in ? "drawing without it" : "drawing a stand-in");
    }
    return texture;
}

GLuint ct_gl_textures_white(ct_gl_textures *textures) {
    if (!textures->white) {
        textures->white = upload(textures, &(ct_image){1, 1, &(ct_color){255, 255, 255, 255}});
    }
    return textures->white;
}

GLuint ct_gl_textures_find(ct_gl_textures *textures, const char *path, uint64_t id,
                           const void *bytes, size_t size) {
    if (!id || !path || !*path) return ct_gl_textures_white(textures);
    int known = ct_map_get(&textures->by_path, id);
    if (known >= 0) return (GLuint)known;
    /* Claim the entry first, so that running out of memory cannot load it on every frame. */
    if (!ct_map_set(&textures->by_path, id, 0)) return 0;
    GLuint texture = load(textures, path, bytes, size);
    ct_map_set(&textures->by_path, id, (int)texture);
    return texture;
}

GLuint ct_gl_textures_stand_in(ct_gl_textures *textures, const ct_material *material) {
    uint64_t key = ct_stand_in_key(material);
    int known = ct_map_get(&textures->stand_ins, key);
    if (known >= 0) return (GLuint)known;
    ct_image image;
    if (!ct_map_set(&textures->stand_ins, key, 0) || !ct_stand_in_paint(material, &image)) return 0;
    GLuint texture = upload(textures, &image);
    ct_image_free(&image);
    ct_map_set(&textures->stand_ins, key, (int)texture);
    return texture;
}
