/* The point that split_shot offers to other addons. */
#ifndef SPLIT_SHOT_H
#define SPLIT_SHOT_H

#include <cantrip/points.h>

#define SPLIT_SHOT_MOST 8

/* A shot is about to split. Replaced, it does not. */
typedef struct split_shot_split {
    uint32_t size, payload_version;
    const ct_shot_launch_payload *launch;
    int extra; /* in: how many more shots, up to SPLIT_SHOT_MOST */
} split_shot_split;

#define SPLIT_SHOT_SPLIT                                                                           \
    { "split_shot.split", sizeof(split_shot_split), 1 }

#endif
