using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Cantrip.Interop;
using NUnit.Framework;

namespace Cantrip.Tests {
    public class LayoutTest : Fixture {
        static readonly Type[] Structs =
            typeof(Api).Assembly.GetTypes().Where(type => NameOf(type) != null).ToArray();

        // The runtime says where each field is, and a C compiler is asked to agree.
        [TestCase("cc")]
        [TestCase("x86_64-w64-mingw32-gcc-posix")]
        public void Every_struct_has_the_size_and_offsets_that_it_has_in_C(string compiler) {
            if (!File.Exists("/usr/bin/" + compiler)) Assert.Ignore($"{compiler} is not installed");
            Assert.Contains(typeof(CtElementDef), Structs);
            var claims = Structs.SelectMany(
                type => Claims(NameOf(type), type, 0)
                            .Append($"sizeof({NameOf(type)}) == {SizeOf(type)}"));
            var lines = new[] { "cantrip/cantrip", "cantrip/image", "cantrip/threads", "poses" }
                            .Select(header => $"#include <{header}.h>")
                            .Concat(claims.Select(claim => $"_Static_assert({claim}, '{claim}');"));
            string source = Write("layout.c", string.Join("\n", lines));
            Run(0, compiler, "-std=c11", "-fsyntax-only", $"-I{Root}/include",
                $"-I{Root}/bindings/csharp/native", source);
        }

        [Test]
        public void The_plug_in_has_every_function() {
            Marshal.PrelinkAll(typeof(Api));
            var declared = typeof(Api).GetMethods().Where(method => method.IsStatic);
            string exported =
                Run(0, "nm", "-D", "--defined-only", "-j", $"{Built}/libcantrip_native.so");
            CollectionAssert.AreEquivalent(declared.Select(method => method.Name),
                                           exported.Trim().Split());
        }

        [Test]
        public void The_plug_in_needs_only_the_C_library() {
            string headers = Run(0, "objdump", "-p", $"{Built}/libcantrip_native.so");
            var needed =
                Regex.Matches(headers, @"NEEDED +(\S+)").Select(match => match.Groups[1].Value);
            CollectionAssert.AreEquivalent(new[] { "libm.so.6", "libc.so.6" },
                                           needed.Where(name => !name.StartsWith("ld-linux")));
        }

        [Test]
        public void A_large_struct_with_a_union_comes_back_by_value() {
            CtRendererDef renderer = Api.ct_renderer_default(RendererKind.Sound);
            Assert.AreEqual(RendererKind.Sound, renderer.Type);
            Assert.AreEqual(100, renderer.As.Sound.Sound.VolumeMax);
        }

        [Test]
        public void Every_callback_is_static_and_marked_for_IL2CPP() {
            const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;
            var callbacks = typeof(Api)
                                .Assembly.GetTypes()
                                .Where(type => !type.ContainsGenericParameters)
                                .SelectMany(type => type.GetFields(Hidden))
                                .Where(field => field.FieldType.IsDefined(
                                           typeof(UnmanagedFunctionPointerAttribute)))
                                .Select(field => ((Delegate)field.GetValue(null)).Method)
                                .ToArray();
            Assert.IsNotEmpty(callbacks);
            foreach (MethodInfo method in callbacks) {
                Assert.IsTrue(method.IsStatic, method.Name);
                CollectionAssert.Contains(
                    method.CustomAttributes.Select(mark => mark.AttributeType.Name),
                    "MonoPInvokeCallbackAttribute");
            }
        }

        static string
        NameOf(MemberInfo member) => member.GetCustomAttribute<CNameAttribute>()?.Name;

        static int SizeOf(Type type) {
            if (type.IsPointer) return IntPtr.Size;
            return Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
        }

        static IEnumerable<string> Claims(string owner, Type type, long start) {
            foreach (FieldInfo field in type.GetFields()) {
                long offset = start + (long)Marshal.OffsetOf(type, field.Name);
                string name = NameOf(field) ??
                              Regex.Replace(field.Name, @"\B[A-Z]", "_$0").ToLowerInvariant();
                if (name == "") {
                    foreach (string claim in Claims(owner, field.FieldType, offset))
                        yield return claim;
                    continue;
                }
                yield return $"offsetof({owner}, {name}) == {offset}";
                yield return $"sizeof((({owner} *)0)->{name}) == {SizeOf(field.FieldType)}";
            }
        }
    }
}
