// A local variable that every item writes (broken)
//
// `local` does not mean local to the function: there is one such variable for the whole work-group. Here every
// work-item writes its own colour to it, and the last to do so wins. Which one that is differs between devices, and on
// a GPU it may differ from run to run.
kernel void beads(global float4* image, uint2 size) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    const float2 group = (float2)(get_local_size(0), get_local_size(1));
    const float2 within = ((float2)(get_local_id(0), get_local_id(1)) + 0.5f) / group - 0.5f;

    const float2 at = (convert_float2(pixel) - 0.5f * convert_float2(size)) / size.y;
    const float swirl = 3 * atan2(at.y, at.x) + 14 * length(at);
    const float3 wave = 0.55f + 0.45f * cos(swirl + (float3)(0, 1, 2));

    local float3 bead;
    bead = wave * wave;
    barrier(CLK_LOCAL_MEM_FENCE);

    const float3 color = bead * (1 - 0.8f * smoothstep(0.3f, 0.6f, length(within)));
    if (pixel.x < size.x && pixel.y < size.y) image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
