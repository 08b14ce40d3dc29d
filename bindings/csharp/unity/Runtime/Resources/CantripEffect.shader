// Texture times vertex colour, under any blend pair. EffectMaterials.cs sets the properties.
Shader "Cantrip/Effect" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source factor", Float) = 5
        [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Destination factor", Float) = 10
        [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth test", Float) = 4
        _ZWrite ("Write depth", Float) = 0
        _Cutoff ("Least alpha", Float) = 0
        _IgnoreAlpha ("The texture's alpha is only a mask", Float) = 0
        _OnScreen ("Positions are pixels from the top left", Float) = 0
    }
    SubShader {
        Tags {
            "Queue" = "Transparent" "RenderType" = "Transparent"
            "IgnoreProjector" = "True" "DisableBatching" = "True"
        }
        Pass {
            Blend [_SrcBlend] [_DstBlend], Zero One
            ZTest [_ZTest]
            ZWrite [_ZWrite]
            Cull Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnityCG.cginc"

            Texture2D _MainTex;
            SamplerState sampler_MainTex;
            float _Cutoff;
            float _IgnoreAlpha;
            float _OnScreen;

            struct Corner {
                float3 position : POSITION;
                float2 uv : TEXCOORD0;
                float4 color : TEXCOORD1;
            };

            struct Varyings {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                float4 color : TEXCOORD1;
            };

            // At the far plane, where only the back pass tests depth and so hides behind the scene.
            float4 FromPixels(float2 pixel) {
                float2 at = pixel / _ScreenParams.xy * 2 - 1;
            #if UNITY_REVERSED_Z
                float depth = 1e-6;
            #else
                float depth = 1 - 1e-6;
            #endif
                return float4(at.x, -at.y * _ProjectionParams.x, depth, 1);
            }

            Varyings Vertex(Corner corner) {
                Varyings result;
                result.position = _OnScreen > 0.5 ? FromPixels(corner.position.xy)
                                                  : UnityWorldToClipPos(corner.position);
                result.uv = corner.uv;
                result.color = corner.color;
            #ifndef UNITY_COLORSPACE_GAMMA
                result.color.rgb = GammaToLinearSpace(corner.color.rgb);
            #endif
                return result;
            }

            float4 Fragment(Varyings at) : SV_Target {
                float4 color = _MainTex.Sample(sampler_MainTex, at.uv);
                color.a = max(color.a, _IgnoreAlpha);
                color *= at.color;
                clip(color.a - _Cutoff);
                return color;
            }
            ENDCG
        }
    }
}
