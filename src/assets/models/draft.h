/* A rig being put together from its files. It keeps its first error. */
#ifndef CT_ASSETS_MODELS_DRAFT_H
#define CT_ASSETS_MODELS_DRAFT_H

#include "assets/load.h"
#include "import/angelica/model/model_files.h"

/* Ends the cause of that error, by which the models further out know to fail too. */
#define CT_INCLUDE_EACH_OTHER "models may not include each other"

typedef struct ct_draft {
    ct_load *load;
    ct_rig_def def;      /* it points into the scratch arena and the documents */
    ct_array *documents; /* of pointers; destroyed when the load ends */
    ct_result result;
    int depth; /* of files that add to files */
} ct_draft;

static inline bool ct_draft_ok(const ct_draft *draft) {
    return draft->result == CT_OK && !draft->load->out_of_memory;
}

/* `in` is the file at fault. */
void ct_draft_fail(ct_draft *draft, const ct_source *in, ct_result code, const char *format, ...)
    CT_PRINTF(4, 5);
/* Zeroed scratch memory; NULL after an error. */
void *ct_draft_allocate(ct_draft *draft, int count, size_t size);
/* A copy of a list, with room for `extra` zeroed items after it. */
void *ct_draft_grow(ct_draft *draft, const void *items, int count, int extra, size_t size);
const char *ct_draft_text(ct_draft *draft, const char *format, ...) CT_PRINTF(2, 3);
/* A file's name without its folder and extension. */
const char *ct_draft_stem(ct_draft *draft, const ct_source *source);

/* The line that a string came from, in whichever file; or 0. */
int ct_draft_line(const ct_draft *draft, const void *part);

/* The file at a path beside `from`, or under `folder`, without any warning; or NULL. */
const ct_source *ct_draft_probe(ct_draft *draft, const ct_source *from, const char *folder,
                                const char *path);
/* Parses a file; NULL after an error. */
const ct_document *ct_draft_parse(ct_draft *draft, const ct_source *source);
/* Its content, which must be of this kind. */
const void *ct_draft_content(ct_draft *draft, const ct_source *source, ct_document_kind kind);

/* Adds the hooks, sockets, children, modifiers, layers, actions and idle effects of `more`, loading
 * what they name from `from`. */
void ct_draft_add(ct_draft *draft, const ct_source *from, const ct_rig_def *more);
/* Sets a mesh's texture to the first of these paths beside `from` that exists; the list ends with
 * NULL. Returns that file, or NULL. */
const ct_source *ct_draft_texture(ct_draft *draft, const ct_source *from, const char *const *paths,
                                  ct_mesh_def *mesh);

/* Each fills an empty draft from one kind of file. */
void ct_draft_any(ct_draft *draft, const ct_source *source);
void ct_draft_skeleton(ct_draft *draft, const ct_skeleton_file *file);
/* `model` and `model_source` are those of the .ecm that names it, or NULL. */
void ct_draft_skin_model(ct_draft *draft, const ct_source *source, const ct_skin_model_file *file,
                         const ct_source *model_source, const ct_model_file *model);
void ct_draft_model(ct_draft *draft, const ct_source *source, const ct_model_file *file);
void ct_draft_rig_file(ct_draft *draft, const ct_source *source, const ct_rig_file *file);
/* glTF and FBX. */
void ct_draft_import(ct_draft *draft, const ct_source *source, const ct_file *file);
/* An .efkmodel. */
void ct_draft_first_frame(ct_draft *draft, const ct_file *file);

/* Adds a .rig.json to a draft of its model. */
void ct_draft_overlay(ct_draft *draft, const ct_source *source, const ct_rig_file *file);
/* For a .rig.json, once `rig` has been made from the draft. */
void ct_draft_check_cue_names(const ct_draft *draft, const ct_rig *rig);
/* Adds the meshes of a .ski. */
void ct_draft_skin(ct_draft *draft, const ct_source *source, const ct_skeleton_file *skeleton,
                   int number);

#endif
