"""cantrip show, on effects and skills."""

import json

import angelica_text
import pytest

# For each part of the independent reader's output: its name, and ours where that differs.
NAMES = {
    "effect": """aabb_min=bounds.min aabb_max=bounds.max default_alpha=alpha default_scale=scale
        face_to_viewer=face_camera fade_by_dist=fade_by_distance fade_end fade_start
        play_speed=speed use_aabb=cull version""",
    "element": """is_dummy name priority=min_quality repeat_count=repeats
        repeat_delay=repeat_delay_ms tex_col=sheet_columns tex_file=texture
        tex_interval=sheet_interval_ms tex_row=sheet_rows tile_mode=tiled z_enable=depth_test""",
    "key": "color direction=rotation position rad_2d=roll scale time_span=duration_ms",
    "noise": "amplitude buf_len=table_size octave_num=octaves persistence wave_len=wavelength",
    "particle": """facing=along_motion init_random_texture=random_cell is_start_on_grnd=on_ground
        is_use_par_uv=own_sheet no_scale=fixed_width,fixed_height org_pt=pivot_x,pivot_y
        particle_height=half_height particle_width=half_width quota scale_no_off=fixed_position
        stop_emit_when_fade=stop_on_fade three_d_particle=in_space acc=gravity
        acc_dir=gravity_direction angle color_min=color.0 color_max=color.1 drag_pow=tow_power
        emission_rate=rate is_bind=local is_drag=towed is_surface=surface
        is_use_hsv_interp=mix_hue par_acc=acceleration par_ini_dir=orientation rot_min=roll.0
        rot_max=roll.1 scale_min=scale.0 scale_max=scale.1 speed ttl=life_ms
        alpha_seg=steps_around beta_seg=steps_along area_size=size is_avg_gen=regular""",
    "container": """dummy_use_g_scale=outer_scale gfx_path=effect loop_flag=restart out_color=tint
        play_speed=speed""",
    "decal": """grnd_norm_only=tilt_only height=half_height width=half_width match_surface=project
        max_extent no_scale=fixed_width,fixed_height org_pt=pivot_x,pivot_y
        rot_from_view=face_camera surface_use_parent_dir=projection_turns yaw_effect=drape_turns
        z_offset=depth_offset""",
    "light": """ambient attenuation0=attenuation.0 attenuation1=attenuation.1
        attenuation2=attenuation.2 diffuse=stored_diffuse direction falloff light_type
        phi=outer_angle theta=inner_angle position=stored_position range specular""",
    "model": """alpha_cmp=alpha_test loops model_act_name=action model_path=path
        write_z=write_depth""",
    "trail": """bind=local enable_mat=host_samples enable_org_pos1=host_start
        enable_org_pos2=host_end org_pos1=edge_start org_pos2=edge_end seg_life=life_ms""",
    "sound": """paths force_2d=flat is_loop=loop min_dist=distance.0 max_dist=distance.1
        sound_ver=block_version volume_min=volume.0 volume_max=volume.1""",
    "ltn_bolt": """alpha_end=end_alpha alpha_start=start_alpha circles deviation
        interval=interval_ms max_branches=branches max_steps=strokes per_bolts=rays
        step_min=stroke.0 step_max=stroke.1 stroke_amp=amplitude width_end=end_half_width
        width_start=start_half_width""",
    "grid_decal_3d": """aff_by_scl=scaled animation_keys=keys grid_size=editor_spacing
        h_number=rows w_number=columns offset_height=drape_height rot_from_view=face_camera
        z_offset=depth_offset vertices""",
    "vertex": "pos=position color",
    "lightning": """alpha_end=end_alpha alpha_mid=middle_alpha alpha_start=start_alpha amplitude
        end_pos=end filter_type=envelope fix_wave_length=fixed_wavelength interval=interval_ms
        light_num=strands normal num_waves=half_waves pos1_enable=host_start pos2_enable=host_end
        segs=segments start_pos=start use_normal wave_len=wavelength wave_moving=wave
        wave_moving_speed=wave_speed width_end=end_half_width width_mid=middle_half_width
        width_start=start_half_width noise_ctrl=noise dest_values=amplitude_curve.values
        start_time=amplitude_curve.start_ms trans_times=amplitude_curve.spans_ms is_append=grow
        is_tail_disappear=drop_tail is_tail_fadeout=fade_tail render_side=side
        verts_life=point_life_ms""",
    "ring": """height no_hei_scale=fixed_height no_rad_scale=fixed_radius org_at_center=centered
        pitch=lean radius sects=sectors""",
    "controller": """start_time=start_ms end_time=end_ms max_scale=scale_max min_scale=scale_min
        scale_delta=scale_rate acc=acceleration dir=direction vel=speed center pos=center axis
        alpha_only color_origin=color dest_colors=color_steps.color color_delta=color_rate
        trans_times_ms=steps.span_ms dest_scales=scale_steps.scale scale_origin=scale
        base_color=color noise calc_dir=face_along vertices=points""",
}
NAMES["lightning_ex"] = NAMES["lightning"]
NUMBERS = {"endless": -1, "point": 1, "none": 1, "both": 0}
NESTED = {"emitter", "shape", "fields", "amplitude_trans", "param_info", "body"}
NOT_VALUES = {"kind", "shape", "dest_num"}


def flatten(theirs):
    for key, value in theirs.items():
        if key in NESTED and isinstance(value, dict):
            yield from flatten(value)
        elif value is not None and key not in NOT_VALUES:
            yield key, value


def look_up(ours, path):
    if "," in path:
        return [ours[name] for name in path.split(",")]
    name, _, rest = path.partition(".")
    value = ours.get("color_steps", ours.get("scale_steps")) if name == "steps" else ours[name]
    if rest.isdigit():
        return value[int(rest)] if isinstance(value, list) else value
    if isinstance(value, list) and rest:
        return [item[rest] for item in value]
    return value[rest] if rest else value


def assert_same(theirs, ours, key):
    if isinstance(theirs, dict):
        compare("vertex" if key == "vertices" else "noise", theirs, ours)
    elif isinstance(theirs, list):
        for a, b in zip(theirs, ours, strict=True):
            assert_same(a, b, key)
    elif isinstance(theirs, str):
        assert theirs == ours, key
    elif isinstance(ours, str):
        assert theirs == (int((ours + "ff")[7:9] + ours[1:7], 16) if ours[0] == "#"
                          else NUMBERS[ours]), key
    else:
        seconds = key in ("ttl", "start_time", "end_time") and isinstance(theirs, float)
        assert theirs * (1000 if seconds else 1) == pytest.approx(float(ours), rel=1e-7), key


def compare(part, theirs, ours, apart=()):
    names = dict((pair.split("=") * 2)[:2] for pair in NAMES[part].split())
    for key, value in flatten({k: v for k, v in theirs.items() if k not in apart}):
        assert_same(value, look_up(ours, names[key]), key)


def compare_element(theirs, ours):
    compare("element", theirs, ours,
            apart=("body", "affectors", "key_point_set", "type_id", "src_blend", "dest_blend"))
    assert (theirs["src_blend"], theirs["dest_blend"]) == {
        "additive": (5, 2), "normal": (5, 6)}[ours["blend"]]
    if theirs["body"]["kind"] == "unknown":  # that reader gave up on it
        return
    compare(theirs["body"]["kind"], theirs["body"], ours)
    controllers = list(zip(theirs["affectors"], ours.get("affectors", []), strict=True))
    assert theirs["key_point_set"]["start_time"] == ours["start_ms"]
    for a, b in zip(theirs["key_point_set"]["keypoints"], ours["key_points"], strict=True):
        compare("key", a, b, apart=("controllers", "interpolate_mode"))
        assert (a["interpolate_mode"], b["mode"]) == (0, "controlled")
        controllers += zip(a["controllers"], b["controllers"], strict=True)
    for a, b in controllers:
        compare("controller", a, b)


def test_shipped_effects_read_as_an_independent_reader_has_them(cantrip, corpus):
    paths = sorted(corpus.glob("parsed/*.gfx.json"))
    assert paths
    for path in paths:
        theirs = json.loads(path.read_text())
        result = cantrip("show", corpus / "game/gfx" / path.stem, "--json")
        ours = json.loads(result.stdout)
        assert (ours["kind"], result.stderr) == ("effect", "")
        if theirs["version"] < 53:  # no line; that reader gives 0, where the engine culls
            theirs["use_aabb"] = 1
        compare("effect", theirs, ours, apart=("elements",))
        for a, b in zip(theirs["elements"], ours["elements"], strict=True):
            compare_element(a, b)


def test_json_has_every_field_and_the_outline_only_what_is_set(cantrip, tmp_path):
    (tmp_path / "a.json").write_text(
        '{"elements": [{"type": "sound", "name": "say \\"hi\\"\\u001b", "path": "a.wav"}]}')
    shown = json.loads(cantrip("show", "a.json", "--json").stdout)
    sound = shown["elements"][0]
    assert (shown["kind"], shown["version"], shown["speed"]) == ("effect", 1, 1)
    assert (sound["type"], sound["name"], sound["volume"]) == ("sound", 'say "hi"\x1b', 100)
    assert cantrip("show", "a.json").stdout.splitlines() == [
        "kind: effect", "version: 1", "elements:", "  - type: sound", '    name: say "hi"\\u001b',
        "    paths: [a.wav]"]


def test_the_content_decides_the_kind(cantrip, tmp_path):
    (tmp_path / "skill.gfx").write_bytes(angelica_text.sgc(4, 4))
    (tmp_path / "effect.sgc").write_bytes(angelica_text.gfx(58, types=[170]))
    skill = json.loads(cantrip("show", "skill.gfx", "--json").stdout)
    effect = json.loads(cantrip("show", "effect.sgc", "--json").stdout)
    assert (skill["kind"], skill["version"], skill["motion"]["type"]) == ("skill", 4, "helix")
    assert (effect["kind"], effect["version"], effect["elements"][0]["type"]) == (
        "effect", 58, "sound")


@pytest.mark.parametrize("name, content, message", [
    ("a.gfx", b"", "a.gfx:1: the file is empty"),
    ("a.gfx", b"MOXB\x21\0\0\0", "a.gfx:1: the binary (MOXB) form"),
    ("a.sgc", bytes(range(256)), "a.sgc:1: expected the key \"Path:\", found binary data"),
    ("a.ske", b"MOXB\1\0\0\0", ".ske"),
    ("a.mox", b"MOXTA3DFRAME", ".mox"),
    ("a.txt", b"hello", "a.txt:1: this is no effect"),
    ("a.gfx", b"MOXTVersion: 9\nGFXELEMENTCOUNT: 2000000000\n", "a.gfx:2: \"GFXELEMENTCOUNT\""),
    ("a.gfx", b"MOXTVersion: 16\nDedaultScale: nan\n", "a.gfx:2: expected a finite number"),
    ("a.json", b"[" * 100000, "a.json:1: it is nested"),
])
def test_bad_input_names_file_line_and_cause(cantrip, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    result = cantrip("show", name, status=1)
    assert message in result.stderr and result.stdout == ""
