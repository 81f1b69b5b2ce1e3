// Ripples
//
// Two waves interfere. It needs no scene: each work-item works out one pixel from its own position.
kernel void ripples(global float4* image, uint2 size, float wavelength /* 40, from 4 to 200: in pixels */,
                    float gap /* 0.25, from 0 to 1: between the two sources */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    // The launch is padded to whole work-groups, so some work-items lie outside the picture.
    if (pixel.x >= size.x || pixel.y >= size.y) return;

    const float2 here = convert_float2(pixel) - 0.5f * convert_float2(size);
    const float2 source = (float2)(0.5f * gap * size.x, 0);
    const float left = WATCH(cospi(2 * distance(here, -source) / wavelength));
    const float right = cospi(2 * distance(here, source) / wavelength);
    const float height = WATCH(0.5f + 0.25f * (left + right));
    const float3 color = mix((float3)(0.0f, 0.02f, 0.08f), (float3)(0.35f, 0.75f, 1.0f), height * height);
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
