#include "rig/rig.h"

#include <string.h>

static int first_named(const ct_rig *rig, ct_name name, int first, int end) {
    for (int place = first; name && place < end; place++) {
        if (rig->names[place] == name) return place;
    }
    return CT_NO_PLACE;
}

static bool is_broken(const ct_rig *rig, int place) {
    int fixture = place - rig->def.joint_count;
    return fixture >= 0 && rig->fixtures[fixture].joint == CT_BROKEN_PLACE;
}

static int lookup_hook(const ct_rig *rig, ct_name name) {
    return first_named(rig, name, rig->def.joint_count, ct_rig_first_socket(rig));
}

int ct_rig_lookup_bone(const ct_rig *rig, ct_name name, bool sockets) {
    int place = first_named(rig, name, 0, rig->def.joint_count);
    if (place >= 0 || !sockets) return place;
    place = first_named(rig, name, ct_rig_first_socket(rig), rig->place_count);
    return is_broken(rig, place) ? CT_BROKEN_PLACE : place;
}

int ct_rig_lookup_any(const ct_rig *rig, ct_name name, bool sockets) {
    int place = lookup_hook(rig, name);
    return place >= 0 ? place : ct_rig_lookup_bone(rig, name, sockets);
}

int ct_rig_lookup(const ct_rig *rig, ct_name name, bool sockets) {
    return rig->def.hooks_only ? lookup_hook(rig, name) : ct_rig_lookup_any(rig, name, sockets);
}

ct_place ct_rig_place(const ct_rig *rig, int number) {
    if (number < 0) return (ct_place){CT_PLACE_NONE, 0};
    if (number < rig->def.joint_count) return (ct_place){CT_PLACE_JOINT, number};
    if (number < ct_rig_first_socket(rig)) {
        return (ct_place){CT_PLACE_HOOK, number - rig->def.joint_count};
    }
    return (ct_place){CT_PLACE_SOCKET, number - ct_rig_first_socket(rig)};
}

int ct_rig_place_number(const ct_rig *rig, ct_place place) {
    const int firsts[] = {0, 0, rig->def.joint_count, ct_rig_first_socket(rig), rig->place_count};
    if (place.kind < CT_PLACE_JOINT || place.kind > CT_PLACE_SOCKET) return CT_NO_PLACE;
    int first = firsts[place.kind];
    if (place.index < 0 || place.index >= firsts[place.kind + 1] - first) return CT_NO_PLACE;
    return is_broken(rig, first + place.index) ? CT_NO_PLACE : first + place.index;
}

const char *ct_rig_place_name(const ct_rig *rig, int number) {
    ct_place place = ct_rig_place(rig, number);
    switch (place.kind) {
    case CT_PLACE_JOINT:
        return rig->def.joints[place.index].name;
    case CT_PLACE_HOOK:
        return rig->def.hooks[place.index].name;
    case CT_PLACE_SOCKET:
        return rig->def.sockets[place.index].name;
    default:
        return "";
    }
}

const char *ct_rig_title(const ct_rig *rig) {
    return *rig->def.name ? rig->def.name : "the rig";
}

ct_place ct_rig_find(const ct_rig *rig, const char *name) {
    return ct_rig_place(rig, rig ? ct_rig_lookup(rig, ct_name_of(name), true) : CT_NO_PLACE);
}

int ct_rig_find_joint(const ct_rig *rig, const char *name) {
    return rig ? ct_rig_lookup_bone(rig, ct_name_of(name), false) : -1;
}

int ct_rig_find_clip(const ct_rig *rig, const char *name) {
    for (int i = 0; rig && name && i < rig->def.clip_count; i++) {
        if (ct_names_equal(rig->def.clips[i].name, name)) return i;
    }
    return -1;
}

int ct_rig_find_action(const ct_rig *rig, const char *name) {
    for (int i = rig && name ? rig->def.action_count - 1 : -1; i >= 0; i--) {
        if (strcmp(rig->def.actions[i].name, name) == 0) return i;
    }
    return -1;
}
