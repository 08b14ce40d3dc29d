// Every material. EffectMaterials.cs sets the properties.
Shader "Cantrip/Effect" {
    Properties {
        [MainTexture] ct_map0 ("Texture", 2D) = "white" {}
        _Features ("Features", Integer) = 0
        [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source factor", Float) = 5
        [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Destination factor", Float) = 10
        [Enum(UnityEngine.Rendering.BlendOp)] _BlendOp ("Blend operation", Float) = 0
        [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth test", Float) = 4
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Culled faces", Float) = 0
        _ZWrite ("Write depth", Float) = 0
        _OnScreen ("Positions are pixels from the top left", Float) = 0
    }
    SubShader {
        Tags {
            "Queue" = "Transparent" "RenderType" = "Transparent"
            "IgnoreProjector" = "True" "DisableBatching" = "True"
        }
        Pass {
            Blend [_SrcBlend] [_DstBlend], Zero One
            BlendOp [_BlendOp], Add
            ZTest [_ZTest]
            ZWrite [_ZWrite]
            Cull [_Cull]

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_local __ CANTRIP_FEATURES
            #include "CantripPass.cginc"
            ENDCG
        }
    }
}
