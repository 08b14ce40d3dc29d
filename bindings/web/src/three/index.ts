export { FIRST_RENDER_ORDER, type MaterialLight } from './batches.js';
export { SkinnedActor, type SkinnedActorOptions } from './skinned-actor.js';
export { WorldView, type WorldViewOptions } from './world-view.js';
