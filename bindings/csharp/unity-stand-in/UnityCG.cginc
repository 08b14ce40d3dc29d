// What the shader takes from Unity's file of this name, so that it compiles without Unity.
float4 _ScreenParams;
float4 _ProjectionParams;
float4x4 unity_MatrixVP;

float4 UnityWorldToClipPos(float3 position) {
    return mul(unity_MatrixVP, float4(position, 1));
}

float3 GammaToLinearSpace(float3 color) {
    return pow(color, 2.2);
}
