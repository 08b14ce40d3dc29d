#include "import/gltf/gltf.h"

static bool uses_diffuse(const cgltf_material *material) {
    return material->has_pbr_specular_glossiness;
}

const cgltf_texture_view *ct_gltf_color_texture(const cgltf_material *material) {
    if (!material) return NULL;
    const cgltf_texture_view *view = uses_diffuse(material)
                                         ? &material->pbr_specular_glossiness.diffuse_texture
                                         : &material->pbr_metallic_roughness.base_color_texture;
    return view->texture && view->texture->image ? view : NULL;
}

/* A material with only its texture filled in. */
static ct_imported_material material_with(ct_gltf *gltf, const cgltf_image *image) {
    int number = (int)(image - gltf->data->images);
    ct_imported_material *read = &gltf->images[number];
    if (read->texture || read->image) return *read;
    read->image_number = number;
    if (image->buffer_view) {
        read->image_size = image->buffer_view->size;
        read->image =
            ct_import_copy(gltf->import, ct_gltf_view(gltf, image->buffer_view), read->image_size);
    } else if (image->uri && ct_gltf_is_data_uri(image->uri)) {
        read->image = ct_gltf_data_uri(gltf, image->uri, &read->image_size);
    } else if (image->uri) {
        read->texture = ct_gltf_path(gltf, image->uri);
        read->path_is_reliable = true;
    }
    return *read;
}

ct_imported_material ct_gltf_material(ct_gltf *gltf, const cgltf_material *material) {
    ct_imported_material read = {0};
    const cgltf_texture_view *view = ct_gltf_color_texture(material);
    if (view) read = material_with(gltf, view->texture->image);
    read.color = (ct_color){255, 255, 255, 255};
    read.emissive = (ct_color){0, 0, 0, 255};
    if (!material) return read;
    if (uses_diffuse(material)) {
        read.color = ct_import_color(material->pbr_specular_glossiness.diffuse_factor);
    } else if (material->has_pbr_metallic_roughness) {
        read.color = ct_import_color(material->pbr_metallic_roughness.base_color_factor);
    }
    /* With a texture of its own, which is not drawn, the factor would light the whole mesh. */
    const float *glow = material->emissive_factor;
    read.emissive = material->emissive_texture.texture
                        ? (ct_color){0}
                        : ct_import_color((const float[]){glow[0], glow[1], glow[2], 1});
    read.two_sided = material->double_sided;
    read.blended = material->alpha_mode != cgltf_alpha_mode_opaque;
    return read;
}
