/* Stands in for x86_64/ on other processors and systems, and in a build without Zydis. */
#include "base/error.h"
#include "mixin/site.h"

static ct_result refuse(ct_error *error) {
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "unsupported: mixins need x86-64 Linux or Windows, and a build with Zydis");
}

bool ct_mixins_supported(void) {
    return false;
}

ct_result ct_target_find(const ct_binding *binding, ct_target *target, ct_error *error) {
    (void)binding, (void)target;
    return refuse(error);
}

ct_result ct_footprint_survey(ct_target target, const ct_mixin_def *def, ct_footprint *footprint,
                              ct_error *error) {
    (void)target, (void)def, (void)footprint;
    return refuse(error);
}

ct_site *ct_site_prepare(const ct_footprint *footprint, const ct_mixin_def *def, ct_error *error) {
    (void)footprint, (void)def;
    refuse(error);
    return NULL;
}

ct_function ct_site_original(const ct_site *site) {
    (void)site;
    return NULL;
}

ct_result ct_site_engage(ct_site *site, ct_function first, ct_error *error) {
    (void)site, (void)first;
    return refuse(error);
}

ct_result ct_site_release(ct_site *site, ct_error *error) {
    (void)site;
    return refuse(error);
}
