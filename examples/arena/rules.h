/* The arena's game, with no window in it: a mage, and foes who dodge what they see coming. */
#ifndef ARENA_RULES_H
#define ARENA_RULES_H

#include <cantrip/cantrip.h>

enum { FOES = 4, SKILLS = 9, WALLS = 6 };

extern const char *const SKILL_NAMES[SKILLS];
extern const ct_box WALL_BOXES[WALLS];

typedef struct input {
    ct_vec3 walk;   /* up to length 1 */
    ct_vec3 cursor; /* on the ground */
    int skill;
    bool fires; /* the button is down */
} input;

typedef struct fighter {
    ct_actor actor;
    ct_vec3 at, dodge;
    float health;
    double dodged_ms, died_ms;
} fighter;

typedef struct arena {
    ct_world *world;
    ct_level level;
    const ct_skill *skills[SKILLS];
    fighter mage, foes[FOES];
    ct_attack attack;
    bool was_firing;
    float damage;
    int kills, dodges;
} arena;

/* Close it either way. */
bool arena_open(arena *a, ct_assets *assets, ct_error *error);
void arena_close(arena *a);
void arena_step(arena *a, const input *in, double step_ms);
/* Where the chosen skill would go, as ct_cast_predict_path gives it. */
int arena_aim_line(const arena *a, const input *in, ct_vec3 *points, int capacity);

#endif
