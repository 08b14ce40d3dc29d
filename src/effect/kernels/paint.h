/* Turns particles into quads. What depends only on age is worked out here, not stored. */
#ifndef CT_EFFECT_KERNELS_PAINT_H
#define CT_EFFECT_KERNELS_PAINT_H

#include "effect/color.h"
#include "effect/kernels/lanes.h"

enum { MOST_SKETCHES = 64 / LANES, QUAD = sizeof(ct_quad) };

/* What the first loops leave for the last. Short loops beat one long one, whose chain of
 * dependent steps is more than a processor can overlap. */
typedef struct sketch {
    lanes3 center;
    lanes w, h; /* half sizes */
    lanes color;
    lanes sine, cosine; /* of its roll */
    lanes u, v;         /* this and the rest: only with extras */
    lanes4 turn;        /* of its space */
    lanes scale;
    unsigned shown; /* a bit for each lane */
} sketch;

typedef struct quad_lanes {
    lanes3 center, right, down;
} quad_lanes;

/* The members are constants, so that each loop holds only what it needs. */
typedef struct style {
    ct_align align;
    bool extras, may_be_uneven;
} style;

/* The looks of the lanes' groups. */
typedef struct look_rows {
    const ct_look *usual;
    unsigned uneven;
    const unsigned char *rows[LANES];
} look_rows;

SMALL lanes4 read_look(const look_rows *looks, style how, size_t at) {
    if (how.may_be_uneven && looks->uneven >> at / CT_LOOK_ROW_BYTES & 1)
        return load_rows4(looks->rows, at);
    const float *four = (const float *)((const char *)looks->usual + at);
    return (lanes4){{splat(four[0]), splat(four[1]), splat(four[2])}, splat(four[3])};
}

SMALL const ct_paint_plan *plan_of(const ct_paint_job *job) {
    return job->element->plan;
}

SMALL lanes3 world_position(const ct_paint_job *job, style how, const look_rows *looks, subject s,
                            lanes life, sketch *d) {
    lanes3 position = get3(s, CT_POSITION);
    const lanes4 space = read_look(looks, how, offsetof(ct_look, origin));
    if (!how.extras) return add3(position, space.v);
    d->scale = space.w;
    if (job->element->is_local || how.align != CT_ALIGN_SCREEN)
        d->turn = read_look(looks, how, offsetof(ct_look, rotation));
    if (job->element->is_local) return add_scaled3(space.v, rotate3(d->turn, position), space.w);
    float power = job->element->tow_power;
    if (power != 0) {
        lanes left_behind = power == 1 ? life : power_of(life, power);
        lanes3 emitter = read_look(looks, how, offsetof(ct_look, emitter)).v;
        position = add_scaled3(position, sub3(emitter, get3(s, CT_BIRTH_ORIGIN)),
                               sub(splat(1), left_behind));
    }
    return add3(position, space.v);
}

/* Which billboards are within the camera's range of depth. An offset slides them towards the eye,
 * and shrinks them to match. */
SMALL mask take_depth(const ct_paint_job *job, style how, const look_rows *looks, sketch *d) {
    const ct_camera *camera = job->camera;
    lanes3 from_eye = sub3(d->center, splat3(camera->eye));
    lanes depth = dot3(from_eye, splat3(camera->forward)), near_plane = splat(camera->near_plane);
    if (how.extras && job->pixel_per_depth != 0) {
        lanes pixel = times(depth, job->pixel_per_depth);
        d->w = mul(d->w, pixel), d->h = mul(d->h, pixel);
    }
    if (how.extras && plan_of(job)->def->depth_offset != 0) {
        lanes offset = read_look(looks, how, offsetof(ct_look, emitter)).w;
        lanes slid =
            limit(sub(depth, offset), camera->near_plane * CT_NEAREST_SPRITE, camera->far_plane);
        lanes size = divide(slid, most(depth, near_plane));
        d->center = add_scaled3(splat3(camera->eye), from_eye, size);
        d->w = mul(d->w, size), d->h = mul(d->h, size);
    }
    return both(at_most(near_plane, depth), at_most(depth, splat(camera->far_plane)));
}

SMALL void shift_from_pivot(const ct_paint_job *job, lanes3 x, lanes3 y, quad_lanes *quad) {
    if (!plan_of(job)->off_center) return;
    quad->center = add_scaled3(quad->center, x, splat(plan_of(job)->shift_x));
    quad->center = add_scaled3(quad->center, y, splat(plan_of(job)->shift_y));
}

SMALL void face_screen(const ct_paint_job *job, style how, const sketch *d, quad_lanes *quad) {
    lanes sine = d->sine, cosine = d->cosine, w = d->w, h = d->h;
    lanes3 right = splat3(job->camera->right), up = splat3(job->camera->up);
    quad->right = add_scaled3(scale3(right, mul(cosine, w)), up, mul(sine, w));
    quad->down = sub3(scale3(right, mul(sine, h)), scale3(up, mul(cosine, h)));
    if (how.extras) shift_from_pivot(job, quad->right, quad->down, quad);
}

/* Sideways, the top of the picture points along x, and its left along y. */
SMALL void lay_along(const ct_paint_job *job, lanes3 x, lanes3 y, bool sideways, quad_lanes *quad) {
    shift_from_pivot(job, x, y, quad);
    quad->right = sideways ? scale3(y, splat(-1)) : x;
    quad->down = scale3(sideways ? x : y, splat(-1));
}

/* An axis in the world, given before and after the roll. Keyframes leave a rotation a little short
 * of unit length as they blend it, and it then turns and rolls only that share of the axis. */
SMALL lanes3 keyed_axis(subject s, const sketch *d, lanes3 axis, lanes3 rolled) {
    lanes4 q = get_rotation(s);
    lanes rest = sub(splat(1), add(dot3(q.v, q.v), mul(q.w, q.w)));
    return rotate3(d->turn, add_scaled3(rotate3(q, rolled), sub3(axis, rolled), rest));
}

SMALL void face_fixed(const ct_paint_job *job, subject s, const sketch *d, quad_lanes *quad) {
    lanes sine = d->sine, cosine = d->cosine, w = d->w, h = d->h;
    lanes3 x = {mul(cosine, w), mul(sine, w), splat(0)};
    lanes3 y = {mul(times(sine, -1), h), mul(cosine, h), splat(0)};
    if (job->element->keyframes) {
        x = keyed_axis(s, d, (lanes3){w, splat(0), splat(0)}, x);
        y = keyed_axis(s, d, (lanes3){splat(0), h, splat(0)}, y);
    } else {
        lanes4 q = combine(d->turn, get_rotation(s));
        x = rotate3(q, x), y = rotate3(q, y);
    }
    lay_along(job, x, y, plan_of(job)->def->sideways, quad);
}

SMALL lanes3 across_view(const ct_paint_job *job, lanes3 center, lanes3 along) {
    return unit3(cross3(sub3(center, splat3(job->camera->eye)), along));
}

SMALL void face_axis(const ct_paint_job *job, subject s, const sketch *d, quad_lanes *quad) {
    lanes3 along = rotate3(d->turn, rotate3(get_rotation(s), splat3(ct_vec3_of(0, 0, 1))));
    lay_along(job, scale3(across_view(job, quad->center, along), d->w), scale3(along, d->h), false,
              quad);
    quad->right = scale3(quad->right, splat(-1));
}

SMALL void face_motion(const ct_paint_job *job, subject s, const sketch *d, quad_lanes *quad) {
    lanes w = d->w;
    lanes3 move = get3(s, CT_LAST_MOVE);
    lanes length = length3(move);
    lanes3 back = scale3(move, times(per_length(length), -1));
    back = choose3(below(length, splat(SHORTEST_LENGTH)), get3(s, CT_HEADING), back);
    lanes3 x = unit3(job->element->is_local ? rotate3(d->turn, back) : back);
    float stretch_ms = plan_of(job)->def->stretch_ms;
    if (stretch_ms != 0 && has(s, CT_VELOCITY))
        w = add(w, times(mul(length3(get3(s, CT_VELOCITY)), d->scale), stretch_ms / 2000));
    lay_along(job, scale3(x, w), scale3(across_view(job, quad->center, x), d->h), true, quad);
}

SMALL lanes size_of(const ct_element *element, subject s, lanes age, lanes life) {
    lanes size = has(s, CT_SIZE) ? get(s, CT_SIZE) : splat(element->size.min);
    if (has(s, CT_SIZE_NOISE)) size = add(size, get(s, CT_SIZE_NOISE));
    return mul(size, ramp_number(&element->size.curve, age, life));
}

SMALL void color_of(const ct_element *element, subject s, lanes age, lanes life, lanes4 tint,
                    lanes rgba[4]) {
    lanes k[4];
    ramp_color(&element->color.gradient, age, life, k);
    lanes r = tint.v.x, g = tint.v.y, b = tint.v.z, a = tint.w;
    if (has(s, CT_COLOR)) {
        r = mul(r, get_level(s, 0)), g = mul(g, get_level(s, 1));
        b = mul(b, get_level(s, 2)), a = mul(a, get_level(s, 3));
    }
    r = mul(r, k[0]), g = mul(g, k[1]), b = mul(b, k[2]), a = mul(a, k[3]);
    /* Only alpha has a factor that can be outside 0 to 1 by more than truncation forgives. */
    rgba[0] = r, rgba[1] = g, rgba[2] = b, rgba[3] = limit(a, 0, 255);
}

/* Adds the corner of the particle's own frame. */
SMALL void move_to_frame(const ct_flipbook_def *book, subject s, sketch *d) {
    lanes frame = get(s, CT_FRAME), columns = splat((float)book->columns);
    lanes row = whole(divide(plus(frame, 0.5f), columns));
    d->u = divide(sub(frame, mul(row, columns)), columns);
    d->v = divide(row, splat((float)book->rows));
}

/* The bytes that those shown of four lanes take, up to and with each. */
#define SHOWN_BYTES(bits) (QUAD * ((bits) % 2 + (bits) / 2 % 2 + (bits) / 4 % 2 + (bits) / 8))
#define PATTERN(bits)                                                                              \
    { SHOWN_BYTES((bits) % 2), SHOWN_BYTES((bits) % 4), SHOWN_BYTES((bits) % 8), SHOWN_BYTES(bits) }
#define FOUR_PATTERNS(n) PATTERN(n), PATTERN((n) + 1), PATTERN((n) + 2), PATTERN((n) + 3)

/* Points the lanes that show at the places from `next` on, and returns the place after them. One
 * that does not show is overwritten by the next. */
SMALL ct_quad *find_places(unsigned shown, ct_quad *next, unsigned char *rows[]) {
    enum { AT_ONCE = LANES < 4 ? LANES : 4 };
    static const uint8_t BYTES_UP_TO[16][4] = {FOUR_PATTERNS(0), FOUR_PATTERNS(4), FOUR_PATTERNS(8),
                                               FOUR_PATTERNS(12)};
    unsigned char *row = (unsigned char *)next;
#pragma GCC unroll 2
    for (int first = 0; first < LANES; first += 4) {
        const uint8_t *bytes = BYTES_UP_TO[shown >> first & 15];
#pragma GCC unroll 4
        for (int i = 0; i < AT_ONCE; i++) rows[first + i] = i > 0 ? row + bytes[i - 1] : row;
        row += bytes[3];
    }
    return (ct_quad *)row;
}

/* The same where each group has places of its own. Those that do not show go to the first quad. */
SMALL void find_places_by_group(const ct_paint_job *job, subject s, unsigned shown, ct_quad *quads,
                                unsigned char *rows[]) {
    const float *groups = (const float *)place_of(s, CT_GROUP, 0);
    for (int i = 0; i < LANES; i++)
        rows[i] =
            (unsigned char *)(quads + (shown >> i & 1 ? job->next_quads[(int)groups[i]]++ : 0));
}

SMALL void write_quads(const ct_paint_job *job, style how, const sketch *d, const quad_lanes *quad,
                       unsigned char *const rows[]) {
    const ct_paint_plan *plan = plan_of(job);
    lanes3 center = quad->center, right = quad->right, down = quad->down;
    lanes uv[4] = {splat(plan->uv[0]), splat(plan->uv[1]), splat(plan->uv[2]), splat(plan->uv[3])};
    if (how.extras) {
        if (plan->swap_axes) right = quad->down, down = quad->right;
        lanes first = plan->swap_axes ? d->v : d->u, second = plan->swap_axes ? d->u : d->v;
        uv[0] = add(uv[0], first), uv[1] = add(uv[1], second);
        uv[2] = add(uv[2], first), uv[3] = add(uv[3], second);
    }
    store_long_rows(
        rows, 0,
        (const lanes[8]){center.x, center.y, center.z, right.x, right.y, right.z, down.x, down.y});
    store_long_rows(rows, offsetof(ct_quad, down),
                    (const lanes[8]){down.x, down.y, down.z, uv[0], uv[1], uv[2], uv[3], d->color});
}

SMALL void sketch_member(const ct_paint_job *job, style how, subject s, sketch *d) {
    const ct_element *element = job->element;
    const ct_rectangle_def *rectangle = &plan_of(job)->def->rectangle;
    look_rows looks = {job->looks, .uneven = job->uneven};
    if (how.may_be_uneven && looks.uneven)
        find_rows(job->looks + 1, sizeof(ct_look), get(s, CT_GROUP), looks.rows);
    lanes age = get(s, CT_AGE), rgba[4];
    lanes life = has(s, CT_LIFE) ? divide(age, most(get(s, CT_LIFE), splat(FLT_MIN)))
                                 : times(age, element->per_life);
    color_of(element, s, age, life, read_look(&looks, how, offsetof(ct_look, tint)), rgba);
    mask shown = both(is_taken(s), at_most(splat(CT_FAINTEST_ALPHA), rgba[3]));
    if (how.extras && (d->shown = lanes_set(shown)) == 0) return;
    d->color = pack_color(rgba);
    const lanes4 sizes = read_look(&looks, how, offsetof(ct_look, size));
    lanes size = mul(size_of(element, s, age, life), sizes.v.x);
    d->w = times(how.extras && rectangle->fixed_width ? sizes.v.y : size, rectangle->width / 2);
    d->h = times(how.extras && rectangle->fixed_height ? sizes.v.y : size, rectangle->height / 2);
    d->center = world_position(job, how, &looks, s, life, d);
    if (how.extras) {
        d->u = sizes.v.z, d->v = sizes.w;
        if (has(s, CT_FRAME)) move_to_frame(&element->def->material.flipbook, s, d);
        if (has(s, CT_SHOWN)) shown = both(shown, below(splat(0), get(s, CT_SHOWN)));
    }
    if (how.align == CT_ALIGN_SCREEN && !(how.extras && job->camera->on_screen))
        shown = both(shown, take_depth(job, how, &looks, d));
    d->shown = lanes_set(shown);
}

SMALL void sketch_roll(const ct_paint_job *job, subject s, sketch *d) {
    if (!has(s, CT_ROLL) && !has(s, CT_ROLL_SPEED)) {
        d->sine = splat(plan_of(job)->roll_sine), d->cosine = splat(plan_of(job)->roll_cosine);
        return;
    }
    lanes roll = has(s, CT_ROLL) ? get(s, CT_ROLL) : splat(job->element->roll.min);
    if (has(s, CT_ROLL_SPEED) && !ct_element_sums_roll(job->element))
        roll = add(roll, mul(get(s, CT_ROLL_SPEED), get(s, CT_AGE)));
    sine_cosine(roll, &d->sine, &d->cosine);
}

SMALL ct_quad *paint_member(const ct_paint_job *job, style how, subject s, const sketch *d,
                            const ct_quad *quads, ct_quad *next) {
    quad_lanes quad = {.center = d->center};
    if (how.align == CT_ALIGN_SCREEN) face_screen(job, how, d, &quad);
    if (how.align == CT_ALIGN_FIXED) face_fixed(job, s, d, &quad);
    if (how.align == CT_ALIGN_VELOCITY) face_motion(job, s, d, &quad);
    if (how.align == CT_ALIGN_AXIS) face_axis(job, s, d, &quad);
    unsigned char *rows[LANES];
    if (how.may_be_uneven && job->next_quads) {
        find_places_by_group(job, s, d->shown, next, rows);
    } else {
        next = find_places(d->shown, next, rows);
    }
    write_quads(job, how, d, &quad, rows);
    for (int i = 0; how.extras && job->sources && i < LANES; i++) {
        if (d->shown >> i & 1)
            job->sources[(const ct_quad *)rows[i] - quads] =
                (unsigned char *)place_of(s, CT_AGE, 0) + i * sizeof(float);
    }
    return next;
}

SMALL int paint_all(const ct_paint_job *job, style how, unsigned char *blocks, int block_count,
                    ct_quad *quads) {
    const ct_layout layout = block_layout(&job->element->layout);
    const int members = block_count * (CT_BLOCK / LANES);
    sketch sketches[MOST_SKETCHES];
    ct_quad *next = quads;
    for (int first = 0; first < members; first += MOST_SKETCHES) {
        const int count = members - first < MOST_SKETCHES ? members - first : MOST_SKETCHES;
        for (int i = 0; i < count; i++)
            sketch_member(job, how, member_of(blocks, &layout, first + i), &sketches[i]);
        for (int i = 0; how.align <= CT_ALIGN_FIXED && i < count; i++) {
            if (how.extras && sketches[i].shown == 0) continue;
            sketch_roll(job, member_of(blocks, &layout, first + i), &sketches[i]);
        }
        for (int i = 0; i < count; i++) {
            if (how.extras && sketches[i].shown == 0) continue;
            next = paint_member(job, how, member_of(blocks, &layout, first + i), &sketches[i],
                                quads, next);
        }
    }
    return (int)(next - quads);
}

#define PAINT_LOOP(name, ...)                                                                      \
    LOOP int name(const ct_paint_job *restrict job, unsigned char *restrict blocks,                \
                  int block_count, ct_quad *restrict quads) {                                      \
        return paint_all(job, (style){__VA_ARGS__}, blocks, block_count, quads);                   \
    }

PAINT_LOOP(even_plain_paint, CT_ALIGN_SCREEN, false, false)
PAINT_LOOP(plain_paint, CT_ALIGN_SCREEN, false, true)
PAINT_LOOP(screen_paint, CT_ALIGN_SCREEN, true, true)
PAINT_LOOP(fixed_paint, CT_ALIGN_FIXED, true, true)
PAINT_LOOP(velocity_paint, CT_ALIGN_VELOCITY, true, true)
PAINT_LOOP(axis_paint, CT_ALIGN_AXIS, true, true)

KERNEL int paint_blocks(const ct_paint_job *job, unsigned char *blocks, int block_count,
                        ct_quad *quads) {
    static int (*const BY_ALIGN[])(const ct_paint_job *, unsigned char *, int, ct_quad *) = {
        screen_paint, fixed_paint, velocity_paint, axis_paint};
    if (plan_of(job)->has_extras || job->camera->on_screen)
        return BY_ALIGN[plan_of(job)->def->align](job, blocks, block_count, quads);
    return (!job->uneven && !job->next_quads ? even_plain_paint : plain_paint)(job, blocks,
                                                                               block_count, quads);
}

#endif
