using System;
using Cantrip.Interop;

namespace Cantrip {
    /// <summary>
    /// Moves and poses a crowd in one call into C. The result is that of Move and SetPose on each
    /// actor in turn.
    /// </summary>
    public sealed unsafe class PoseBatch {
        readonly World world;
        CtBatchedPose[] poses = new CtBatchedPose[16];
        int count;

        public PoseBatch(World world) {
            if (world == null) throw new ArgumentNullException(nameof(world));
            this.world = world;
        }

        /// <summary>
        /// Its pose is a run of the array that Apply is given. With no joints it only moves.
        /// </summary>
        public void Add(Actor actor, Vec3 position, Quat rotation, int firstJoint = 0,
                        int jointCount = 0) {
            if (actor.World != world) throw Refusal(actor);
            if (count == poses.Length) Array.Resize(ref poses, 2 * count);
            fixed(CtBatchedPose* pose = &poses[count++]) {
                pose->Actor.Id = actor.Id;
                pose->Position = position;
                pose->Rotation = rotation;
                pose->FirstJoint = firstJoint;
                pose->JointCount = jointCount;
            }
        }

        /// <summary>
        /// Hands over all that was added, and empties the batch. It throws at the first actor that
        /// is gone or pose that is refused, and those after it stay as they were.
        /// </summary>
        public void Apply(Affine[] joints = null) {
            int added = count, done;
            count = 0;
            using (World.Turn turn = world.Enter()) {
                fixed(CtBatchedPose* first = poses) {
                    fixed(Affine* all = joints) {
                        done = Api.ct_pose_batch_apply(turn.World, first, added, all,
                                                       joints?.Length ?? 0);
                    }
                }
            }
            if (done < added) throw new Actor(world, poses[done].Actor).PoseRefusal();
        }

        static Exception Refusal(Actor stranger) {
            if (stranger.World == null) return new StaleHandleException("actor");
            return new ArgumentException("the actor is another world's");
        }
    }
}
