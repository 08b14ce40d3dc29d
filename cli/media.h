/* Textures and sounds, as far as the back ends of this build read them. */
#ifndef CT_CLI_MEDIA_H
#define CT_CLI_MEDIA_H

#include "cli/cli.h"

bool cli_is_media(ct_asset_kind kind);
/* Decodes the file. A build without the back end cannot tell, and passes it. */
ct_result cli_check_media(ct_asset_kind kind, const ct_file *file, ct_error *error);
bool cli_texture_as_png(const ct_file *file, ct_buffer *out, ct_error *error);

#endif
