/* Paths as text. Nothing here touches the disk. */
#ifndef CT_ASSETS_PATH_H
#define CT_ASSETS_PATH_H

#include "assets/disk.h"

/* Writes `folder`/`name`, or `name` alone for an empty folder. False if it does not fit. */
bool ct_path_join(char out[CT_PATH_SIZE], const char *folder, const char *name);

/* The same with single forward slashes, and with no `.` or `..`; `folder` may be NULL. False if it
 * does not fit, or climbs above where it starts. */
bool ct_path_clean(char out[CT_PATH_SIZE], const char *folder, const char *path);

/* Cuts the last name off a path, and leaves "/" or "" if there is nothing before it. */
void ct_path_cut_name(char *path);
const char *ct_path_name(const char *path);

/* What follows `folder` and its slash in `path`; NULL if `path` is not in it. */
const char *ct_path_within(const char *path, const char *folder);

/* In any letter case. */
bool ct_path_ends_with(const char *path, const char *suffix);

#endif
