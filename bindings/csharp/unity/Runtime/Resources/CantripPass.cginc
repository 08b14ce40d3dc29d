// Drives shaders/cantrip.glsl, which the package has as CantripMaterial.cginc.
#include "UnityCG.cginc"

int _Features;
float _OnScreen;
float _CantripOwnNormals;
float4 _CantripToLight, _CantripLight, _CantripAmbient;
UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);

// Without the keyword there are only soft edges and stand-ins, and the compiler drops the rest.
#ifdef CANTRIP_FEATURES
#define CT_FEATURES _Features
#else
#define CT_FEATURES (_Features & (1 << CT_SOFT | 1 << CT_STAND_IN))
#endif

#ifdef CANTRIP_GRAB
#define PICTURE _GrabTexture
#define PICTURE_POSITION ComputeGrabScreenPos
#else
#define PICTURE _CameraOpaqueTexture
#define PICTURE_POSITION ComputeScreenPos
#endif
Texture2D PICTURE;
SamplerState cantrip_linear_clamp_sampler;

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

float4 ToClip(float3 position) {
    return _OnScreen > 0.5 ? FromPixels(position.xy) : UnityWorldToClipPos(position);
}

static float4 pixelClip;

float2 ct_project(float3 position) {
    float4 seen = ToClip(position);
    return seen.xy / seen.w * float2(1, _ProjectionParams.x);
}

float3 ct_read_picture(float2 shift) {
    float4 seen = pixelClip;
    seen.xy += 2 * shift * float2(1, _ProjectionParams.x) * seen.w;
    float4 at = PICTURE_POSITION(seen);
    return PICTURE.SampleLevel(cantrip_linear_clamp_sampler, at.xy / at.w, 0).rgb;
}

#ifndef UNITY_COLORSPACE_GAMMA
#define CT_LINEAR_OUTPUT
#endif
#define CT_HLSL
#define CT_VERTEX
#define CT_FRAGMENT
#define CT_HAS_PICTURE
#include "CantripMaterial.cginc"

// Unity puts a colour before the texture coordinates, so ours passes as a second set.
struct Corner {
    float3 position : POSITION;
    float2 uv : TEXCOORD0;
    float4 color : TEXCOORD1;
    float4 normal : TEXCOORD2; // these three are a VertexDetail
    float4 tangent : TEXCOORD3;
    float4 binormal : TEXCOORD4;
};

struct Varyings {
    float4 onScreen : SV_POSITION;
    float3 position : TEXCOORD0;
    float2 uv : TEXCOORD1;
    float4 color : TEXCOORD2;
    float3 normal : TEXCOORD3;
    float4 tangent : TEXCOORD4;
    float4 binormal : TEXCOORD5;
    nointerpolation float shading : TEXCOORD6;
};

Varyings Vertex(Corner corner) {
    Varyings result;
    result.onScreen = ToClip(corner.position);
    result.position = corner.position;
    result.uv = corner.uv;
    result.color = corner.color;
    result.normal = corner.normal.xyz;
    result.tangent = corner.tangent;
    result.binormal = corner.binormal;
    result.shading = corner.normal.w;
    return result;
}

float SceneDepth() {
    float4 at = ComputeScreenPos(pixelClip);
    float stored = SAMPLE_DEPTH_TEXTURE_LOD(_CameraDepthTexture, float4(at.xy / at.w, 0, 0));
    if (unity_OrthoParams.w < 0.5) return LinearEyeDepth(stored);
#if UNITY_REVERSED_Z
    stored = 1 - stored;
#endif
    return lerp(_ProjectionParams.y, _ProjectionParams.z, stored);
}

float4 Fragment(Varyings at) : SV_Target {
    CtPoint p = ct_detailed_point(at.position, at.uv, at.color, float4(at.normal, at.shading),
                                  at.tangent, at.binormal);
    p.shading.y = 1 - _CantripOwnNormals;
    pixelClip = ToClip(at.position);
    CtScene scene;
    scene.to_eye = unity_OrthoParams.w > 0.5 ? UNITY_MATRIX_V[2].xyz
                                             : ct_unit(_WorldSpaceCameraPos - at.position);
    if (_OnScreen > 0.5) scene.to_eye = float3(0, 0, -1);
    scene.forward = _OnScreen > 0.5 ? float3(0, 0, 1) : -UNITY_MATRIX_V[2].xyz;
    scene.depth = -mul(UNITY_MATRIX_V, float4(at.position, 1)).z;
    scene.gap = 0;
    if (CT_HAS(CT_SOFT)) scene.gap = SceneDepth() - scene.depth;
    scene.to_light = _CantripToLight.xyz;
    scene.light = _CantripLight.rgb;
    scene.ambient = _CantripAmbient.rgb;
    return ct_shade(p, scene);
}
