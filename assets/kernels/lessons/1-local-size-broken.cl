// A local buffer that is too small (broken)
//
// Each work-item leaves its colour in local memory, and then blends it with the one opposite in its work-group. But a
// `local float*` argument has one float for each work-item, and a colour takes three. Two thirds of the writes land in
// memory that is not ours. No driver says so: the picture may even look right, until it runs on another device.
kernel void glass_blocks(global float4* image, uint2 size, local float* colors, float frost /* 0.8, from 0 to 1 */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    const uint items = get_local_size(0) * get_local_size(1);
    const uint own = get_local_id(1) * get_local_size(0) + get_local_id(0);

    const float radius = length(convert_float2(pixel) - 0.5f * convert_float2(size)) / size.y;
    const float3 wave = 0.5f + 0.5f * cos(24 * radius + (float3)(0, 0.9f, 1.8f));
    const float3 color = wave * wave * exp(-2 * radius);
    colors[3 * own] = color.x;
    colors[3 * own + 1] = color.y;
    colors[3 * own + 2] = color.z;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint other = items - 1 - own;
    const float3 opposite = (float3)(colors[3 * other], colors[3 * other + 1], colors[3 * other + 2]);
    if (pixel.x < size.x && pixel.y < size.y)
        image[pixel.y * size.x + pixel.x] = (float4)(mix(color, opposite, frost), 1);
}
