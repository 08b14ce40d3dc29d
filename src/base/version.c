#include "cantrip/base.h"

#define TEXT_OF(number) #number
#define DOTTED(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *ct_version(void) {
    return DOTTED(CT_VERSION_MAJOR, CT_VERSION_MINOR, CT_VERSION_PATCH);
}
