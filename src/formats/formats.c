/* The table of formats. Content is offered to each in this order. */
#include "formats/format.h"

#define EACH_FORMAT(ROW)                                                                           \
    ROW(ct_bon_format)                                                                             \
    ROW(ct_stck_format)                                                                            \
    ROW(ct_smd_format)                                                                             \
    ROW(ct_ski_format)                                                                             \
    ROW(ct_ecm_format)                                                                             \
    ROW(ct_att_format)                                                                             \
    ROW(ct_sgc_format)                                                                             \
    ROW(ct_skill_json_format)                                                                      \
    ROW(ct_bank_format)                                                                            \
    ROW(ct_gfx_format)                                                                             \
    ROW(ct_efkefc_format)                                                                          \
    ROW(ct_efk_format)                                                                             \
    ROW(ct_effect_json_format)                                                                     \
    ROW(ct_effect_json_2_format)                                                                   \
    ROW(ct_rig_json_format)                                                                        \
    ROW(ct_scene_json_format)

#define DECLARE(format) extern const ct_format format;
#define POINT_TO(format) &(format),

EACH_FORMAT(DECLARE)

const ct_format *const ct_formats[] = {EACH_FORMAT(POINT_TO) NULL};
