using System;
using Cantrip.Interop;

namespace Cantrip {
    // The calls that make what lives in a world: actors, attacks and instances.
    public sealed unsafe partial class World {
        CtTarget[] targets = new CtTarget[0];

        /// <summary>
        /// `position` is that of the feet. The default bounds are the rig's, or else a point. An
        /// actor with a `gameId` has the same handle each time that it is made.
        /// </summary>
        public Actor CreateActor(Rig rig = null, Vec3 position = default(Vec3),
                                 Quat rotation = default(Quat), float scale = 1,
                                 Box bounds = default(Box), ulong gameId = 0, int team = 0) {
            using (Turn turn = Enter()) {
                using (var loan = new Definition.Loan(rig)) {
                    var def = new CtActorDef { Rig = (CtRig*)loan.Pointer,
                                               Position = position,
                                               Rotation = rotation,
                                               Scale = scale,
                                               Bounds = bounds,
                                               GameId = gameId,
                                               Team = team };
                    var error = new CtError();
                    CtActor actor = Api.ct_actor_try_create(turn.World, &def, &error);
                    if (actor.Id == 0) throw new CantripException(&error);
                    return new Actor(this, actor);
                }
            }
        }

        public Attack Cast(Skill skill, Actor caster, Actor target) {
            return Cast(new CastOptions { Skill = skill, Caster = caster, Target = target });
        }

        public Attack Cast(CastOptions cast) {
            using (Turn turn = Enter()) {
                using (var loan = new Definition.Loan(cast.Skill)) {
                    Vec3* places = stackalloc Vec3[3];
                    fixed(CtTarget* first = TargetsOf(cast, turn)) {
                        CtCastDef def = Describe(cast, turn, loan, places, first);
                        var error = new CtError();
                        CtAttack attack = Api.ct_try_cast(turn.World, &def, &error);
                        if (attack.Id == 0) throw new CantripException(&error);
                        return new Attack(this, attack);
                    }
                }
            }
        }

        /// <summary>
        /// For an aim line: the path that the cast's first free shot would take if everyone stood
        /// still. Fills as much of `points` as it needs, and returns how many points there are.
        /// </summary>
        public int PredictPath(CastOptions cast, Vec3[] points, double stepMs = 1000.0 / 60) {
            if (points == null) throw new ArgumentNullException(nameof(points));
            using (Turn turn = Enter()) {
                using (var loan = new Definition.Loan(cast.Skill)) {
                    Vec3* places = stackalloc Vec3[3];
                    fixed(CtTarget* first = TargetsOf(cast, turn)) fixed(Vec3* path = points) {
                        CtCastDef def = Describe(cast, turn, loan, places, first);
                        var error = new CtError();
                        int count = Api.ct_cast_predict_path(turn.World, &def, stepMs, path,
                                                             points.Length, &error);
                        ThrowCallbackFault();
                        if (count < 0) throw new CantripException(&error);
                        return count;
                    }
                }
            }
        }

        /// <summary>Plays an effect at a place. It ends by itself unless it is endless.</summary>
        public Instance Start(Effect effect, Vec3 position, Quat rotation = default(Quat),
                              ulong tag = 0) {
            var def = new CtInstanceDef { Position = position, Rotation = rotation, Tag = tag };
            using (Turn turn = Enter()) return Start(turn, effect, def);
        }

        /// <summary>
        /// Plays an effect that follows an actor's hook, joint or socket, or else the centre of its
        /// bounds.
        /// </summary>
        public Instance Start(Effect effect, Actor actor, string hook = null, ulong tag = 0) {
            if (actor.Id == 0) throw new StaleHandleException("actor");
            using (Turn turn = Enter()) {
                fixed(byte* name = Utf8.Encode(hook, ref FirstName)) {
                    var def = new CtInstanceDef { Actor = actor.Within(this, turn), Tag = tag };
                    def.Anchor.Hook = name;
                    return Start(turn, effect, def);
                }
            }
        }

        CtTarget[] TargetsOf(CastOptions cast, Turn turn) {
            int count = cast.Targets?.Count ?? 0;
            if (targets.Length < count) targets = new CtTarget[2 * count];
            for (int i = 0; i < count; i++) targets[i] = cast.Targets[i].Within(this, turn);
            return targets;
        }

        CtCastDef Describe(CastOptions cast, Turn turn, Definition.Loan skill, Vec3* places,
                           CtTarget* first) {
            int count = cast.Targets?.Count ?? 0;
            return new CtCastDef {
                Skill = (CtSkill*)skill.Pointer,
                Caster = cast.Caster.Within(this, turn),
                Target = cast.Target.Within(this, turn),
                Point = Keep(cast.Point, places),
                Origin = Keep(cast.Origin, places + 1),
                Aim = Keep(cast.Aim, places + 2),
                AimMode = cast.AimMode,
                Targets = count > 0 ? first : null,
                TargetCount = count,
                WaitForSignal = cast.WaitForSignal,
                TimeScale = cast.TimeScale,
                Importance = cast.Importance,
                Tag = cast.Tag,
                Team = cast.Team,
                Scale = cast.Scale,
                Tint = cast.Tint,
            };
        }

        static Vec3* Keep(Vec3? place, Vec3* room) {
            *room = place.GetValueOrDefault();
            return place.HasValue ? room : null;
        }

        Instance Start(Turn turn, Effect effect, CtInstanceDef def) {
            if (effect == null) throw new ArgumentNullException(nameof(effect));
            using (var loan = new Definition.Loan(effect)) {
                def.Effect = (CtEffect*)loan.Pointer;
                var error = new CtError();
                CtInstance instance = Api.ct_effect_start(turn.World, &def, &error);
                if (instance.Id == 0) throw new CantripException(&error);
                return new Instance(this, instance);
            }
        }
    }
}
