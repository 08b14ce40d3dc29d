export { Actor, type ActorOptions, type PlayOptions } from './actor.js';
export { type AssetInfo, type AssetKind, Assets, type AssetsOptions, type Content } from './assets.js';
export { Attack, type CastOptions, type Target } from './attack.js';
export { AudioPlayer } from './audio.js';
export type { Blend, BlendFactor } from './blend.js';
export { Cantrip } from './cantrip.js';
export { type Definition, Effect, Rig, Skill } from './definitions.js';
export type { View, WorldOptions } from './descriptors.js';
export {
  type Batch, type DrawList, type Light, type ListedMaterial, type Material, MESH_INSTANCE_LAYOUT, QUAD_LAYOUT,
  STATIC_VERTEX_LAYOUT, type StaticMesh, VERTEX_LAYOUT,
} from './draw-list.js';
export { CantripError, type ErrorCode, PartialRecordingError } from './error.js';
export type { WorldEvent } from './events.js';
export { type GizmoKind, type GizmoLabel, type GizmoLine, Gizmos } from './gizmos.js';
export type { Ground, WallHit, Walls } from './host.js';
export { Instance, type InstanceOptions } from './instance.js';
export type { Mesh, MeshDraw } from './meshes.js';
export { Replay, type ReplayOptions } from './replay.js';
export { type HitboxDef, type JointDef, type PlaceDef, type RigDef, TRANSFORM_FLOATS } from './rig-def.js';
export { MATERIAL_SHADER } from './shader.js';
export { FEATURES, type SampledMap, type ShaderSetup } from './shader-setup.js';
export { Snapshot } from './snapshot.js';
export type { Listener, SoundCommand } from './sounds.js';
export type { Span } from './span.js';
export { fetchStarter } from './starter.js';
export type { Box, Color, FrameList, Image, Quat, Vec3 } from './values.js';
export { type Stats, World } from './world.js';
