#include "cli/media.h"

#include "cantrip/image.h"
#include "cantrip/openal.h"
#include "cli/memory.h"

#include <string.h>

#ifdef CANTRIP_HAS_IMAGE
#include <stb_image_write.h>

static ct_result check_texture(const ct_file *file, ct_error *error) {
    ct_image image = {0};
    ct_result result = ct_image_decode(file->bytes, file->size, file->name, &image, error);
    ct_image_free(&image);
    return result;
}

static void append(void *user, void *bytes, int size) {
    ct_buffer *out = user;
    out->bytes = cli_resize(out->bytes, out->size + (size_t)size, 1);
    memcpy(out->bytes + out->size, bytes, (size_t)size);
    out->size += (size_t)size;
}

bool cli_texture_as_png(const ct_file *file, ct_buffer *out, ct_error *error) {
    ct_image image = {0};
    if (ct_image_decode(file->bytes, file->size, file->name, &image, error) != CT_OK) return false;
    if (!stbi_write_png_to_func(append, out, image.width, image.height, 4, image.pixels, 0)) {
        snprintf(error->message, sizeof error->message, "%s: out of memory", file->name);
    }
    ct_image_free(&image);
    return out->size > 0;
}
#else
static ct_result check_texture(const ct_file *file, ct_error *error) {
    (void)file, (void)error;
    return CT_OK;
}

bool cli_texture_as_png(const ct_file *file, ct_buffer *out, ct_error *error) {
    (void)out;
    snprintf(error->message, sizeof error->message, "%s: cannot be written as a PNG by this build",
             file->name);
    return false;
}
#endif

#ifdef CANTRIP_HAS_OPENAL
static ct_result check_sound(const ct_file *file, ct_error *error) {
    return ct_sound_check(file->bytes, file->size, file->name, NULL, error);
}
#else
static ct_result check_sound(const ct_file *file, ct_error *error) {
    (void)file, (void)error;
    return CT_OK;
}
#endif

bool cli_is_media(ct_asset_kind kind) {
    return kind == CT_ASSET_TEXTURE || kind == CT_ASSET_SOUND;
}

ct_result cli_check_media(ct_asset_kind kind, const ct_file *file, ct_error *error) {
    return kind == CT_ASSET_TEXTURE ? check_texture(file, error) : check_sound(file, error);
}
