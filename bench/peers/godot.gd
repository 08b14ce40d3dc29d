# The fountain or the swarm in Godot's CPUParticles. Prints one JSON object for
# scripts/bench_peers.py.
#
#     godot3-server --fixed-fps 60 -s godot.gd EMITTERS PARTICLES_EACH LIFE_FRAMES TIMED_FRAMES
#
# The defaults are the cheapest settings: local coordinates and no sorting. Each node steps its
# particles and fills its instance buffer in the tree's internal process, which comes between the
# idle_frame signal and the first _process.
extends SceneTree

var emitters = []
var life_frames
var frames_left
var timed_frames
var began_us
var frame_us = INF


class Stopwatch extends Node:
	func _process(_delta):
		get_tree().stop_frame()


func _initialize():
	var arguments = Array(OS.get_cmdline_args())
	timed_frames = int(arguments.pop_back())
	life_frames = int(arguments.pop_back())
	var each = int(arguments.pop_back())
	frames_left = life_frames + timed_frames

	var mesh = QuadMesh.new()
	var sizes = Curve.new()
	sizes.max_value = 2
	sizes.add_point(Vector2(0, 1))
	sizes.add_point(Vector2(1, 2))
	var colors = Gradient.new()
	colors.colors = PoolColorArray([Color8(255, 255, 255), Color8(255, 64, 0, 32)])
	for index in int(arguments.pop_back()):
		var emitter = CPUParticles.new()
		emitter.translation = Vector3(index % 70, 0, index / 70)
		emitter.mesh = mesh
		emitter.amount = each
		emitter.lifetime = life_frames / 60.0
		emitter.direction = Vector3.UP
		emitter.spread = rad2deg(0.4)
		emitter.initial_velocity = 8
		emitter.gravity = Vector3(0, -9.8, 0)
		emitter.damping = 0.5
		emitter.angular_velocity = rad2deg(3)
		emitter.scale_amount_curve = sizes
		emitter.color_ramp = colors
		root.add_child(emitter)
		emitters.append(emitter)
	root.add_child(Stopwatch.new())
	connect("idle_frame", self, "start_frame")


func start_frame():
	began_us = OS.get_ticks_usec()


func stop_frame():
	frames_left -= 1
	if frames_left < timed_frames:
		frame_us = min(frame_us, OS.get_ticks_usec() - began_us)
	if frames_left == 0:
		report()
		quit()


# Single particles cannot be read, so this reads the nodes back. One that emits keeps `amount` alive.
func report():
	var particles = 0
	for emitter in emitters:
		if emitter.emitting and emitter.is_processing_internal():
			particles += emitter.amount
	var first = emitters[0]
	var used = {
		"gravity": first.gravity.y < 0,
		"drag": first.damping > 0,
		"spin": first.angular_velocity > 0,
		"colour": first.color_ramp != null,
		"size": first.scale_amount_curve != null,
	}
	var features = PoolStringArray()
	for feature in used:
		if used[feature]:
			features.append(feature)
	print(to_json({
		"version": "{major}.{minor}.{patch}".format(Engine.get_version_info()),
		"particles": particles,
		"life_ms": first.lifetime * 1000,
		"features": features.join(" "),
		"frame_ms": frame_us / 1000.0,
	}))
