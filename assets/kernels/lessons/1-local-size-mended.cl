// A local buffer that is too small (mended)
//
// A local buffer needs the number of work-items times the size of what each keeps there. Gnomon gives a `local`
// argument one element for each work-item, so the element has to be the whole colour. In your own host code, the size
// that you pass to clSetKernelArg is in bytes: items * sizeof(cl_float3).
kernel void glass_blocks(global float4* image, uint2 size, local float3* colors, float frost /* 0.8, from 0 to 1 */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    const uint items = get_local_size(0) * get_local_size(1);
    const uint own = get_local_id(1) * get_local_size(0) + get_local_id(0);

    const float radius = length(convert_float2(pixel) - 0.5f * convert_float2(size)) / size.y;
    const float3 wave = 0.5f + 0.5f * cos(24 * radius + (float3)(0, 0.9f, 1.8f));
    const float3 color = wave * wave * exp(-2 * radius);
    colors[own] = color;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint other = items - 1 - own;
    const float3 opposite = colors[other];
    if (pixel.x < size.x && pixel.y < size.y)
        image[pixel.y * size.x + pixel.x] = (float4)(mix(color, opposite, frost), 1);
}
