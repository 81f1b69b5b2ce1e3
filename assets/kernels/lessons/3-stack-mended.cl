// A stack that overflows (mended)
//
// Size a stack from the tree, never by guessing. Each level takes one entry off and puts four on, so the stack grows by
// three a level. Gnomon sizes its own stacks in the same way, from the depth of the BVH.
#define LEVELS 5

kernel void bubbles(global float4* image, uint2 size) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    const float2 at = (convert_float2(pixel) + 0.5f - 0.5f * convert_float2(size)) / max(size.x, size.y);

    float3 stack[3 * LEVELS + 1];  // a square's centre, and half its side
    int top = 0;
    stack[top++] = (float3)(0, 0, 0.5f);
    float3 color = (float3)(0.005f, 0.02f, 0.05f);
    while (top > 0) {
        const float3 square = stack[--top];
        const float2 within = (at - square.xy) / square.z;
        if (fabs(within.x) > 1 || fabs(within.y) > 1) continue;
        const float radius = length(within);
        const float rim = pown(radius, 6) * (1 - smoothstep(0.97f, 1.0f, radius));
        color += 0.3f * rim * (0.55f + 0.45f * cos(log2(square.z) + (float3)(0, 2, 4)));
        if (square.z <= 0.5f / (1 << LEVELS)) continue;
        for (int i = 0; i < 4; ++i)
            stack[top++] = (float3)(square.xy + square.z * (float2)(i % 2 - 0.5f, i / 2 - 0.5f), square.z / 2);
    }
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
