// What the shader takes from Unity's file of this name, so that it compiles without Unity.
float4 _ScreenParams, _ProjectionParams, _ZBufferParams, unity_OrthoParams;
float3 _WorldSpaceCameraPos;
float4x4 unity_MatrixV, unity_MatrixVP;

#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_DECLARE_DEPTH_TEXTURE(name) Texture2D name; SamplerState sampler##name
#define SAMPLE_DEPTH_TEXTURE_LOD(name, at) name.SampleLevel(sampler##name, (at).xy, (at).w).r

float4 UnityWorldToClipPos(float3 position) {
    return mul(unity_MatrixVP, float4(position, 1));
}

float4 ComputeScreenPos(float4 seen) {
    return float4((seen.xy * float2(1, _ProjectionParams.x) + seen.w) / 2, seen.zw);
}

float4 ComputeGrabScreenPos(float4 seen) {
    return float4((seen.xy + seen.w) / 2, seen.zw);
}

float LinearEyeDepth(float stored) {
    return 1 / (_ZBufferParams.z * stored + _ZBufferParams.w);
}
