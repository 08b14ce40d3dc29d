// The library, and the parts of the command that the viewer builds on.
#ifndef CT_CLI_VIEW_C_API_HPP
#define CT_CLI_VIEW_C_API_HPP

#include "cantrip/angelica.h"
#include "cantrip/cantrip.h"
#include "cantrip/editor.h"
#include "cantrip/openal.h"
#include "cantrip/preview.h"

#include <cstdio>

extern "C" {
#include "cli/files.h"
#include "cli/output.h"
#include "cli/play/painter.h"
#include "cli/play/soundtrack.h"
#include "cli/play/system.h"
#include "cli/system.h"
#include "cli/view/view.h"
}

#endif
